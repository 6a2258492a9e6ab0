// Whether the script of a hook is found, and can start.

import {test} from 'uvu'
import {skill} from '../../../test/support/trees.js'
import {hook} from './comparing.js'
import {error, offering, saidOf, saidOfHook, warning} from './said.js'
import {each, tableLike} from './tables.js'

const files = {'bin/a.sh': '#!/bin/sh\n'}
const on = (host, more) => (command, own) => saidOfHook(host, {command, files, ...more, ...own})

const missing = (path, advice = 'create it, or correct the path') =>
  error({id: 'missing-script', problem: `"${path}" does not exist`, advice, about: `path ${path}`})
const noRunBit = (path) =>
  error({
    id: 'run-bit',
    problem: `${path} has no run bit on disk`,
    advice: 'run `chmod +x` on it',
    about: `run bit ${path}`,
    fixFile: {path, runBit: true}
  })

tableLike('a script of the project must exist, in that very case', on('claude'), [
  ['abcd x; bin/gone.sh', missing('bin/gone.sh')],
  ['${CLAUDE_PROJECT_DIR:-.}/bin/gone.sh', missing('bin/gone.sh')],
  ['sh bin/A.sh', missing('bin/A.sh')],
  [
    'sh hooks/a.sh',
    {files: {'.claude/hooks/a.sh': ''}},
    missing('hooks/a.sh', `hooks run from the project's root, so write ".claude/hooks/a.sh"`)
  ]
])

tableLike('nothing is said of a script that is tested for, built, or perhaps elsewhere', on('claude'), [
  ...each(['true; test -x bin/gone.sh && bin/gone.sh', '[ -x bin/gone.sh ] && bin/gone.sh'], []),
  ...each(['cd bin && ./gone.sh', 'ROOT=/opt; $ROOT/gone.sh', '$HOME/gone.sh', 'sh ../outside.sh'], []),
  ...each(['sh gone.sh /tmp', 'lint bin/gone.sh'], []),
  ['sh built/a.sh', {files: {'.gitignore': 'built/\n'}}, []]
])

tableLike('Claude Code runs a command with sh, which may lack [[', on('claude'), [
  [
    '[[ -n $A ]]',
    warning({
      id: 'bash-only-test',
      problem: 'the command tests with [[, which only some shells have',
      so: 'Claude Code does not run this hook as it was meant where /bin/sh is dash',
      advice: 'test with [, or move it into a bash script',
      about: 'bash test'
    })
  ],
  ['[[ -n $A ]]', {shell: 'bash'}, []],
  [
    '[[ -n $A ]]',
    {args: []},
    warning({
      problem: 'beside "args", all of "command" is the name of a program',
      advice: 'move its other words into "args"'
    })
  ]
])

const relative = (path, root) => ({
  id: 'relative-script',
  problem: `"${path}" is found only from the root`,
  advice: `write "${root}/bin/a.sh"`,
  about: `relative ${path}`,
  ...offering(`sh "${root}/bin/a.sh"`)
})

tableLike(
  'a relative path fails where the host may run the hook in a subfolder',
  (host, command, more) => on(host)(command, more),
  [
    ['claude', 'sh ./bin/a.sh', warning(relative('./bin/a.sh', '$CLAUDE_PROJECT_DIR'))],
    ['claude', 'sh bin/a.sh', {event: 'Stop'}, []],
    ['codex', 'sh bin/a.sh', warning(relative('bin/a.sh', '$(git rev-parse --show-toplevel)'))],
    ['codex', 'sh bin/a.sh', {event: 'PostToolUse'}, warning({id: 'relative-script'})],
    // A hook on the session mostly does a chore, so only the pedantic config tells of it.
    ['codex', 'sh bin/a.sh', {event: 'Stop'}, []],
    ['gemini', 'sh bin/a.sh', []],
    ['copilot', 'sh bin/a.sh', []]
  ]
)

const quoted = "sh '$CLAUDE_PROJECT_DIR/bin/a.sh'"
const unfilled = error({
  id: 'quoted-root',
  problem: 'single quotes keep the root from being filled in',
  advice: 'write double quotes',
  about: "quotes '$CLAUDE_PROJECT_DIR/bin/a.sh'",
  ...offering('sh "$CLAUDE_PROJECT_DIR/bin/a.sh"')
})

tableLike('only Gemini CLI fills in the root before a shell sees single quotes', (host) => on(host)(quoted), [
  ...each(['claude', 'codex', 'copilot'], unfilled),
  ['gemini', []]
])

tableLike('single quotes matter only around the script', on('codex'), [
  ["sh '$(git rev-parse --show-toplevel)/bin/a.sh'", error({id: 'quoted-root'})],
  ["echo '$CLAUDE_PROJECT_DIR/bin/a.sh'", []]
])

tableLike(
  'a script that is started by itself needs its run bit, which Copilot sets for the first command',
  (host, command, more) => on(host)(command, more),
  [
    ['claude', '"$CLAUDE_PROJECT_DIR"/bin/a.sh', noRunBit('bin/a.sh')],
    ['claude', '"$CLAUDE_PROJECT_DIR"/bin/a.sh', {runnable: ['bin/a.sh']}, []],
    ['claude', 'chmod +x bin/a.sh; "$CLAUDE_PROJECT_DIR"/bin/a.sh', []],
    ['codex', 'bin/a.sh', [{id: 'relative-script'}, ...noRunBit('bin/a.sh')]],
    ['gemini', 'bin/a.sh', noRunBit('bin/a.sh')],
    ['copilot', 'bin/a.sh', []],
    ['copilot', 'true', {powershell: 'echo; bin/a.sh'}, []],
    ['copilot', 'true; bin/a.sh', noRunBit('bin/a.sh')],
    ['copilot', '$COPILOT_PROJECT_DIR/bin/a.sh', noRunBit('bin/a.sh')]
  ]
)

