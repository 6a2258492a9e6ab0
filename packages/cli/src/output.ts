import {CannotRun, isError, plural, reasonOf} from '@skillfence/core'
import type {Result} from '@skillfence/engine'
import {inert} from '@skillfence/reporters'

const watched = new Set<NodeJS.WriteStream>()

function write(stream: NodeJS.WriteStream, text: string): void {
  // A reader such as `head` may leave early. Any other report that was lost must not pass for a verdict.
  if (watched.size < watched.add(stream).size)
    stream.on('error', ({code}: NodeJS.ErrnoException) => code === 'EPIPE' || process.on('exit', () => process.exit(2)))
  stream.write(text)
}

/** Writes to stdout as it is. */
export function print(text: string): void {
  write(process.stdout, text)
}

/** Writes lines to stdout, made safe for a terminal, since they may hold users' text. */
export function say(...lines: string[]): void {
  print(joined(lines))
}

/** The same, to stderr. */
export function note(...lines: string[]): void {
  write(process.stderr, joined(lines))
}

export function noteFailure(error: unknown): void {
  const problems = error instanceof CannotRun ? error.problems : [{text: `skillfence failed: ${reasonOf(error)}`}]
  note(...problems.flatMap(({text, hint}) => (hint ? [text, `  ${hint}`] : [text])))
  if (process.env.SKILLFENCE_DEBUG) console.error(error)
}

export function usesColor(): boolean {
  const {NO_COLOR, FORCE_COLOR, TERM} = process.env
  if (NO_COLOR) return false
  return FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.isTTY === true && TERM !== 'dumb'
}

export function terminalWidth(): number {
  return Math.max(process.stdout.columns || Number(process.env.COLUMNS) || 80, 20)
}

export function summaryOf({findings, paths, silenced, baselined}: Result): string {
  const errors = findings.filter(isError).length
  const unseen = [silenced > 0 ? `, ${silenced} silenced` : '', baselined > 0 ? `, ${baselined} in the baseline` : '']
  return `${plural(errors, 'error')}, ${plural(findings.length - errors, 'warning')} in ${plural(paths, 'path')}${unseen.join('')}`
}

function joined(lines: string[]): string {
  return lines.map((line) => `${inert(line)}\n`).join('')
}
