// The command lines that Copilot CLI runs unasked. Its list is not published, so this is what was recorded of it.

import {isAssignment, type LineCommand, type ShellLine, valuesOf} from '@skillfence/languages'
import type {PermissionSources, Ruling} from '../src/permission-facts.js'
import {mayOnlyRead, oneOf, operandsOf} from '../src/permission-programs.js'
import {allowOrAsk, byDefault, strictest} from '../src/permission-rulings.js'

const programs =
  oneOf(`basename cat cd cut date df diff dirname du echo export false file find free grep head hostname id ls nl
  printenv ps pwd readlink realpath rg set sort stat tail tr true type uname uniq uptime wc whereis which whoami`)
/** It does not look at the arguments of `git branch` and `git tag`, so they may delete too. */
const subcommands =
  /^(?:git (?:--no-pager )?(?:status|diff|log|show|blame|grep|ls-files|ls-remote|rev-parse|describe|shortlog|branch|tag|remote(?= -v| show| get-url|$))|gh (?:(?:pr|issue|run|repo|release|workflow) (?:list|view)|pr (?:diff|checks|status)|auth status|search)|sed -n \d+(?:,\d+)?p [^-]\S*$)(?: |$)/
const changesSomething = /^(?:sort(?: .*)? -o|date(?: .*)? -s|rg(?: .*)? --pre|find .*-(?:exec|ok|delete|fls|fprint))/
/** These only read, and it asks about them all the same. */
const asksAnyway =
  oneOf(`\\[ awk base64 cmp column comm docker egrep fd git jq less lsof man md5sum netstat nproc paste pgrep printf
  sed seq sha256sum sleep strings tac test tree xargs \\S*/\\S* \\S+\\s(?:--version|--help|-v)`)
const takesNoPath = /^(?:echo|export|set|gh|tr|basename|dirname)$/

export function rulingOnLine(sources: PermissionSources, line: ShellLine): Ruling {
  let folder = sources.start
  const outside = line.commands.some(({words: typed, redirects}) => {
    const [program, ...args] = typed.filter((word) => !isAssignment(word))
    const operands = takesNoPath.test(program?.value ?? '')
      ? []
      : operandsOf(args).slice(Number(/^(?:grep|rg|sed)$/.test(program?.value ?? '')))
    // It fills in $HOME, and takes `~` for the name of a folder in the project.
    const paths = [...operands, ...redirects.flatMap(({does, target}) => (does === 'reads' && target) || [])].map(
      ({value}) => sources.pathOf(value.replace(/^~/, './~').replace(/^\$HOME/, '~'), folder)
    )
    if (program?.value === 'cd') folder = paths[0] ?? folder
    return paths.some((path) => sources.local(path) === undefined)
  })
  return strictest(
    line.redirects.some(({does}) => does === 'writes') ? byDefault('ask') : byDefault('allow', 'it only reads'),
    ...(outside ? [byDefault('ask', 'a path lies outside the project')] : []),
    ...(line.constructs.has('compound') ? [allowOrAsk('it may ask about a case, a function or a test')] : []),
    ...line.commands.flatMap(onCommand)
  )
}

function onCommand({words: typed, isInArgument}: LineCommand): Ruling[] {
  const start = typed.findIndex((word) => !isAssignment(word))
  if (start === -1) return []
  const command = typed.slice(start)
  const text = valuesOf(command).join(' ')
  if (command.some((word) => /^".*`/s.test(word.text)))
    return [{decision: 'deny', why: 'it refuses a command in backticks inside quotes'}]
  const isListed = programs.test(text) || subcommands.test(text)
  if (!isListed) {
    const isOpen =
      (mayOnlyRead(valuesOf(command)) && !asksAnyway.test(text)) || /^gh \S+ (?:list|view|status)/.test(text)
    return [isOpen ? allowOrAsk('it may count the command as one that only reads') : byDefault('ask')]
  }
  // It does not know a program or a subcommand in quotes, nor git's flags with a quoted value attached.
  const isSpeltOtherwise =
    command.slice(0, text.startsWith('git ') ? 2 : 1).some((word) => word.text !== word.value) ||
    (text.startsWith('git ') && command.some((word) => /^-.*["']/.test(word.text)))
  return isInArgument || isSpeltOtherwise || changesSomething.test(text) ? [byDefault('ask')] : []
}
