import {nameOf} from '@skillfence/core'
import type {ShellCommand} from '@skillfence/languages'
import {inlineScriptOf, isInterpreter, isShell, parseShell, scriptOf} from '@skillfence/languages'

const downloader = /^(?:curl|wget|fetch|http|iwr|irm|Invoke-WebRequest|Invoke-RestMethod)(?:\.exe)?$/i
const evaluator = /^(?:eval|iex|Invoke-Expression)$/i
/** PowerShell's own spelling, which no POSIX shell parses. */
const inPowerShell =
  /\b(?:iex|Invoke-Expression)\b[\s(&$]{1,9}(?:iwr|irm|Invoke-WebRequest|Invoke-RestMethod|New-Object\b.{0,99}Download)/i
const deepestQuoting = 3

/** Where a shell text first runs code that it has just downloaded. */
export function offsetOfDownloadRun(text: string, depth = 0): number | undefined {
  if (!/curl|wget|fetch |http |iwr|irm|Invoke-|Download/i.test(text)) return undefined
  const {commands, assigned} = parseShell(text)
  const fed = new Set<ShellCommand | undefined>()
  const saved = new Set<string>()
  const downloads = ({words: [program = '']}: ShellCommand): boolean => downloader.test(nameOf(program))
  const holdsDownload = (word = ''): boolean =>
    /^"?(?:\$\(|`)\s*(?:curl|wget) /.test(assigned.get(/^\$\{(\w+)\}$/.exec(word)?.[1] ?? '') ?? '')
  const run = commands.find((command) => {
    const [program = ''] = command.words
    const isFed = fed.has(command.pipedFrom)
    if (isFed || downloads(command) || (/^(?:echo|printf)$/.test(program) && command.words.some(holdsDownload))) {
      fed.add(command)
      for (const file of filesSavedBy(command)) saved.add(nameOf(file))
    }
    const script = scriptOf(command)
    if (script !== undefined && (script !== program || program.includes('/')) && saved.has(nameOf(script))) return true
    if (!isInterpreter(program) && !evaluator.test(program)) return false
    if (isFed && runsItsInput(command)) return true
    const inline = inlineScriptOf(command)
    const code = inline ?? script ?? command.words[command.words.findIndex((word) => /^-[ce]$/.test(word)) + 1]
    const sources =
      evaluator.test(program) || command.words.length === 1
        ? command.substituted.flat()
        : (command.substituted[command.words.indexOf(code ?? '')] ?? [])
    if (sources.some(downloads) || holdsDownload(code)) return true
    return inline !== undefined && depth < deepestQuoting && offsetOfDownloadRun(inline, depth + 1) !== undefined
  })
  return run?.at.start ?? inPowerShell.exec(text)?.index
}

/** An interpreter runs what is piped in only when it is given nothing else to run. */
function runsItsInput({words: [program = '', ...args]}: ShellCommand): boolean {
  if (evaluator.test(program) || ['-', '/dev/stdin'].includes(args.find((word) => !/^-./.test(word)) ?? '')) return true
  return isShell(program)
    ? args.some((word) => /^-[a-z]*s/.test(word)) || args.every((word) => /^-(?![a-z]*[cn]$)/.test(word))
    : args.every((word) => word === '-u')
}

function filesSavedBy({words: [program = '', ...args], redirects}: ShellCommand): string[] {
  const isWget = nameOf(program) === 'wget'
  const flag = isWget ? /^(?:-[a-z]*O|--output-document)$/ : /^(?:-[A-Za-z]*o|--output|-OutFile)$/
  const named = args.flatMap((word, index) =>
    flag.test(args[index - 1] ?? '') || program === 'tee'
      ? word
      : (/^--output(?:-document)?=(.*)/.exec(word)?.[1] ?? [])
  )
  const keepsName = isWget
    ? !args.some((word) => /^-[a-z]*O/.test(word))
    : args.some((word) => /^(?:-[A-Za-z]*O[A-Za-z]*|--remote-name)$/.test(word))
  const redirected = redirects
    .filter(({operator, target}) => /^>>?$/.test(operator) && target !== '/dev/null')
    .map(({target}) => target)
  return [...named, ...redirected, ...(keepsName ? args.filter((word) => word.includes('://')) : [])].filter(
    (file) => file !== '-'
  )
}
