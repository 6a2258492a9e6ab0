import {isUnclosedFence, spanOf} from '@skillfence/rule-kit'
import type {PortabilityContext} from './index.js'

export function unclosedFence({file, report}: PortabilityContext): void {
  if (file.format !== 'markdown' || fencesPairUp(file.text)) return
  const last = file.nodes('code').at(-1)
  if (!last || !isUnclosedFence(file, last) || file.text.slice(spanOf(last).end).trim() !== '') return
  report({
    at: file.lines.around(spanOf(last).start),
    problem: 'this fence is never closed, so the rest of the file is code',
    advice: 'close it, or use a longer fence around a block that holds fences',
    about: 'unclosed fence'
  })
}

/** True only in the plain case, where each fence closes at the indentation it opened at. That spares a parse. */
function fencesPairUp(text: string): boolean {
  let open: {lead: string; fence: string} | undefined
  for (const [, lead = '', fence = '', info = ''] of text.matchAll(/^([ \t>*+\d.)-]*)(`{3,}|~{3,})(.*)/gm)) {
    if (!open) {
      if (info.includes('`')) return false
      open = {lead, fence}
    } else if (lead !== open.lead) return false
    else if (fence.startsWith(open.fence) && info.trim() === '') open = undefined
  }
  return !open
}
