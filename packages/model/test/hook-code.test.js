// What the code of a hook expects of its host: the fields of the call, variables, and a way to refuse.

import {test} from 'uvu'
import {error, offering, saidOf, saidOfHook, warning} from './said.js'
import {each, tableLike} from './tables.js'

const on = (host, event) => (command, more) => saidOfHook(host, {command, event, ...more})

function inScript(name, host = 'claude') {
  const program = {sh: 'sh', py: 'python3', js: 'node'}[name.slice(-2)]
  const root = host === 'claude' ? '$CLAUDE_PROJECT_DIR' : '$(git rev-parse --show-toplevel)'
  return (text) => on(host)(`${program} "${root}/${name}"`, {files: {[name]: text}})
}

const lacks = (key, meant, more) =>
  warning({
    id: 'missing-field',
    advice: meant ? `read "${meant}"` : 'use an event that sends it',
    about: `field ${key}`,
    ...more
  })
const lacksCommand = lacks('command', 'tool_input.command')

tableLike('a field that the event does not send, and the one that was meant', on('claude'), [
  [
    'jq -r .command',
    lacks('command', 'tool_input.command', {
      problem: 'PreToolUse sends no "command"',
      so: 'Claude Code does not run this hook as it was meant',
      ...offering('jq -r .tool_input.command')
    })
  ],
  ['jq --raw-output .file_path', lacks('file_path', 'tool_input.file_path')],
  ['jq -rc ".tool? | length"', lacks('tool', 'tool_name', offering('jq -rc ".tool_name? | length"'))],
  ['jq " .toolArgs.command "', lacks('toolArgs', 'tool_input', offering('jq " .tool_input.command "'))],
  ['jq .tool_nam', lacks('tool_nam', 'tool_name')],
  ['jq .tool_response', lacks('tool_response', undefined, {offers: undefined})],
  ['jq .prompt', lacks('prompt')],
  ['jq .command; jq .tool_name; jq .command', lacksCommand],
  ['jq ".command // .flavour"', lacksCommand],
  [
    'echo command; jq .command',
    lacks('command', 'tool_input.command', offering('echo command; jq .tool_input.command'))
  ]
])

tableLike(
  'each event and host has its own fields',
  (host, event, key) => on(host, event)(`jq .${key}`),
  [
    ['claude', 'UserPromptSubmit', 'user_prompt', 'prompt'],
    ['claude', 'UserPromptSubmit', 'user_message', 'prompt'],
    ['claude', 'UserPromptSubmit', 'tool_input', undefined],
    ['claude', 'PostToolUse', 'tool_output', 'tool_response'],
    ['claude', 'PostToolUse', 'tool_result', 'tool_response'],
    ['copilot', 'preToolUse', 'tool_input', 'toolArgs'],
    ['copilot', 'preToolUse', 'tool', 'toolName'],
    ['copilot', 'preToolUse', 'command', 'toolArgs.command'],
    ['copilot', 'postToolUse', 'tool_response', 'toolResult'],
    ['copilot', 'postToolUse', 'tool_output', 'toolResult'],
    ['copilot', 'postToolUse', 'tool_result', 'toolResult']
  ].map(([host, event, key, meant]) => [host, event, key, lacks(key, meant)])
)

tableLike('Codex edits by patches, so no call names a file', on('codex'), [
  [
    'jq .tool_input.file_path',
    warning({
      id: 'missing-input',
      problem: 'PreToolUse sends no "tool_input.file_path"',
      advice: 'read the paths from the patch in "tool_input.command"',
      about: 'field tool_input.file_path'
    })
  ],
  ...each(['jq .file_path', 'jq .tool_input.command'], [])
])

tableLike('a field may be newer, have a fallback, or be read for another event', on('claude'), [
  ...each(['jq .flavour', 'jq .source', 'jq .tool_flavour'], []),
  ...each(['jq ".command // .tool_input.command"', 'jq .command; jq .tool_input.command'], []),
  ...each(['jq ".prompt // .tool_name"', 'jq .toolArgs; jq ".flavour // .tool_input.command"'], []),
  ...each(['jq .hook_event_name; jq .command', 'jq .hookEventName; jq .command'], [])
])

