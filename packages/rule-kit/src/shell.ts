import {lazily, nameOf} from '@skillfence/core'

const shellQuote = lazily<typeof import('shell-quote')>(import.meta.url, 'shell-quote')

export interface ShellCommand {
  /** Without the assignments that lead it. A variable stays in its word, as `${NAME}`. */
  words: string[]
  /** The operator before it, such as `|` or `&&`. */
  after: string
}

/** Splits a shell line into its simple commands. A line that no shell would take has none. */
export function commandsIn(line: string): ShellCommand[] {
  let entries: ReturnType<ReturnType<typeof shellQuote>['parse']>
  try {
    entries = shellQuote().parse(line.replace(/\\\r?\n/g, ' ').replace(/\r?\n/g, ' ; '), (name) =>
      name === '' ? '$' : `\${${name}}`
    )
  } catch {
    return []
  }
  const commands: ShellCommand[] = [{words: [], after: ''}]
  for (const entry of entries) {
    const {words} = commands.at(-1) ?? {words: [] as string[]}
    if (typeof entry === 'string') {
      if (words.length > 0 || !/^\w+=/.test(entry)) words.push(entry)
    } else if ('pattern' in entry) words.push(entry.pattern)
    else if ('op' in entry) commands.push({words: [], after: entry.op})
  }
  return commands.filter(({words}) => words.length > 0)
}

const interpreters = /^(?:node|bun|deno|tsx|python[\d.]*|ruby|perl|php|bash|sh|zsh|pwsh|source)$/

/** The word that names the script of a command: its first, or the first argument of an interpreter. */
export function scriptOf({words: [program = '', ...args], after}: ShellCommand): string | undefined {
  if (/^[<>]/.test(after)) return undefined
  if (program === 'uv' || program === 'exec') return args.find((word) => word !== 'run' && !interpreters.test(word))
  if (!interpreters.test(nameOf(program))) return program
  const [first] = args.filter((word) => word !== 'run')
  return first?.startsWith('-') ? undefined : first
}
