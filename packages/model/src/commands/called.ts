// The project's own scripts that a command line runs. Any program that a command is handed counts, unless the command
// is known only to read it.

import {
  type Document,
  extensionOf,
  isFolder,
  nameOf,
  type Project,
  parentOf,
  resolvePath,
  unique,
  words
} from '@skillfence/core'
import {commandsIn, inlineScriptOf, isInterpreter, isShell, parseShell, scriptOf} from '@skillfence/languages'

/** Where a command runs. */
export interface Caller {
  /** The root of the project or plugin. */
  base: string
  /** The folder that a relative path runs from. */
  folder?: string
  /** The folder that its own setting names, as it is written there. */
  cwd?: string | undefined
  /** The folder of the skill or the settings file that the command stands in, from which its paths may run too. */
  beside?: string | undefined
  /** The `PYTHONPATH` that its own setting gives it. */
  searches?: string | undefined
}

/** One command, with the folders that its paths may run from, the likeliest first. */
export interface Call {
  words: string[]
  /** The files that it gets on its input. */
  fed: string[]
  folders: string[]
}

/** The languages whose imports are followed. */
export const followedExtensions = words('js mjs cjs jsx ts mts cts tsx py rb')
const programExtensions =
  words(`sh bash zsh fish nu ps1 psm1 bat cmd pl php lua jar java kts groovy scala clj awk jq sed
  go cs fsx dart swift applescript scpt r jl exs tcl ${followedExtensions.join(' ')}`)

export const isProgram = (name: string): boolean => programExtensions.includes(extensionOf(name))

/** Whether a script is for a shell, by its first line or else by its name. */
export function isShellScript({path, text}: Document): boolean {
  const shebang = /^#!.*/.exec(text)?.[0]
  return shebang ? /\b(?:ba|z|da|k)?sh\b/.test(shebang) : ['', 'sh', 'bash', 'zsh'].includes(extensionOf(path))
}

/** Each file that the line starts, or hands to a program as code. */
export function scriptsCalledBy(project: Project, line: string, caller: Caller): string[] {
  const calls = /[./]/.test(line) ? callsIn(project, line, foldersOf(project, caller)) : []
  const paths = unique(calls.flatMap((call) => codeIn(project, call).paths))
  return paths.filter((path) => !isFolder(path) && project.tree.typeOf(path))
}

export function foldersOf(project: Project, {base, folder = base, cwd, beside = base, searches}: Caller): string[] {
  const start = (cwd && pathNamedBy(project, `${cwd}/`, [base])) || folder
  const searched = (searches?.split(':') ?? []).flatMap((name) => pathNamedBy(project, `${name}/`, [start]) ?? [])
  return unique([start, base, beside, ...searched])
}

/** These only read the files that they are handed. A linter may stand behind a launcher, as in `npx prettier a.js`. */
const readers = words(
  'echo printf test [ which type hash command ls cp mv rm ln mkdir touch chmod wc head tail diff grep git'
)
const linters = words('rg prettier eslint oxlint biome dprint tsc ruff black mypy shellcheck gofmt goimports vet')
/** These run a file only after `-f` or `-exec`. Any other is their input. */
const filters = words('find awk gawk jq sed')
const launchers = words('npm npx pnpm pnpx yarn bunx uv uvx make just ts-node jiti java')
/** Past a command's first word, a dot is a folder or a filter, and not the shell's `source`. */
const startsCode = (word: string): boolean => word !== '.' && (isInterpreter(word) || launchers.includes(word))

/** The flags with which a launcher changes folder. */
const folderFlag = /^(?:-C|--(?:directory|project|prefix|cwd|dir|manifest-path))$/
const windowsPath = /(?<!\\[\w.-]*)(?:\\[\w.-]+)+\.(?:ps1|bat|cmd)\b/g