const calling = (command) => [{hooks: [{type: 'command', command}]}]
const reader = 'sh "$CLAUDE_PROJECT_DIR/a.sh"'

tableLike(
  'a script that serves two events may read the fields of either',
  (other) => {
    const hooks = {PreToolUse: calling(reader), UserPromptSubmit: calling(other)}
    return saidOf('claude', '.claude/settings.json', {hooks}, {'a.sh': 'jq .prompt\n'})
  },
  [
    [reader, []],
    ['true', lacks('prompt')]
  ]
)

tableLike('jq reads the call only from stdin, or from a variable that holds it', on('claude'), [
  ['cat | jq .command', lacksCommand],
  ['a="$(cat -)"; echo "$a" | jq .command', lacksCommand],
  ['call=$(cat); echo "$call" | jq .command', lacksCommand],
  ['a=$(</dev/stdin); jq .command <<< "$a" > out', lacksCommand],
  ['a=$(cat /dev/stdin); printf %s "$a" | jq .command', lacksCommand],
  ['jq .command > out', lacksCommand],
  ...each(['jq .command package.json', 'jq .command < package.json', 'cat package.json | jq .command'], []),
  ...each(['a=$(cat package.json); echo "$a" | jq .command', 'a=$(cat).json; echo "$a" | jq .command'], []),
  ...each(['jq --arg a .command', 'jq ".command + 1"', 'jq "1 + .command"', 'yq .command', 'jq -r'], [])
])

const inLine = (place, key) => [{problem: `in ${place}, PreToolUse sends no "${key}"`, fixFile: undefined}]

tableLike('Python reads the call from what stdin was parsed into', inScript('a.py'), [
  ['data=json.load(sys.stdin)\n  # data["tool"]\nprint(data.get("command"))\n', inLine('a.py:3', 'command')],
  ["data = json.loads(sys.stdin.read())\nprint(data['tool'])\n", inLine('a.py:2', 'tool')],
  ['data = json.load(file)\nprint(data["tool"], undefined.tool)\n', []]
])

tableLike('so does JavaScript', inScript('a.js'), [
  [
    "const call = JSON.parse(fs.readFileSync(0, 'utf8'))\n// call.tool\n * call.tool\nrun(call?.command)\n",
    inLine('a.js:4', 'command')
  ],
  ["const call = JSON.parse(readFileSync('/dev/stdin'))\nrun(call.tool, recall.command)\n", inLine('a.js:2', 'tool')]
])

const fromStdin = 'read the call from stdin, where it arrives as JSON'
const neverSet = (name, problem = `$${name} is never set`) =>
  warning({id: 'call-variable', problem, advice: fromStdin, about: `variable ${name}`})
const template = (text) =>
  warning({
    id: 'unfilled-variable',
    problem: `"${text}" is not filled in`,
    advice: fromStdin,
    about: `variable ${text}`
  })

tableLike('no host puts the call in a variable or a template', on('claude'), [
  ...['CLAUDE_FILE_PATH', 'FILE', '1'].map((name) => [`lint $${name}`, neverSet(name)]),
  [
    'lint $CLAUDE_FILE_PATHS $CLAUDE_SESSION_ID $TOOL_INPUT_path $TOOL_NAME',
    neverSet(
      'CLAUDE_FILE_PATHS',
      '$CLAUDE_FILE_PATHS, $CLAUDE_SESSION_ID, $TOOL_INPUT_path and $TOOL_NAME are never set'
    )
  ],
  ['lint --stdin $FILE', neverSet('FILE')],
  ...['{{tool_input.file_path}}', '{{ tool_name }}'].map((text) => [`lint ${text}`, template(text)])
])

tableLike("a variable may be the author's own, or known to be missing", on('claude'), [
  ...each(['lint $MY_TOOL_NAME $CLAUDE_SESSION_IDS $FILES $MY_FILE', 'lint {{name}}'], []),
  ...each(['f() { lint $1; }; f a', 'f(){ lint $1; }; f a', 'set -- a; lint $1'], []),
  ...each(['lint ${FILE:-a}', 'FILE=a; lint $FILE', 'for FILE in a; do lint $FILE; done'], []),
  ...each(['[ -n "${TOOL_INPUT}" ] && lint $TOOL_INPUT', '[ -z $TOOL_INPUT ] || lint'], []),
  ['lint $FILE_PATH', {env: {FILE_PATH: 'a'}}, []]
])

