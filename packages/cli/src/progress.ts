import {isTerminal} from '@skillfence/reporters/stdio'

const quietMilliseconds = 1000
const redrawMilliseconds = 100
const clearLine = '\r\u001B[K'

interface Terminal {
  isTTY?: boolean
  write(text: string): unknown
}

/** Maps over items, and counts them off on a terminal once the process has run for a second. */
export function withProgress<Item, Result>(
  items: Item[],
  work: (item: Item) => Result,
  terminal: Terminal | undefined = isTerminal('stderr') ? process.stderr : undefined,
  now: () => number = () => process.uptime() * 1000
): Result[] {
  if (!terminal?.isTTY || process.env.TERM === 'dumb') return items.map((item) => work(item))
  let nextDraw = quietMilliseconds
  try {
    return items.map((item, index) => {
      if (now() >= nextDraw) {
        nextDraw = now() + redrawMilliseconds
        terminal.write(`${clearLine}Checking ${index + 1} of ${items.length}`)
      }
      return work(item)
    })
  } finally {
    if (nextDraw > quietMilliseconds) terminal.write(clearLine)
  }
}
