import {maskedCommand, oneLine} from '@skillfence/core'
import {inert, wrap} from '@skillfence/reporters'

export const width = 100
export const barWidth = 20

export const viewFormats = ['text', 'markdown', 'json'] as const
export type ViewFormat = (typeof viewFormats)[number]

/** Users' text stays text in Markdown: it can make no link, list, tag, mention or table cell. */
export function escaped(text: string): string {
  return inert(oneLine(text))
    .replace(/[\\`*_[\]<>|&~$]/g, '\\$&')
    .replace(/^[-+=]|(?<=^\d+)[.)](?= |$)/, '\\$&')
    .replace(/[@#]|(?<=\w):(?=\/\/)|www(?=\.)/gi, '$&<!---->')
}

export function markdownRow(cells: (string | number)[]): string {
  return `| ${cells.join(' | ')} |`
}

export function bar(tokens: number, most: number): string {
  const eighths = Math.ceil((tokens / most) * barWidth * 8)
  return '█'.repeat(Math.floor(eighths / 8)) + ['', ...'▏▎▍▌▋▊▉'][eighths % 8]
}

/** Lines for a terminal: inert, and no wider than it. Wrapping may bring any text to the start of a line, so it is made inert again. */
export function page(lines: string[]): string {
  return lines
    .flatMap((line) => wrap(inert(line), width))
    .map((line) => `${inert(line)}\n`)
    .join('')
}

/** The name of a permission rule, or of an entry in a list of commands, is a command line too. */
export function shownName({type, name}: {type: string; name: string}): string {
  // A long key, such as `disabledMcpjsonServers`, would be taken for a secret.
  const isKey = type === 'setting' && /^[A-Za-z_.]+$/.test(name)
  return !isKey && (type === 'permission' || type === 'setting') ? maskedCommand(oneLine(name)) : name
}

export {hostNames} from '@skillfence/model'

export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`
}
