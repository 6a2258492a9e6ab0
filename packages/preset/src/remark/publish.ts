import type {CannotRun} from '@skillfence/project'
import {type Finding, isError, messageOf, printable} from '@skillfence/rule-kit'
import type {VFile} from 'vfile'

/** Turns findings into a file's messages. One that rides on the file names its own subject. */
export function publish(file: VFile, path: string, findings: Finding[], prefix: string): void {
  for (const finding of findings) {
    const {subject, position, rule, expected} = finding
    const isOwn = subject === path
    const lead = isOwn ? '' : `${subject}${position ? `:${position.start.line}` : ''}: `
    const message = file.message(printable(lead + messageOf(finding)), {
      place: isOwn ? position : undefined,
      ruleId: rule,
      source: 'remark-lint'
    })
    // The reporters read `finding`, so that they give the same output as under the command.
    Object.assign(message, {
      fatal: isError(finding),
      expected: isOwn ? expected : undefined,
      finding: {...finding, subject: prefix + subject}
    })
  }
}

export function publishFailure(file: VFile, {problems}: CannotRun, isCommand: boolean): void {
  for (const {text, hint} of problems) {
    file.message(printable(hint ? `${text} (${hint})` : text), {ruleId: 'config', source: 'skillfence'}).fatal = true
  }
  if (isCommand && !process.listeners('exit').includes(raiseExitCode)) process.on('exit', raiseExitCode)
}

/** remark exits only with 0 or 1, and a check that did not run must not look like one that found errors. */
function raiseExitCode(code: number): void {
  if (code === 1) process.exitCode = 2
}
