// For each way in which a host can lack something, what the reader is told to do.

import {inventoryOf} from '@skillfence/model'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {commit, engine, openTree} from '../../../test/support/run.js'
import {lines, skill, tree} from '../../../test/support/trees.js'
import {parityView, whyLines} from '../src/index.ts'

const open = (root, hosts) => openTree(root, {config: 'skillfence:kinds/ignored', hosts: hosts.split(',')}).project
const guide = '# Guide\n\nKeep functions short, and name them by what they return.\n'
const hook = (event) => ({hooks: {[event]: [{hooks: [{type: 'command', command: 'lint'}]}]}})
const mail = (folder, options) => ({[`${folder}/skills/mail/SKILL.md`]: skill('mail', options)})
const quiet = {fields: 'disable-model-invocation: true\n'}

/** The last of the hosts is the one that is advised. */
for (const [hosts, files, advice] of [
  [
    'claude,codex',
    {'.claude/settings.json': hook('PostToolUse'), '.codex/hooks.json': hook('Stop')},
    'see that both events are meant'
  ],
  ['claude,cline', {'.claude/settings.json': hook('PostToolUse')}, 'run it from .clinerules/hooks/PostToolUse'],
  ['claude,antigravity', {'.claude/settings.json': hook('PreToolUse')}, 'add a PreToolUse hook to .agents/hooks.json'],
  [
    'claude,copilot',
    {
      '.claude/settings.json': hook('Stop'),
      '.github/hooks/a.json': {version: 1, hooks: {agentStop: [{type: 'command', bash: 'lint'}]}}
    },
    'remove this one from .github/hooks/a.json, unless another host needs it there'
  ],
  ['claude,cline', {'.claude/agents/clerk.md': skill('clerk')}, 'write one in .cline/agents/, with the ending .yml'],
  ['claude,codex', {...mail('.claude'), ...mail('.agents', {body: 'Another way.\n'})}, 'keep one, and link to it'],
  [
    'codex,claude',
    {...mail('.agents'), ...mail('.rulesync')},
    'rulesync generates .agents/skills/mail/SKILL.md, so have it write for Claude Code too, from .rulesync/skills/mail/SKILL.md'
  ],
  [
    'codex,claude',
    {...mail('.agents'), '.gitignore': '.agents/\n'},
    'git ignores .agents/skills/mail/SKILL.md, so a link to it would lead nowhere in another checkout: commit it first'
  ],
  [
    'codex,claude',
    {...mail('.agents'), '.gitignore': '.claude/\n'},
    'git ignores .claude/skills/, so a link or an import there would reach no one else: stop ignoring it, or make one in each checkout'
  ],
  [
    'claude,gemini',
    mail('.claude', quiet),
    'Gemini CLI ignores disable-model-invocation, so a link would let its model start this skill: leave it out'
  ],
  [
    'codex,claude',
    {'AGENTS.md': guide, 'CLAUDE.local.md': 'Mine.\n'},
    'write @AGENTS.md in CLAUDE.local.md, which is yours alone'
  ],
  [
    'codex,claude',
    {'AGENTS.md': guide, 'CLAUDE.md': 'AGENTS.md'},
    'CLAUDE.md is a link that was checked out as text: check it out again with core.symlinks=true'
  ],
  [
    'codex,claude',
    {'AGENTS.md': `${lines(3)}Always use four spaces here.\n`, 'CLAUDE.md': `${lines(3)}Always use two spaces here.\n`},
    'CLAUDE.md and AGENTS.md are copies that differ, so choose one: the first says "Always use two spaces here.", and the second "Always use four spaces here."'
  ],
  [
    'opencode,codex',
    {'AGENTS.md': guide, 'AGENTS.override.md': 'Other.\n'},
    'move the text of AGENTS.override.md into AGENTS.md, and remove that file'
  ],
  ['codex,copilot', {'AGENTS.md': guide, 'CLAUDE.md': `${guide}\nMore.\n`}, 'make one a link to the other'],
  [
    'claude,cursor',
    {'.claude/rules/a.md': guide, '.cursor/rules/a.mdc': `---\nglobs: db/**\n---\n${guide}`},
    'give both the same scope'
  ],
  [
    'cursor,claude',
    {'.cursor/rules/a.mdc': `---\ndescription: Asked\n---\n${guide}`},
    'make it a skill, which every host loads on request'
  ]
])
  test(`parity: ${advice}`, () => {
    const root = files['.gitignore'] ? commit(tree(files)) : tree(files)
    const {items} = JSON.parse(parityView(open(root, hosts), 'json'))
    assert.is(items[0].hosts[hosts.split(',').at(-1)].advice, advice)
  })

for (const [host, topic, files, said] of [
  ['codex', 'api/AGENTS.md', {'api/AGENTS.md': guide}, 'it lies below the folder where the host was started'],
  [
    'vscode',
    'api/AGENTS.md',
    {'api/AGENTS.md': guide},
    'a nested AGENTS.md needs the setting chat.useNestedAgentsMdFiles'
  ],
  [
    'vscode',
    'api/AGENTS.md',
    {'api/AGENTS.md': guide, '.vscode/settings.json': {'chat.useNestedAgentsMdFiles': true}},
    'the model gets only its path, and must ask for it'
  ],
  [
    'antigravity',
    '.agents/rules/db/a.md',
    {'.agents/rules/db/a.md': guide},
    'it lies in a subfolder of .agents/rules/'
  ],
  ['claude', 'mail', mail('.claude', quiet), 'Call it by name, or remove that key'],
  ['copilot', 'mail', mail('.claude', {description: 'When: ever.'}), 'Put its values in quotes'],
  ['claude', 'mail', mail('.claude', {description: '"When" ever.'}), 'Put its values in quotes'],
  [
    'gemini',
    'db',
    {'.gemini/settings.json': '\uFEFF{"mcpServers": {"db": {"command": "db"}}}'},
    'it starts with a byte order mark'
  ]
])
  test(`why: ${said}`, () => {
    assert.match(whyLines(open(tree(files), host), topic)[1], said)
  })

test('a host that is started in a subfolder says what it misses of the root', () => {
  const project = open(tree({'.claude/settings.json': hook('Stop'), 'api/a': ''}), 'claude')
  const {items} = inventoryOf(
    project,
    engine.hosts.find(({id}) => id === 'claude'),
    {folder: 'api/'}
  )
  assert.is(items.find(({type}) => type === 'hook').advice, 'start the host there, or put a copy in api/')
})

test.run()
