// What an editor is told of a key: who reads it, what it takes, and what may stand beside it.

import {rootField} from '@skillfence/core'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {skill} from '../../../test/support/trees.js'
import {keysIn, meaningsAt} from '../src/vocabulary/index.ts'
import {claude} from './comparing.js'
import {hostOf, projectOf, table, tableLike} from './tables.js'

/** The place is the last key of the content, at its deepest. */
function atEnd(id, path, content, others) {
  const project = projectOf({[path]: content, ...others}, [id])
  const file = project.file(path)
  const trail = [rootField(file)]
  while (trail.at(-1).children.length > 0) trail.push(trail.at(-1).children.at(-1))
  return [project, file, trail]
}

function meaning(id, ...file) {
  const found = meaningsAt(...atEnd(id, ...file)).get(hostOf(id))
  return found && {...found, otherwise: found.otherwise?.effect}
}

/** Which of some keys are offered in the map that holds the place, or in the place itself if it is an empty map. */
function offered(id, path, content, candidates) {
  const [project, file, trail] = atEnd(id, path, content)
  const holder = JSON.stringify(trail.at(-1).value) === '{}' ? trail : trail.slice(0, -1)
  const keys = keysIn(project, file, holder).flatMap(({key, meaning: {host}}) => (host.id === id ? key : []))
  return candidates
    .split(' ')
    .filter((key) => keys.includes(key))
    .join(' ')
}

const under = (event, entry) => ({hooks: {[event]: [entry]}})
const handler = (event, fields) => under(event, {hooks: [fields]})
const [gemini, copilot, cursor] = ['.gemini/settings.json', '.github/hooks/a.json', '.cursor/hooks.json']

tableLike('the map of events, and an event', meaning, [
  [
    'claude',
    claude,
    {hooks: {}},
    {noun: 'hook', types: ['map'], does: 'What to run at each event, by the name of the event.'}
  ],
  [
    'claude',
    claude,
    {hooks: {Stop: []}},
    {noun: 'hook', types: ['list'], isRequired: false, joins: false, unit: undefined}
  ],
  ['claude', claude, {hooks: {Fax: []}}, undefined],
  ['codex', '.codex/hooks.json', {hooks: {}}, {types: ['map']}],
  ['claude', claude, under('Stop', {hooks: []}), {types: ['list'], does: 'The hooks to run, where the matcher fits.'}],
  ['windsurf', '.devin/hooks.v1.json', {PreToolUse: []}, {types: ['list']}],
  ['antigravity', '.agents/hooks.json', {guard: {PreToolUse: []}}, {types: ['list']}],
  ['claude', '.claude/skills/a/SKILL.md', skill('a', {fields: 'hooks: {Stop: []}\n'}), {noun: 'hook', types: ['list']}],
  ['codex', '.agents/skills/a/SKILL.md', skill('a', {fields: 'hooks: {Stop: []}\n'}), undefined]
])

table(
  'an event says whether its hooks can stop a call',
  (id, path, event) =>
    meaning(id, path, {hooks: {[event]: []}})
      .does.split('. ')
      .slice(-1)[0] === 'A hook can stop the call.',
  [
    ['claude', claude, 'PreToolUse', true],
    ['claude', claude, 'PostToolUse', false],
    ['gemini', gemini, 'BeforeTool', true]
  ]
)

test('an event that is like one of another host is told of in the same words', () => {
  const doesOf = (id, path, event) => meaning(id, path, {hooks: {[event]: []}}).does
  assert.is(doesOf('gemini', gemini, 'BeforeTool'), doesOf('codex', '.codex/hooks.json', 'PreToolUse'))
  assert.is.not(doesOf('claude', claude, 'Stop'), doesOf('claude', claude, 'SessionStart'))
})

const picksTools = (form, all) => ({
  does: `Picks the tools whose calls run these hooks, as ${form}. "${all}" fits all.`,
  types: ['text'],
  joins: true
})

tableLike('a matcher', (id, path, event) => meaning(id, path, under(event, {matcher: ''})), [
  ['claude', claude, 'PreToolUse', picksTools('names with | between them, or a regular expression', '*')],
  ['gemini', gemini, 'BeforeTool', picksTools('a regular expression', '*')],
  ['copilot', copilot, 'preToolUse', picksTools('a regular expression for the whole name', '.*')],
  [
    'claude',
    claude,
    'PreCompact',
    {does: 'Picks when these hooks run: any of manual and auto.', offers: ['manual', 'auto']}
  ],
  ['gemini', gemini, 'SessionStart', {does: 'Picks when these hooks run: just one of startup, resume and clear.'}],
  ['claude', claude, 'SubagentStop', {does: 'Narrows the occasions on which these hooks run.', offers: []}],
  ['claude', claude, 'Stop', {never: 'this event takes no matcher, so remove it'}]
])