tableLike('in a script, only the names of the call are suspect, and only if it does not read stdin', inScript('a.sh'), [
  [
    'lint $FILE $1 $GEMINI_PROJECT_DIR {{tool_name}}\nlint $TOOL_OUTPUT\n',
    neverSet('TOOL_OUTPUT', 'in a.sh:2, $TOOL_OUTPUT is never set')
  ],
  ...each(['call=$(cat)\nlint $TOOL_INPUT\n', 'read -r call\nlint $TOOL_INPUT\n'], [])
])

tableLike('other languages read variables too', (name, text) => inScript(name)(text), [
  [
    'a.py',
    'os.environ["TOOL_INPUT"]\nos.environ.get("TOOL_NAME")\nos.getenv("TOOL_OUTPUT")\n',
    neverSet('TOOL_INPUT', 'in a.py:1, $TOOL_INPUT, $TOOL_NAME and $TOOL_OUTPUT are never set')
  ],
  ['a.py', '\nos.getenv("TOOL_NAME") == "Bash"\n', neverSet('TOOL_NAME', 'in a.py:2, $TOOL_NAME is never set')],
  [
    'a.js',
    "process.env.TOOL_INPUT\nprocess.env['TOOL_NAME']\n",
    neverSet('TOOL_INPUT', 'in a.js:1, $TOOL_INPUT and $TOOL_NAME are never set')
  ]
])

const otherRoot = (name, root = '$CLAUDE_PROJECT_DIR') => ({
  id: 'unset-variable',
  problem: `$${name} is never set here`,
  advice: `write ${root} for the project's root`,
  about: `variable ${name}`
})

tableLike(
  "another host's variable for the root is empty, which is an error where it starts the script",
  (host, command) => on(host)(command, {files: {'a.sh': ''}}),
  [
    [
      'claude',
      'lint $GEMINI_PROJECT_DIR',
      warning({...otherRoot('GEMINI_PROJECT_DIR'), ...offering('lint $CLAUDE_PROJECT_DIR')})
    ],
    ['claude', 'sh $GEMINI_PROJECT_DIR/a.sh; true', error(otherRoot('GEMINI_PROJECT_DIR'))],
    ['claude', 'sh $CLAUDE_PLUGIN_ROOT/a.sh', error({...otherRoot('CLAUDE_PLUGIN_ROOT'), offers: undefined})],
    ['claude', 'lint $MY_OWN_PROJECT_DIR $GEMINI_PROJECT_DIRS', []],
    ['codex', 'lint $CLAUDE_PROJECT_DIR', warning(otherRoot('CLAUDE_PROJECT_DIR', '$(git rev-parse --show-toplevel)'))],
    ['gemini', 'lint $CLAUDE_PROJECT_DIR', []],
    ['plugin', 'lint $GEMINI_PROJECT_DIR', []]
  ]
)

const replies = {
  'decision: block': `echo '{"decision":"block"}'`,
  'decision: deny': `echo "{\\"decision\\" : \\"deny\\"}"`,
  'top-level permissionDecision': `echo '{"permissionDecision": "deny"}'`,
  'nested permissionDecision': `echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}'`
}
const nest = 'reply with hookEventName and permissionDecision under hookSpecificOutput'

for (const [host, understood, advice] of [
  ['claude', ['decision: block', 'nested permissionDecision'], nest],
  ['codex', ['decision: block', 'nested permissionDecision'], nest],
  ['gemini', ['decision: block', 'decision: deny'], 'reply with {"decision": "deny", "reason": ...}'],
  ['copilot', ['top-level permissionDecision'], 'reply with permissionDecision at the top']
])
  tableLike(
    `${host} takes only ${understood.join(' or ')} for a refusal`,
    (reply) => on(host)(replies[reply]),
    Object.keys(replies).map((reply) => [
      reply,
      understood.includes(reply)
        ? []
        : warning({id: 'foreign-refusal', problem: `the refusal is another host's (${reply})`, advice, about: 'reply'})
    ])
  )

