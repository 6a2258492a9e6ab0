import {type Finding, groupBy, isError} from '@skillfence/core'
import {VFile} from 'vfile'
import {reporter} from 'vfile-reporter'
import type {FormatOptions} from './format.js'
import {inert} from './inert.js'
import {wrap} from './table.js'

export function format(findings: Finding[], {color, width = 100}: FormatOptions): string {
  const files = [...groupBy(findings, ({subject}) => subject)].map(([subject, own]) => {
    const file = new VFile({path: inert(subject)})
    // vfile-reporter pads each first line to the longest, so the rule's name stands there and the message below it.
    for (const finding of own) {
      const lines = [inert(finding.ruleInfo?.name ?? finding.rule), ...messageLines(finding, width)]
      file.message(lines.join('\n'), {place: finding.position?.start}).fatal = isError(finding)
    }
    return file
  })
  // Its last line is a count, which the command gives too.
  return files.length > 0 ? reporter(files, {color}).replace(/[^\n]+$/, '') : ''
}

/** Wrapping may cut a credential in two, or bring any text to the start of a line, so it is made safe before and after. */
function messageLines({problem, advice}: Finding, width: number): string[] {
  return [problem, ...(advice ? [`→ ${advice}`] : [])].flatMap((text) => wrap(`  ${inert(text)}`, width, 2)).map(inert)
}