tableLike("a handler's keys", meaning, [
  [
    'claude',
    claude,
    handler('Stop', {type: 'command', timeout: 1}),
    {noun: 'hook', unit: 'seconds', example: 60, types: ['number']}
  ],
  ['gemini', gemini, handler('AfterAgent', {type: 'command', timeout: 1}), {unit: 'milliseconds', example: 60000}],
  ['cursor', cursor, under('stop', {timeout: 1}), {unit: 'seconds'}],
  ['copilot', copilot, under('agentStop', {timeoutSec: 1}), {unit: 'seconds'}],
  ['copilot', copilot, handler('agentStop', {timeoutSec: 1}), {unit: 'seconds'}],
  ['claude', claude, handler('Stop', {type: 'command', command: ''}), {isRequired: true, types: ['text']}],
  ['claude', claude, handler('SessionStart', {type: ''}), {values: ['command', 'mcp_tool']}],
  ['claude', claude, handler('Stop', {type: 'http', command: ''}), undefined]
])

table('the keys on offer follow from the type, once there is one', offered, [
  ['claude', claude, handler('Stop', {}), 'type command url prompt', 'type command url prompt'],
  ['claude', claude, handler('Stop', {timeout: 1}), 'command url', 'command url'],
  ['claude', claude, handler('Stop', {type: 'http'}), 'command url timeout headers', 'url timeout headers'],
  ['claude', claude, handler('Stop', {type: 'command'}), 'command url async headers', 'command async'],
  ['claude', claude, under('Stop', {}), 'matcher hooks command', 'hooks'],
  ['claude', claude, under('PreToolUse', {}), 'matcher hooks command', 'matcher hooks'],
  ['copilot', copilot, under('preToolUse', {}), 'matcher hooks bash', 'matcher hooks bash'],
  ['copilot', copilot, under('preToolUse', {type: 'command'}), 'hooks bash', 'bash'],
  ['cursor', '.cursor/mcp.json', {mcpServers: {a: {}}}, 'command url env', 'command url env'],
  ['claude', claude, {}, 'hooks permissions model permissions.allow allow', 'hooks permissions model'],
  ['claude', claude, {permissions: {}}, 'hooks model allow', 'allow'],
  [
    'claude',
    '.claude/skills/a/SKILL.md',
    skill('a'),
    'when_to_use allowed-tools paths tools',
    'when_to_use allowed-tools paths'
  ],
  ['claude', '.claude/rules/a.md', '---\na: b\n---\n', 'paths globs', 'paths']
])

tableLike('servers', meaning, [
  ['claude', '.mcp.json', {mcpServers: {}}, {noun: 'server', types: ['map'], does: 'MCP servers, by name.'}],
  [
    'claude',
    '.mcp.json',
    {mcpServers: {a: {}}},
    {noun: 'server', does: 'An MCP server, by the name that its tools are known under.'}
  ],
  [
    'gemini',
    gemini,
    {mcpServers: {a: {command: 'a', timeout: 1}}},
    {noun: 'server', unit: 'milliseconds', example: 60000}
  ],
  ['codex', '.codex/config.toml', '[mcp_servers]\n', {otherwise: 'fatal'}],
  ['claude', '.mcp.json', {mcpServers: {a: {command: 'a', args: []}}}, {types: ['list'], otherwise: 'dropped'}],
  ['claude', '.mcp.json', {mcpServers: {a: {command: 'a', args: ['']}}}, {types: ['text']}]
])

const agent = (fields) => skill('a', {fields: `${fields}\n`})
const plugin = {'.claude-plugin/plugin.json': {name: 'desk'}}

tableLike('frontmatter, and a manifest', meaning, [
  ['claude', '.claude/agents/a.md', agent('model: a'), {noun: 'agent', offers: hostOf('claude').models.aliases}],
  ['claude', '.claude/agents/a.md', agent('memory: a'), {values: ['user', 'project', 'local']}],
  ['claude', '.claude/agents/a.md', agent('permissionMode: a'), {never: undefined}],
  [
    'claude',
    'agents/a.md',
    agent('permissionMode: a'),
    plugin,
    {never: "a plugin's agents cannot set it, so remove it"}
  ],
  [
    'claude',
    '.claude/skills/a/SKILL.md',
    agent('license: a'),
    {noun: 'skill', types: [], values: undefined, otherwise: undefined}
  ],
  ['codex', '.agents/skills/a/SKILL.md', skill('a'), {isRequired: true, otherwise: 'dropped'}],
  ['codex', '.agents/skills/a/SKILL.md', agent('model: a'), undefined],
  ['cursor', '.cursor/rules/a.mdc', '---\nalwaysApply: true\n---\n', {noun: 'rule'}],
  ['claude', claude, {model: ''}, {noun: 'file'}],
  ['claude', '.claude-plugin/plugin.json', {name: ''}, {noun: 'plugin'}]
])

table(
  'each key that is known has words for it',
  (...file) => typeof meaning(...file).does,
  [
    ['claude', claude, {permissions: {allow: ['']}}],
    ['claude', claude, handler('Stop', {type: 'command', command: ''})],
    ['claude', '.mcp.json', {mcpServers: {a: {command: ''}}}],
    ['claude', '.claude/rules/a.md', '---\npaths: a\n---\n'],
    ['claude', '.claude-plugin/plugin.json', {version: ''}],
    ['codex', '.agents/skills/a/SKILL.md', skill('a')]
  ].map((file) => [...file, 'string'])
)

test.run()
