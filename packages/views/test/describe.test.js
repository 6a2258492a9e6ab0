// The words for each sort of change.

import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {skill} from '../../../test/support/trees.js'
import {changesOf, claude, hook} from '../../model/test/comparing.js'
import {foldedLinesOf, linesOf, sentencesOf, textOf} from '../src/diff/describe.ts'

const [mail, clerk, codex] = ['.claude/skills/mail/SKILL.md', '.claude/agents/clerk.md', '.codex/config.toml']
const mailWith = (fields, more) => skill('mail', {fields, ...more})
const db = (rest) => ({mcpServers: {db: {command: 'db', ...rest}}})
const domains = (key, ...names) => ({sandbox: {network: {[key]: names}}})
const rules = (permissions) => ({permissions})
const timed = (event, timeout) => ({hooks: {[event]: [{hooks: [{type: 'command', command: 'a', timeout}]}]}})
const posting = (url) => ({hooks: {Stop: [{hooks: [{type: 'http', url}]}]}})

/** Each row is a file, what it held, what it holds, and what is said of that. */
const rows = [
  [claude, {}, {model: 'opus'}, 'it is now "opus"'],
  [claude, {model: 'opus'}, {}, 'it is no longer set (before: "opus")'],
  [claude, {}, {moon: 1}, 'it is now 1, and what a host does with that is not known'],
  [claude, {}, {disableAllHooks: true}, 'it is now true, which turns every hook off, guards too'],
  [
    claude,
    {disableAutoMode: 'disable'},
    {},
    'it is no longer set (before: "disable"), which undoes a setting that keeps the prompts on'
  ],
  [
    claude,
    {env: {A: '1'}},
    {},
    'it is no longer set (before: "1"), which undoes a setting that is set for all that it runs'
  ],
  [claude, {env: {A: 'one'}}, {env: {A: 'two'}}, /^it has changed in a part that is not shown/],
  [codex, '', 'approval_policy = "never"\n', 'it is now "never", which turns the prompts or the sandbox off'],
  [
    codex,
    '',
    'web_search = "disabled"\n',
    'it is now "disabled", which is no looser (it sets what a search may reach)'
  ],
  [
    claude,
    {},
    domains('allowedDomains', 'a.dev', 'b.dev'),
    'each of `a.dev` and `b.dev` is open to commands in the sandbox'
  ],
  [
    claude,
    domains('deniedDomains', 'a.dev'),
    {},
    'the list of what is kept from commands in the sandbox no longer has `a.dev`'
  ],
  [
    '.cursor/sandbox.json',
    {networkPolicy: {deny: ['a.dev']}},
    {},
    'the list of what cannot be reached from the sandbox no longer has `a.dev`'
  ],
  [claude, {allowedHttpHookUrls: []}, {}, 'allowedHttpHookUrls is gone, so that list no longer limits it'],
  [claude, {}, hook('a\nb'), 'it runs `a ⏎ b` on PostToolUse'],
  [claude, hook('a', 'PreToolUse'), {}, 'it no longer runs `a` on PreToolUse, which could stop the agent'],
  [
    claude,
    ...[9, 1].map((timeout) => timed('PreToolUse', timeout)),
    'it runs `a` on PreToolUse, with other settings, so it may stop less; timeout goes from 9 to 1'
  ],
  [claude, ...[9, 1].map((timeout) => timed('Stop', timeout)), 'timeout goes from 9 to 1'],
  ['.mcp.json', {}, `{"a": ${'['.repeat(600)}${']'.repeat(600)}}`, 'it is nested more than 500 levels deep'],
  [claude, hook('a'), {}, 'it no longer runs `a` on PostToolUse'],
  [
    claude,
    hook('a', 'PostToolUse', 'Write'),
    hook('a'),
    'it runs `a` on PostToolUse (before: on PostToolUse of Write)'
  ],
  [
    claude,
    hook('a --key one'),
    hook('a --key two'),
    'it runs `a --key [secret]` on PostToolUse, with other hidden values'
  ],
  [
    claude,
    posting('https://a.dev'),
    posting('https://b.dev'),
    'it connects to https://b.dev on Stop (before: `https://a.dev`)'
  ],
  [
    claude,
    {},
    hook('./x/a.sh'),
    /^once a host takes it, it runs `.\/x\/a.sh` on PostToolUse; it is not loaded by Claude Code, /
  ],
  ['.mcp.json', db(), db({cwd: 'web'}), 'it runs `db` at the start, with other settings; cwd is now "web"'],
  ['.mcp.json', null, db({args: ['-y', 'a b']}), 'it runs `db -y "a b"` at the start'],
  ['.mcp.json', db(), {mcpServers: {data: {command: 'db'}}}, 'it was named db'],
  [
    claude,
    rules({ask: ['Bash(ship)']}),
    rules({deny: ['Bash(ship)']}),
    'running `ship` was asked about, and is now denied'
  ],
  [claude, {}, rules({allow: ['Bash']}), 'running anything was asked about, and is now allowed'],
  [claude, rules({deny: ['Read(.env)']}), {}, 'reading `.env` was denied, and is now allowed'],
  [
    '.codex/rules/a.rules',
    '',
    'prefix_rule(pattern=["ship"])\n',
    'running `ship …` was allowed in a sandbox, and is now allowed'
  ],
  [
    'opencode.json',
    {},
    {agent: {a: {permission: {bash: 'deny'}}}},
    'for the agent a, running anything was allowed, and is now denied'
  ],
  [
    mail,
    mailWith(''),
    mailWith('allowed-tools: Bash(a), Bash(b)\n'),
    /^with `Bash\(a\)` and `Bash\(b\)`, what was asked about is allowed while it is in use; /
  ],
  [
    mail,
    mailWith('allowed-tools: Bash(a)\n'),
    mailWith(''),
    /^without `Bash\(a\)`, what was allowed is asked about while it is in use; /
  ],
  [mail, null, mailWith(''), '1 line added; its description is "Sorts the mail queue."'],
  [mail, null, mailWith('', {description: 'word '.repeat(99)}), /its description is "(?:word ){60}…"$/],
  [mail, mailWith(''), null, 'it is gone'],
  [mail, ...['a\nb\n', 'b\na\n'].map((body) => mailWith('', {body})), 'its lines are in another order'],
  [
    mail,
    mailWith(''),
    mailWith('disable-model-invocation: true\n'),
    /; it is not offered to the model by Claude Code: /
  ],
  [
    mail,
    ...['@a', '"@a"'].map((description) => mailWith('allowed-tools: Bash\n', {description})),
    /^its frontmatter is now valid YAML.*; it is now loaded by Claude Code and /
  ],
  [
    clerk,
    ...['a', 'b'].map((b) => skill('clerk', {fields: `metadata: {a: {b: ${b}}}\n`})),
    'metadata.a.b goes from "a" to "b"'
  ],
  [claude, {}, '{"a": ', 'it cannot be parsed'],
  ['.codex/moon.toml', null, '', "it lies in a host's place, and what the host does with it is not known"],
  ['.Mcp.json', null, db(), "it has the name of a host's file in another case, so macOS and Windows may load it"],
  ['.codeiumignore', 'a\n', '', 'it lists files that the host keeps from its model']
]