/** Every command of a script, with those inside another, as in `sh -c 'make'` and `xargs npm run fmt`. */
export function callsIn(project: Project, script: string, start: string[]): Call[] {
  const line = script.includes('\\') ? script.replace(windowsPath, (path) => path.replaceAll('\\', '/')) : script
  const {commands, assigned} = parseShell(line)
  for (const [, name = '', list = ''] of line.matchAll(/\bfor (\w+) in ([^\s;]+)/g)) assigned.set(name, list)
  const textOf = (name = ''): string => assigned.get(name)?.replace(/["']/g, '') ?? ''
  const entering = (names: string[], from: string[]): string[] =>
    unique([
      ...names.flatMap((name) => pathNamedBy(project, name.replace(/(?:[^/]*\.toml)?$/, '/'), from) ?? []),
      ...from
    ])
  let current = entering(textOf('PYTHONPATH').split(':'), start)
  return commands
    .flatMap((command) => [command, ...commandsIn(inlineScriptOf(command) ?? '')])
    .flatMap(({words: typed, redirects, pipedFrom}) => {
      const words = typed.flatMap((word) =>
        /^--[\w-]+=/.test(word) ? word.split(/=(.*)/s, 2) : textOf(/^\$\{(\w+)\}$/.exec(word)?.[1]) || word
      )
      const [program = '', ...args] = words
      if (program === 'cd') current = entering(args, current)
      const flagged = args.filter((_, index) => folderFlag.test(words[index] ?? ''))
      const folders = entering(flagged, current)
      const piped = pipedFrom?.words[0] === 'cat' ? pipedFrom.words.slice(1) : []
      const fed = [...piped, ...redirects.flatMap(({operator, target}) => (operator === '<' ? target : []))]
      const inner = readers.includes(program) ? [] : args.slice(0, -1).filter(startsCode)
      return [0, ...unique(inner).map((word) => words.indexOf(word, 1))].map((at) => ({
        words: words.slice(at),
        fed,
        folders
      }))
    })
}

/** The words that can only name code: a program by its path, and the script of an interpreter. */
function startedBy({words, fed}: Call): string[] {
  const [program = '', ...args] = words
  if (/^(?:go|dotnet)$/.test(program) && args[0] === 'run')
    return args.filter((word, index) => (index === 1 && word.startsWith('.')) || args[index - 1] === '--project')
  const first = /^(?:npx|pnpx|bunx)$/.test(program) ? args.find((word) => word.startsWith('./')) : scriptOf({words})
  if (first === undefined) return isInterpreter(program) ? fed : []
  // To others, such as `bun test`, a bare word is a command of their own.
  const takesBareName = isShell(program) || /^(?:node|python[\d.]*|ruby|perl|php)$/.test(program)
  return (first === program ? first.includes('/') : takesBareName || /[./$]/.test(first)) ? [first] : []
}

/** `gaps` has the words that name code which is not in the tree. */
export function codeIn(project: Project, call: Call): {paths: string[]; gaps: string[]} {
  const {words, folders} = call
  const [program = '', ...args] = words
  const end = readers.includes(program) ? 0 : words.findIndex((word) => linters.includes(nameOf(word)))
  const isRun = (word: string, index: number): boolean =>
    /[./]/.test(word) && (!filters.includes(program) || /^-(?:f|exec)$/.test(words[index] ?? ''))
  const started = startedBy(call)
  const [paths, gaps]: [string[], string[]] = [[], []]
  for (const word of unique([...started, ...args.slice(0, end === -1 ? undefined : end).filter(isRun)])) {
    const path = pathNamedBy(project, word, folders) ?? pathNamedBy(project, `${word}.js`, folders)
    const isCode = started.includes(word) || (startsCode(program) && isProgram(word) && !/\s/.test(word))
    if (path === undefined) {
      // A program elsewhere on the machine is an installed one.
      if (isCode && (word !== program || /^\.|^\$.*\//.test(word))) gaps.push(word)
    } else if (isCode || isProgram(path) || (!extensionOf(path) && project.file(path).text.startsWith('#!')))
      paths.push(path)
  }
  return {paths, gaps}
}

/** Where a word leads. For one with a variable or a star further on, it is the whole folder before that. */
export function pathNamedBy({tree}: Project, word: string, folders: string[]): string | undefined {
  // `${ROOT}/a.sh` and `$(dirname "$0")/a.sh` both give `a.sh`. Which folder they stand for is found by trying each.
  const written = word.replaceAll('${/}', '/').replace(/^(?:\$[\w:]+|\$[({].*[)}](?::\w+)?|`.*`|%\w+%)\//s, '')
  const fixed = /[$*]/.test(written) ? parentOf(`${written.split(/[$*]/)[0]}_`) : written
  if (fixed === '' || /^[/~]/.test(fixed)) return undefined
  const paths = folders.flatMap((folder) => resolvePath(folder, fixed) ?? [])
  const located = paths.map((path) => tree.locate(path)).find((one) => typeof one === 'object')
  // What lies in a submodule that is not checked out cannot be read, but git still shows when that moves.
  return located?.path ?? paths.find((path) => tree.locate(path) === 'unknown')
}
