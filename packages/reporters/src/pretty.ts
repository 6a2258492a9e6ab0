import type {Finding} from '@skillfence/core'
import {groupBy, isError, messageOf, unique} from '@skillfence/core'
import {VFile} from 'vfile'
import {reporter} from 'vfile-reporter'
import {inert} from './inert.js'

export function format(findings: Finding[], {color}: {color: boolean}): string {
  const files = [...groupBy(findings, ({subject}) => subject)].map(([subject, own]) => {
    const file = new VFile({path: inert(subject)})
    for (const finding of own) {
      const ruleId = unique([finding.rule, finding.ruleInfo?.name ?? finding.rule]).join(' ')
      file.message(inert(messageOf(finding)), {place: finding.position, ruleId}).fatal = isError(finding)
    }
    return file
  })
  return files.length > 0 ? `${reporter(files, {color})}\n` : ''
}
