import {groupBy} from '@skillfence/project'
import {type Finding, isError, messageOf} from '@skillfence/rule-kit'
import {VFile} from 'vfile'
import {reporter} from 'vfile-reporter'
import {inert} from './line.js'

export function format(findings: Finding[], {color}: {color: boolean}): string {
  const files = [...groupBy(findings, ({subject}) => subject)].map(([subject, own]) => {
    const file = new VFile({path: inert(subject)})
    for (const finding of own) {
      file.message(inert(messageOf(finding)), {place: finding.position, ruleId: finding.rule}).fatal = isError(finding)
    }
    return file
  })
  return files.length > 0 ? `${reporter(files, {color})}\n` : ''
}