tableLike('Copilot looks for the script of each shell in the folder that "cwd" names', on('copilot'), [
  ['sh ./a.sh', {cwd: 'bin'}, []],
  ['sh ./a.sh', {cwd: '/opt'}, []],
  ['sh bin/a.sh', {cwd: 'bin'}, missing('bin/a.sh')],
  ['sh ./a.sh', {powershell: './gone.ps1'}, [...missing('./a.sh'), ...missing('./gone.ps1')]]
])

const started = (runnable) => (name, text) =>
  on('claude')(`"$CLAUDE_PROJECT_DIR"/${name}`, {files: {[name]: text}, runnable: runnable ? [name] : []})
const noShebang = (path, interpreter) => [
  path,
  'run()\n',
  error({
    problem: `in ${path}:1, there is no shebang`,
    advice: `start the script with #!/usr/bin/env ${interpreter}`,
    about: `shebang ${path}`,
    fixFile: {path, text: `#!/usr/bin/env ${interpreter}\nrun()\n`}
  })
]

tableLike('without a shebang that the system can read, a file is taken for a shell script', started(true), [
  noShebang('a.js', 'node'),
  noShebang('a.cjs', 'node'),
  noShebang('a.py', 'python3'),
  noShebang('a.rb', 'ruby'),
  ['a.js', '#!/usr/bin/env node\n', []],
  [
    'a.mjs',
    '\uFEFF#!/usr/bin/env node\n',
    error({
      problem: 'in a.mjs:1, a byte order mark hides the shebang',
      advice: 'save the script without it',
      about: 'bom a.mjs',
      fixFile: {path: 'a.mjs', text: '#!/usr/bin/env node\n'}
    })
  ],
  [
    'a.py',
    '#!/usr/bin/env python3\r\nrun()\r\n',
    error({
      problem: 'in a.py:1, the shebang ends in CRLF',
      advice: 'save the script with LF line ends',
      about: 'line ends a.py',
      fixFile: {path: 'a.py', text: '#!/usr/bin/env python3\nrun()\n'}
    })
  ],
  ['a.sh', 'echo "#!"\r\n', []],
  ['a.sh', '\uFEFFtrue\n', []]
])

tableLike('a script for Windows needs no run bit, unless a shell can run it too', started(false), [
  ['a.cmd', '@echo off\n', []],
  ['a.cmd', ': both\n', noRunBit('a.cmd')],
  ['a.cmd.sh', 'true\n', noRunBit('a.cmd.sh')]
])

tableLike("a plugin's hook runs in the user's project", on('plugin', {files: {'desk/bin/a.sh': '#!/bin/sh\n'}}), [
  [
    'sh ./bin/a.sh',
    error({
      id: 'relative-script',
      problem: `"./bin/a.sh" runs from the user's project, not from the plugin`,
      advice: 'write "${CLAUDE_PLUGIN_ROOT}/bin/a.sh"',
      about: 'path ./bin/a.sh',
      ...offering('sh "${CLAUDE_PLUGIN_ROOT}/bin/a.sh"')
    })
  ],
  ...each(['sh bin/gone.sh', 'sh $CLAUDE_PROJECT_DIR/gone.sh', 'sh ${CLAUDE_PLUGIN_ROOT}/bin/a.sh'], []),
  ['${CLAUDE_PLUGIN_ROOT}/bin/a.sh', noRunBit('desk/bin/a.sh')],
  ['sh $PLUGIN_ROOT/gone.sh', missing('gone.sh')],
  ['sh $PLUGIN_ROOT/gone.sh', {files: {'gone.sh': ''}}, missing('gone.sh')]
])

tableLike(
  'a project in a subfolder may be started from the root too',
  (command, others) => saidOf('claude', 'web/.claude/settings.json', hook(command, 'PreToolUse'), others),
  [
    ['sh bin/a.sh', files, []],
    ['sh bin/a.sh', {'web/bin/a.sh': ''}, []],
    [
      'sh bin/a.sh',
      {'web/.claude/bin/a.sh': ''},
      missing('bin/a.sh', `hooks run from the project's root, so write ".claude/bin/a.sh"`)
    ]
  ]
)

const hooked = skill('a', {fields: `hooks: ${JSON.stringify(hook('sh bin/a.sh').hooks)}\n`})

tableLike(
  "a skill's hook may find its script in the project or in the skill",
  (script) => saidOf('claude', '.claude/skills/a/SKILL.md', hooked, {[script]: ''}),
  [...each(['bin/a.sh', '.claude/skills/a/bin/a.sh'], []), ['.claude/bin/a.sh', missing('bin/a.sh')]]
)

tableLike(
  "a timeout that only makes sense in another host's unit",
  (host, timeout) => saidOfHook(host, {[host === 'copilot' ? 'timeoutSec' : 'timeout']: timeout}),
  [
    ['claude', 4999, []],
    [
      'claude',
      5000,
      warning({
        id: 'timeout-unit',
        problem: 'the timeout of 5000 is in seconds',
        so: 'Claude Code takes it as it stands',
        advice: 'write 5',
        about: 'timeout',
        offers: '5'
      })
    ],
    ['codex', 30000, warning({advice: 'write 30'})],
    ['copilot', 9000, warning({advice: 'write 9'})],
    ['gemini', 0, []],
    ['gemini', 999, warning({problem: 'the timeout of 999 is in milliseconds', advice: 'write 999000'})],
    ['gemini', 1000, []]
  ]
)

test.run()
