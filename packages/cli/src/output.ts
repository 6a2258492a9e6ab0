import {inert} from '@skillfence/reporters/line'
import {isTerminal, write} from '@skillfence/reporters/stdio'

/** Writes to stdout as it is. */
export function print(text: string): void {
  write('stdout', text, onLostOutput)
}

/** Writes lines to stdout, made safe for a terminal, since they may hold users' text. */
export function say(...lines: string[]): void {
  print(joined(lines))
}

/** The same, to stderr. */
export function note(...lines: string[]): void {
  write('stderr', joined(lines), onLostOutput)
}

export function usesColor(): boolean {
  const {NO_COLOR, FORCE_COLOR, TERM} = process.env
  if (NO_COLOR) return false
  return FORCE_COLOR ? FORCE_COLOR !== '0' : isTerminal('stdout') && TERM !== 'dumb'
}

/** Lines up the cells of some rows. Numbers go to the right. */
export function table(rows: (string | number)[][]): string[] {
  const widths = rows.reduce<number[]>(
    (found, row) => row.map((cell, index) => Math.max(String(cell).length, found[index] ?? 0)),
    []
  )
  const isNumeric = widths.map((_, index) => rows.some((row) => typeof row[index] === 'number'))
  const pad = (cell: string, index: number): string =>
    isNumeric[index] ? cell.padStart(widths[index] ?? 0) : cell.padEnd(widths[index] ?? 0)
  return rows.map((row) => row.map(String).map(pad).join('  ').trimEnd())
}

function joined(lines: string[]): string {
  return lines.map((line) => `${inert(line)}\n`).join('')
}

/** A report that was lost must not pass for a verdict. */
function onLostOutput(): void {
  process.on('exit', () => {
    process.exitCode = 2
  })
}
