import {type CannotRun, type Finding, isError, masked, messageOf, printable} from '@skillfence/core'
import type {VFile} from 'vfile'

/** Turns findings into a file's messages. One that is about another path names it. */
export function publish(file: VFile, findings: Finding[], isHere: (subject: string) => boolean): void {
  for (const finding of findings) {
    const {subject, position, rule, expected, ruleInfo} = finding
    const isOwn = isHere(subject)
    const lead = isOwn ? '' : `${subject}${position ? `:${position.start.line}` : ''}: `
    const message = file.message(printable(masked(lead + messageOf(finding))), {
      place: isOwn ? position : undefined,
      ruleId: rule,
      source: 'remark-lint'
    })
    // The reporters read `finding`, so that they give the same output as under the command.
    Object.assign(message, {
      fatal: isError(finding),
      expected: isOwn ? expected : undefined,
      url: ruleInfo?.url,
      finding
    })
  }
}

export function publishFailure(file: VFile, {problems}: CannotRun, isCommand: boolean): void {
  for (const {text, hint} of problems) {
    file.message(printable(masked(hint ? `${text} (${hint})` : text)), {
      ruleId: 'config',
      source: 'skillfence'
    }).fatal = true
  }
  if (isCommand && !process.listeners('exit').includes(raiseExitCode)) process.on('exit', raiseExitCode)
}

/** remark exits only with 0 or 1, and a check that did not run must not look like one that found errors. */
function raiseExitCode(code: number): void {
  if (code === 1) process.exitCode = 2
}
