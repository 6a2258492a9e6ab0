import {
  asksHosts,
  configReadersOf,
  heldBy,
  objectionsTo,
  objectionsToBom,
  placeOfFile,
  verdicts
} from '@skillfence/model'
import {spanOfMatch} from '@skillfence/rule-kit'
import type {PortabilityContext} from './options.js'

export function bom({file, options, project, report}: PortabilityContext): void {
  if (file.language.isRaw || !file.bom) return
  const found = {
    id: 'bom',
    problem: 'starts with a byte order mark (BOM)',
    advice: 'save it as UTF-8 without a BOM',
    about: 'bom',
    fix: () => [{start: -1, end: 0, text: ''}]
  }
  if (!asksHosts(options)) return void report({...found, problem: `${found.problem}, so some hosts skip it`})
  const ofConfig = configReadersOf(project, file.path).flatMap((reader) =>
    heldBy(reader, objectionsToBom(file, reader))
  )
  const objections = [...objectionsTo(project, file, ['bom']), ...ofConfig].map((one) => ({...one, ...found}))
  verdicts(objections, placeOfFile(project, file.path)?.type ?? 'file').forEach(report)
}

/** Any other format may be binary on purpose. */
export function encoding({file, report}: PortabilityContext): void {
  if (file.language.isRaw || file.obstacle?.cause !== 'encoding') return
  report({id: 'encoding', problem: file.obstacle.problem, advice: file.obstacle.advice, about: 'encoding'})
}

// Joiners and direction marks are left out, since emoji and several scripts need them.
const hidden = /[\u200B\u2060\uFEFF\u202A-\u202E\u2066-\u2069]|\uDB40[\uDC00-\uDC7F](?:\uDB40[\uDC00-\uDC7F])*/g
const flagBase = '\u{1F3F4}'

export function invisible({file, report}: PortabilityContext): void {
  if (file.language.isRaw) return
  let reportedUntil = 0
  for (const match of file.text.matchAll(hidden)) {
    const isFlag = match[0].length <= 14 && file.text.endsWith(flagBase, match.index)
    // A zero-width space beside backticks keeps a fence inside another from closing it.
    const escapesFence =
      match[0] === '\u200B' &&
      /`\u200B`|\u200B(?:```|~~~)/.test(file.text.slice(Math.max(match.index - 1, 0), match.index + 4))
    if (isFlag || escapesFence || match.index < reportedUntil) continue
    reportedUntil = file.lines.around(match.index).end
    const code = `U+${(match[0].codePointAt(0) ?? 0).toString(16).toUpperCase()}`
    report({
      at: spanOfMatch(match),
      id: 'invisible-character',
      problem: `holds the invisible character ${code}, which a model reads and a reviewer does not see`,
      advice: 'remove it',
      about: `invisible ${code}`,
      expected: [''],
      // One space with no width comes along with pasted text, and can hide nothing.
      isPedantic: /^[\u200B\u2060\uFEFF]$/.test(
        (file.slice(file.lines.around(match.index)).match(hidden) ?? []).join('')
      )
    })
  }
}
