// How hooks are laid out under their events, in a config, a manifest, frontmatter or a program of their own.

import {test} from 'uvu'
import {skill} from '../../../test/support/trees.js'
import {commandsOf, hookSetsOf, objectionsToHookName, powersIn} from '../src/index.ts'
import {claude, hook} from './comparing.js'
import {error, saidOf, warning} from './said.js'
import {each, projectOf, table, tableLike} from './tables.js'

const handler = {type: 'command', command: 'true'}
const group = [{hooks: [handler]}]
const ofClaude = (hooks) => saidOf('claude', claude, {hooks})
const ofCursor = (hooks) => saidOf('cursor', '.cursor/hooks.json', {version: 1, hooks})
const unknown = (key, advice) => ({id: 'unknown-event', advice, about: `event ${key}`})
const newer = 'check its name, unless it is newer than this release of skillfence'

tableLike('an event that Claude Code does not have', (key) => ofClaude({[key]: group}), [
  ['PreTooluse', error({...unknown('PreTooluse', 'write "PreToolUse"'), problem: '"PreTooluse" is no known event'})],
  [
    'BeforeTool',
    warning({...unknown('BeforeTool', 'write "PreToolUse"'), problem: '"BeforeTool" is an event of Gemini CLI'})
  ],
  ['on_fax', warning(unknown('on_fax', newer))],
  // One letter away, and the opposite moment.
  ['ProToolUse', warning(unknown('ProToolUse', newer))],
  ...each(['$comment', '_note', '//'], [])
])

tableLike(
  'each host wants its handlers in groups, or not',
  (said, entries) => ({claude: ofClaude, cursor: ofCursor})[said](entries),
  [
    [
      'claude',
      {Stop: [handler]},
      [{id: 'wrong-grouping', advice: 'write {"hooks": [...]} around it', about: 'group Stop'}]
    ],
    ['cursor', {stop: group}, [{id: 'wrong-grouping', advice: 'put each directly under the event'}]]
  ]
)

tableLike(
  'a handler that cannot run is looked at no further, and one with a spare key is',
  (entry) => ofClaude({Stop: [{hooks: [entry]}]}),
  [
    [{command: 'sh bin/gone.sh'}, [{about: 'required handler.type'}]],
    [{...handler, command: 'sh bin/gone.sh', timout: 1}, [{id: 'missing-script'}, {on: '"timout"'}]],
    ['true', [{on: '"true"'}]]
  ]
)

tableLike('a handler of a type that its event does not take', ofClaude, [
  [
    {SessionStart: [{hooks: [{type: 'prompt', prompt: 'Hello.'}]}]},
    error({id: 'wrong-handler', about: 'type SessionStart'})
  ]
])

tableLike('events that stand outside "hooks"', saidOf, [
  [
    'claude',
    claude,
    {Stop: group},
    error({id: 'stray-event', problem: '"Stop" stands outside "hooks"', about: 'outside Stop'})
  ],
  ['claude', '.mcp.json', {mcpServers: {}, Stop: group}, []]
])

const inFrontmatter = (more) =>
  skill('a', {fields: `hooks: ${JSON.stringify({Stop: [{hooks: [{...handler, ...more}]}]})}\n`})
const onlyInSkill = warning({problem: '"once" works only in a skill'})

tableLike('"once" needs a skill', (path, content) => saidOf('claude', path, content), [
  ['.claude/skills/a/SKILL.md', inFrontmatter({once: true}), []],
  ['.claude/agents/a.md', inFrontmatter({once: true}), onlyInSkill],
  [claude, {hooks: {Stop: [{hooks: [{...handler, once: true}]}]}}, onlyInSkill]
])

function eventsIn(path, content, others) {
  const project = projectOf({[path]: content, ...others})
  const sets = hookSetsOf(project, project.file(path))
  return Object.fromEntries(sets.map(({reader, events}) => [reader.host.id, events.children.map(({key}) => key)]))
}
const manifest = 'desk/.claude-plugin/plugin.json'
const twoEvents = 'hooks: {Stop: [], Notification: [], Fax: []}\n'

table('the events that each host finds in a file, without those that are meant for its owner', eventsIn, [
  ['.claude/skills/a/SKILL.md', inFrontmatter(), {claude: ['Stop']}],
  [
    'web/.claude/agents/a.md',
    skill('a', {fields: twoEvents}),
    {claude: ['Stop', 'Notification', 'Fax'], vscode: ['Stop', 'Fax']}
  ],
  [
    'web/.github/hooks/a.json',
    {hooks: {notification: [], fax: []}},
    {copilot: ['notification', 'fax'], vscode: ['fax']}
  ],
  ['.mcp.json', {'': {Stop: []}}, {}],
  [manifest, {name: 'desk', hooks: {Stop: []}}, {claude: ['Stop']}],
  [manifest, {name: 'desk', hooks: {hooks: {Stop: []}}}, {claude: ['Stop']}],
  [manifest, {name: 'desk', hooks: ['./a.json']}, {}]
])

table(
  'the command lines of a handler, with each argument as one word',
  (value) =>
    commandsOf(projectOf({'a.json': {value}}).file('a.json').field('value'), {commandKeys: ['command']}).map(
      ({line}) => line
    ),
  [
    [{command: 'sh', args: ['a b', 'c']}, ['sh "a b" "c"']],
    [{command: ['sh', 'a b']}, ['"sh" "a b"']],
    [{command: 1}, []]
  ]
)

const calling = (command) => skill('a', {fields: `hooks: ${JSON.stringify(hook(command).hooks)}\n`})

table(
  'a script is looked for beside the file only where a hook may run from there',
  (path, content, script) => powersIn(projectOf({[path]: content, [script]: ''}), path)[0].scripts,
  [
    ['.claude/skills/a/SKILL.md', calling('sh ./b.sh'), '.claude/skills/a/b.sh', ['.claude/skills/a/b.sh']],
    [claude, hook('sh ./b.sh'), '.claude/b.sh', []]
  ]
)

tableLike(
  'Cline runs a program that is named after an event',
  (path, others) => objectionsToHookName(projectOf({[path]: '', ...others}), path),
  [
    ['.clinerules/hooks/PreTolUse.sh', [{advice: 'rename the file to PreToolUse.sh', about: 'event PreTolUse'}]],
    ['.clinerules/hooks/PreTolUse.sh', {'.clinerules/hooks/PreToolUse': ''}, []],
    ...each(['.clinerules/hooks/ProToolUse', '.clinerules/hooks/helper.sh', 'bin/PreTolUse.sh'], [])
  ]
)

test.run()
