export const help = `Checks the files that steer coding agents: skills, actions, references, agents, memory and tasks.

Usage
  skillfence [check] [path...]        check the project, or only these files and folders
    --format <name>                   line (default), pretty, json, sarif or github
    --max-warnings <n>                fail when there are more warnings than this
    --quiet                           show errors only
    --verbose                         say how many files and references each rule examined

  skillfence init [--yes]             write a config and record today's errors in a baseline
  skillfence fix [path...]            make the edits that keep the meaning
    --dry-run                         show them as a diff, and write nothing
  skillfence explain <path | rule>    show a path's kind, rules and options, or a rule's manual
  skillfence measure [--format json]  show sizes by kind, and what the baseline holds

  skillfence new skill <folder> --description <text>
  skillfence new action <skill folder> <slug>
  skillfence new agent <file> --description <text>
    --field <key=value>               set another frontmatter field

  skillfence baseline init            record the errors of each rule that has no baseline file
  skillfence baseline prune           drop entries that no longer fire, and tighten measures
  skillfence baseline check --against <git ref>
                                      fail if the baseline gained or loosened an entry

  skillfence test [folder]            run the cases in a folder (default: fixtures) against the config
    --update                          rewrite each expected.txt
    --require-coverage                fail when no case makes some kind's rule fire

  skillfence hook                     answer a host's write hook, with its payload on stdin
  skillfence hook install <host...>   claude, codex, cursor, copilot, vscode, gemini, opencode, opencode2

  skillfence --help | --version

Exit codes: 0 no error, 1 an error, 2 the check did not run.
`