const told = (files, edit) => changesOf(files, edit).map((change) => sentencesOf(change).join('; '))

for (const [path, before, after, words] of rows)
  test(`${path}: ${words}`, () => {
    const said = told({[path]: before}, {[path]: after}).join(' | ')
    if (typeof words === 'string') assert.is(said, words)
    else assert.match(said, words, said)
  })

test('a change to other files names them', () => {
  const guarded = {
    [claude]: hook('sh a.sh', 'PreToolUse'),
    'a.sh': '. ./b.sh; grep -f c.txt\n',
    'b.sh': '',
    'c.txt': ''
  }
  assert.equal(told(guarded, {'b.sh': 'id\n'}), ['code that it runs has changed: b.sh'])
  assert.equal(told(guarded, {'b.sh': null}), ['code that it ran is gone: b.sh'])
  assert.equal(told(guarded, {'c.txt': 'a\n'}), ['a file that decides what it does has changed: c.txt'])
  assert.equal(told({[mail]: mailWith('')}, {'.claude/skills/mail/a.py': ''}), ['a.py changed in its folder'])
  assert.equal(told({[clerk]: skill('clerk')}, {[clerk]: null, '.claude/agents/b.md': skill('clerk')}), [
    `it was at ${clerk}`
  ])
})

test('lines are folded only past the limit, and a command among them is masked', () => {
  const body = 'one\n!`A=opensesame b`\nthree\n'
  const [change] = changesOf({[mail]: mailWith('')}, {[mail]: mailWith('', {body})})
  assert.equal(foldedLinesOf(change, 3), ['- # Title', '+ one', '+ !`A=[secret] b`', '+ three'])
  assert.equal(foldedLinesOf(change, 1), ['- # Title', '+ one', '+ … and 2 more lines'])
})