const eventless = `echo '{"hookSpecificOutput": {"permissionDecision": "deny"}}'`

tableLike(
  'a refusal is known however it is quoted, and one right refusal is enough',
  (host, command) => on(host)(command),
  [
    [
      'claude',
      eventless,
      warning({problem: 'the refusal has no hookEventName', so: 'Claude Code lets the call go ahead'})
    ],
    ['gemini', eventless, warning({problem: "the refusal is another host's (nested permissionDecision)"})],
    ['copilot', `jq -n '{decision: "block"}'`, warning({id: 'foreign-refusal'})],
    ['copilot', `echo "{\\"decision\\" : \\"block\\"}"`, warning({id: 'foreign-refusal'})],
    ['copilot', `jq -n '{decision:"deny"}'`, warning({id: 'foreign-refusal'})],
    ['claude', `${replies['decision: deny']}; ${replies['decision: block']}`, []],
    ['claude', `${replies['decision: deny']}; exit 2`, []]
  ]
)

const mute = warning({
  id: 'mute-refusal',
  problem: 'exit code 2 comes with no reason on stderr',
  advice: 'write the reason there first',
  about: 'mute exit'
})

tableLike(
  'beside exit code 2, Codex needs a reason on stderr, and Gemini CLI one anywhere',
  (command) => ['claude', 'codex', 'gemini', 'copilot'].map((host) => on(host)(command)),
  [
    ['exit 2', [[], mute, mute, []]],
    ['echo No; exit 2', [[], mute, [], []]],
    ['echo No >&2; exit 2', [[], [], [], []]],
    ['lint || exit 2', [[], [], [], []]]
  ]
)

tableLike('a script is mute only if all that it runs is known to be', (name, text) => inScript(name, 'codex')(text), [
  ['a.sh', 'grep -q a && exit 2\n', [{problem: 'in a.sh:1, exit code 2 comes with no reason on stderr'}]],
  ['a.py', 'sys.exit(2)\n', []]
])

const unawaited = warning({
  id: 'background-refusal',
  problem: `with "async" nothing waits for this hook's refusal`,
  advice: 'remove that key',
  about: 'background'
})

tableLike('a hook in the background cannot refuse', on('claude'), [
  ['exit 2', {async: true}, unawaited],
  [replies['nested permissionDecision'], {async: true}, unawaited],
  ['true', {async: true}, []],
  ['exit 2', {async: false}, []]
])

const wrongCode = warning({
  id: 'exit-1',
  problem: 'exit code 1 is meant to block, and only 2 does',
  advice: 'exit with 2',
  about: 'exit 1',
  ...offering('echo Denied; exit 2')
})

tableLike('exit code 1 stops a call only in Copilot', (host, event) => on(host, event)('echo Denied; exit 1'), [
  ...each(['claude', 'codex', 'gemini'], wrongCode),
  ['copilot', []],
  ['claude', 'PostToolUse', []]
])

const exitOn = (line) => [{problem: `in a.sh:${line}, exit code 1 is meant to block, and only 2 does`}]

tableLike('an exit is meant to block if the three lines before it say so, outside comments', inScript('a.sh'), [
  ['  # exit 2\necho "That is not allowed"\nexit 1\n', exitOn(3)],
  ['echo Refusing\na\nb\nexit 1\n', exitOn(4)],
  ['echo "# Blocked"\nexit 1\n', exitOn(2)],
  ['echo Blocked\nexit 1\n', [{fixFile: {path: 'a.sh', text: 'echo Blocked\nexit 2\n'}}]],
  ...each(['# Blocked.\nexit 1\n', 'echo Refusing\na\nb\nc\nexit 1\n', 'exit 1\necho Blocked\n'], []),
  ...each(['echo Blocking; exit 0\nexit 1\n', 'echo Blocked\nexit 12\n'], [])
])

tableLike('the same holds in JavaScript', inScript('a.js'), [
  ['// process.exit(2)\nlog("forbidden")\nprocess.exit(1)\n', [{id: 'exit-1'}]]
])

test.run()
