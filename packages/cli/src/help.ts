import {own} from '@skillfence/core'

const opening = `
  --host <a,b>            the hosts that the project must work on
  --config <file | name>  use this config in place of all the tree's configs and baselines
  --no-inline-comments    obey no <!--lint disable--> comment`

/** For each command: its usage with what it does, and then its flags. */
const pages: Record<string, [usage: string, flags?: string]> = {
  check: [
    'skillfence [check] [path...]        check the project, or only these files and folders',
    `
  --since <git ref>       only what is new since the merge base with that ref
  --format <name>         line (default), pretty, json, sarif or github
  --max-warnings <n>      fail when there are more warnings than this
  --quiet                 show errors only
  --verbose               say how many files and references each rule examined
  --watch                 check again on each save${opening}`
  ],
  context: [
    "skillfence context [folder]         show what each host's model will see, and what it costs",
    `
  --host <a,b>            only these hosts
  --since <git ref>       also show the change in cost
  --format <name>         text (default), markdown or json
  --all                   fold no list`
  ],
  fix: [
    'skillfence fix [path...]            make the edits that keep the meaning',
    `
  --dry-run               show them as a diff, and write nothing
  --unsafe                also those that others can notice, such as a new name
  --since <git ref>       also follow the renames since that ref${opening}`
  ],
  init: [
    "skillfence init                     write a config and record today's errors in a baseline",
    '\n  --yes                   do not ask first'
  ],
  baseline: [
    `skillfence baseline init            record the errors of each rule that has no baseline file
  skillfence baseline update          follow renames, resolve conflicts, prune, and record old errors
  skillfence baseline prune           drop entries that no longer fire, and tighten measures
  skillfence baseline check           fail if the baseline holds an error that a git ref did not have`,
    `
  --against <git ref>     what to compare with: check needs it, and update takes HEAD without it
  --strict                with check, also fail on errors that this change hid by config or comment
  --host <a,b>            the hosts that the project must work on`
  ],
  hook: [
    `skillfence hook install <host...>   tell an agent what it has just broken, after each write
  skillfence hook uninstall <host...>
  skillfence hook                     answer a host's write hook, with its payload on stdin`,
    `
  <host>                  claude, codex, copilot, vscode, cursor, gemini, opencode or opencode2
  --global                run the skillfence that is on the PATH, in a project with no package.json`
  ],
  explain: ["skillfence explain [path | rule]    show a path's kind, rules and options, or a rule's manual"],
  measure: [
    'skillfence measure [path...]        show sizes by kind, and what the baseline holds',
    '\n  --format <name>         text (default) or json'
  ],
  new: [
    `skillfence new skill <folder>       start a file that passes the config
  skillfence new agent <file>
  skillfence new action <skill> <slug>
  skillfence new rule <id>            start a rule of your own, with its cases`,
    `
  --description <text>    what a skill or agent does, and when to use it
  --field <key=value>     set another frontmatter field`
  ],
  test: [
    'skillfence test [folder]            run the cases in a folder (default: fixtures)',
    `
  --update                rewrite each expected.txt
  --require-coverage      fail when no case makes some kind's rule fire`
  ]
}

const exitCodes = 'Exit codes: 0 no error, 1 an error, 2 the command could not do its work.\n'

export function helpFor(command: string): string {
  const [usage, flags] = own(pages, command) ?? []
  if (usage) return `Usage\n  ${usage}\n${flags ? `\nOptions${flags}\n` : ''}\n${exitCodes}`
  return `Checks the files that steer coding agents: instructions, skills, agents, rules, hooks, MCP servers
and manifests.

Usage
${Object.values(pages)
  .map(([line]) => `  ${line}\n`)
  .join('')}  skillfence <command> --help | --version

Options of a check${pages.check?.[1]}

${exitCodes}`
}