test('a command is on one line, with only the quotes that it needs', () => {
  const shown = (text) => textOf({does: 'runs', text})
  assert.equal(['\na\n\n  b\n', 'db "-y" "a b"', 'echo "a" > b', 'a b "c"', ' '].map(shown), [
    'a ⏎ b',
    'db -y "a b"',
    'echo "a" > b',
    'a b "c"',
    'nothing'
  ])
})

const said = (...differences) => sentencesOf({type: 'skill', name: 'mail', path: mail, change: 'changed', differences})

test('each state has its words, and hosts with the same state and reason share a sentence', () => {
  const status = (name, item) => ({kind: 'status', host: {name}, item})
  assert.equal(
    said(
      status('A', {state: 'cut', why: 'it is long'}),
      status('B', {state: 'changed', why: 'a key is lost', isMeant: true}),
      status('C', {state: 'cut', why: 'it is long'}),
      status('D', {state: 'dropped', isMeant: true, isOff: true}),
      status('E', {state: 'whole'})
    ),
    [
      'it is cut short by A and C: it is long',
      'it is loaded with a flaw by B: a key is lost',
      'it is not loaded by D',
      'it is now loaded by E'
    ]
  )
})

test('a script of a package, many files, and a file that is no text are each told briefly', () => {
  assert.equal(
    said(
      {kind: 'code', path: 'package.json', part: 'lint'},
      {kind: 'files', paths: [...'abcde']},
      {kind: 'doubt', doubt: {cause: 'unreadable', words: 'is not UTF-8'}},
      {kind: 'value', key: 'model', was: 'opus'},
      {kind: 'value', key: 'token', was: 'hunterone', now: 'huntertwo'}
    ),
    [
      'code that it runs has changed: lint in package.json',
      'a, b, c and 2 more changed in its folder',
      'it is not UTF-8',
      'model is no longer set (before: "opus")',
      'token has changed in a part that is not shown'
    ]
  )
  assert.equal(sentencesOf({change: 'added', differences: []}), ['it is new'])
})

test('each action has its verb, and an answer that is not known is never called safe', () => {
  const decision = (action, before, after) => ({
    kind: 'decision',
    change: {attempt: {action, value: 'a'}, before, after, cause: {text: 'Rule'}}
  })
  const [ask, unknown] = [
    {decision: 'ask', sandboxed: true},
    {decision: 'unknown', why: 'its pattern is not understood'}
  ]
  const differences = [
    ...['write', 'call', 'use'].map((action) => decision(action, ask, unknown)),
    decision('run', unknown, unknown)
  ]
  assert.equal(sentencesOf({type: 'permission', differences}), [
    'writing `a` was asked about, and is now perhaps allowed',
    'calling `a` was asked about, and is now perhaps allowed',
    'using `a` was asked about, and is now perhaps allowed',
    'its pattern is not understood'
  ])
  assert.equal(said(differences[3]), ['with `Rule`, more may be allowed while it is in use'])
})

test('a command in a shell block or in braces is masked as a command, and prose is left as it is', () => {
  const added = ['  A=opensesame b', 'Run !{A=opensesame b}', 'Set A=1 first.']
  const power = {kind: 'power', now: {does: 'runs', text: 'cd a\n A=opensesame b'}}
  assert.equal(linesOf({differences: [power, {kind: 'lines', added, removed: []}]}), {
    removed: [],
    added: ['  A=[secret] b', 'Run !{A=[secret] b}', 'Set A=1 first.']
  })
  assert.equal(linesOf({differences: []}), {removed: [], added: []})
})

test.run()
