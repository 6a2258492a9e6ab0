import type {OpenOptions} from '@skillfence/engine'

const quietMilliseconds = 1000
const redrawMilliseconds = 100
const clearLine = '\r\u001B[K'

interface Terminal {
  isTTY?: boolean
  write(text: string): unknown
}

/** Counts files off on a terminal, once the process has run for a second. */
export function progressOn(
  terminal: Terminal = process.stderr,
  now = (): number => process.uptime() * 1000
): OpenOptions['onProgress'] {
  if (!terminal.isTTY || process.env.TERM === 'dumb') return undefined
  let nextDraw = quietMilliseconds
  return (done, total) => {
    if (done === total && nextDraw > quietMilliseconds) terminal.write(clearLine)
    if (done === total || now() < nextDraw) return
    nextDraw = now() + redrawMilliseconds
    terminal.write(`${clearLine}Checking ${done} of ${total}`)
  }
}
