// The status of each item in a host's inventory, and what one item does to another.

import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {skill} from '../../../test/support/trees.js'
import {
  afterTouching,
  commandsRunBy,
  configReadersOf,
  inventoryOf,
  itemsOfConfig,
  layered,
  lossesOf,
  powersIn,
  powersOf
} from '../src/index.ts'
import {claude, hook} from './comparing.js'
import {assertLike, hostOf, projectOf, table, tableLike} from './tables.js'

const inventory = (id, files, viewpoint) => inventoryOf(projectOf(files), hostOf(id), {folder: '', ...viewpoint})
const items = (...given) => inventory(...given).items
const ofType =
  (wanted) =>
  (...given) =>
    items(...given).filter(({type}) => type === wanted)
const [page, text] = [skill('a'), 'Text.\n']
const inClaude = '.claude/skills/a/SKILL.md'
const [local, gemini] = ['.claude/settings.local.json', '.gemini/settings.json']
const whole = {state: 'whole'}

tableLike('instructions as items', items, [
  ['claude', {'CLAUDE.md': text, '.gitignore': 'CLAUDE.md\n'}, [{...whole, isMeant: false, value: {loading: 'start'}}]],
  [
    'claude',
    {'CLAUDE.md': text, 'AGENTS.md': text},
    [whole, {state: 'dropped', isMeant: false, value: {loading: 'never'}}]
  ],
  ['copilot', {'AGENTS.md': text, 'CLAUDE.md': text}, [whole, {state: 'dropped', isMeant: true}]],
  ['codex', {'AGENTS.md': text, '.codex/config.toml': 'project_doc_max_bytes = 2\n'}, [{state: 'cut'}, whole]]
])

const scoped = (globs, body = text) => ({'.claude/rules/a.md': `---\npaths: ${globs}\n---\n${body}`})
const written = (content) => ({[inClaude]: content})

table(
  'whether two versions of a file mean the same',
  (left, right) => items('claude', left)[0].meaning === items('claude', right)[0].meaning,
  [
    [scoped('[a, b]'), scoped('[b, a]', 'Text. \r\n'), true],
    [scoped('[a]'), scoped('[b]'), false],
    [scoped('[a]'), scoped('[a]', 'Other.\n'), false],
    [written(page), written(page.replace('name: a', 'name: "a"')), true],
    [written(page), written(skill('a', {fields: 'model: opus\n'})), false],
    [written(page), written(skill('a', {body: text})), false],
    [written('---\n[a\n---\n'), written('---\n[b\n---\n'), false]
  ]
)

test('the gist of a skill, and of an agent in TOML, is its description and its body', () => {
  const both = items('codex', {
    '.agents/skills/a/SKILL.md': skill('a', {description: 'Files.', body: 'File it.\n'}),
    '.agents/skills/b/SKILL.md': 'File it.\n',
    '.codex/agents/a.toml': 'name = "a"\ndescription = "Files."\ndeveloper_instructions = "File it."\n'
  })
  const filing = {description: 'Files.', gist: 'Files.\nFile it.'}
  assertLike(both, [filing, {gist: '\nFile it.'}, filing])
})

const stop = (handler, more) => ({hooks: {Stop: [{hooks: [{type: 'command', command: 'true', ...handler}], ...more}]}})
const hooked = (fields) => skill('a', {fields: `${fields}hooks: ${JSON.stringify(stop().hooks)}\n`})

tableLike('a fault costs the event, the group or the handler that has it', ofType('hook'), [
  [
    'claude',
    {[claude]: {hooks: {Stpo: stop().hooks.Stop, ...stop().hooks}}},
    [{state: 'dropped', like: undefined}, whole]
  ],
  ['claude', {[claude]: hook('true', 'PreToolUse', 'bash')}, [{state: 'dropped', objection: 'misspelt-tool'}]],
  ['claude', {[claude]: stop({command: 'sh bin/gone.sh'})}, [{state: 'dropped', objection: 'missing-script'}]],
  // The event may be a newer one.
  ['claude', {[claude]: hook('true', 'OnFax')}, [{...whole, powers: [{guards: false}]}]],
  ['claude', {[claude]: hook('true', 'PreToolUse')}, [{powers: [{guards: true}]}]],
  [
    'claude',
    {[claude]: stop({type: 'mcp_tool', command: undefined, server: 'a', tool: 'b'})},
    [{powers: [{text: 'tool: b'}]}]
  ]
])

tableLike('the hooks of a file go with it, unless it is only kept from the model', ofType('hook'), [
  ['claude', written(hooked('')), [whole]],
  ['claude', written(hooked('disable-model-invocation: true\n')), [whole]],
  [
    'claude',
    {'.claude/skills/x/a/SKILL.md': hooked('')},
    [{state: 'dropped', why: 'it lies 2 folders deep in .claude/skills/'}]
  ],
  [
    'claude',
    written(skill('a', {description: 'Closes #12', fields: `hooks: ${JSON.stringify(stop().hooks)}\n`})),
    [whole]
  ]
])

const off = {state: 'dropped', isMeant: true, isOff: true}
const kiro = {
  '.kiro/hooks/a.kiro.hook':
    '{"enabled": false, "when": {"type": "agentStop"}, "then": {"type": "runCommand", "command": "true"}}'
}

tableLike('what is switched off says so, unless it is broken too', items, [
  ['kiro', kiro, [{...off, why: 'it is switched off'}]],
  ['kiro', {'.kiro/settings/mcp.json': {mcpServers: {a: {disabled: true}}}}, [{state: 'dropped', isOff: undefined}]],
  ['claude', {'.mcp.json': {mcpServers: {a: {}, b: {command: 'b'}}}}, [{state: 'dropped', gist: ''}, whole]]
])

const switchedBy = (key, path) => ({...off, why: `${key} in ${path} switches it off`})

tableLike('a switch in a config that is in force', ofType('hook'), [
  ['claude', {[claude]: stop(), [local]: {disableAllHooks: true}}, [switchedBy('disableAllHooks', local)]],
  ['claude', {[claude]: {...stop(), disableAllHooks: true}, [local]: {disableAllHooks: false}}, [whole]],
  ['claude', {[claude]: stop(), [local]: '{"disableAllHooks": true,}'}, [whole]],
  ['claude', {[claude]: {disableAllHooks: true}, [`web/${claude}`]: stop()}, {folder: 'web/'}, [whole]],
  ['copilot', {[claude]: {...stop(), disableAllHooks: true}}, [whole]],
  [
    'gemini',
    {[gemini]: {...hook('a', 'AfterAgent'), hooksConfig: {disabled: ['a']}}},
    [switchedBy('hooksConfig.disabled', gemini)]
  ]
])

const servers = (mcp) => ({[gemini]: {mcp, mcpServers: {a: {command: 'serve'}, b: {command: 'serve'}}}})

tableLike('servers that a list leaves in or out', ofType('server'), [
  ['gemini', servers({excluded: ['a']}), [switchedBy('mcp.excluded', gemini), whole]],
  ['gemini', servers({allowed: ['a']}), [whole, switchedBy('mcp.allowed', gemini)]],
  ['gemini', servers({allowed: []}), [whole, whole]]
])

const manifest = '.claude-plugin/plugin.json'
const parts = {'skills/a/SKILL.md': page}

tableLike(
  'a plugin is lost with a manifest that its host refuses, and with no other file',
  (id, files) => inventory(id, {...parts, ...files}, {isInstalled: true}).skills,
  [
    [
      'claude',
      {[manifest]: {}},
      [{state: 'dropped', why: `Claude Code refuses ${manifest}: "name" is missing`, advice: 'add it'}]
    ],
    ['claude', {[manifest]: {name: 'a'}, 'hooks/hooks.json': '{'}, [whole]],
    ['claude', {[manifest]: {name: 'a'}, '.claude-plugin/marketplace.json': {}}, [whole]],
    ['codex', {[manifest]: {}}, [whole]]
  ]
)

test("a plugin's settings switch nothing off", () => {
  const files = {[manifest]: {name: 'a'}, 'hooks/hooks.json': stop(), 'settings.json': {disableAllHooks: true}}
  assertLike(ofType('hook')('claude', files, {isInstalled: true}), [whole])
})

tableLike('the keys of a config, as settings and permissions', items, [
  ['claude', {[claude]: {permissions: {allow: ['Read']}}}, [{type: 'permission', name: 'allow Read'}]],
  ['claude', {[claude]: {apiKeyHelper: 'sh ./gone.sh'}}, [{type: 'setting', state: 'dropped'}]],
  ['claude', {[claude]: {env: {A: './gone.sh'}}}, [whole]],
  ['copilot', {'.github/mcp.json': {a: {command: 'serve'}, b: 1}}, [{type: 'server'}, {type: 'server'}]],
  ['copilot', {'.github/mcp.json': {mcpServers: {}, a: {command: 'serve'}}}, [{type: 'setting'}]],
  ['claude', {'.mcp.json': {a: {command: 'serve'}}}, [{type: 'setting'}]],
  ['copilot', {[claude]: {permissions: {allow: ['Read']}}}, []],
  ['cursor', {[claude]: {Stop: 1}}, []]
])

tableLike(
  'what becomes of a config as a whole',
  (path, content) => {
    const project = projectOf({[path]: content})
    return itemsOfConfig(project, configReadersOf(project, path)[0], path).status
  },
  [
    [claude, Buffer.from([0xff, 0xfe, 0x7b, 0]), {state: 'dropped', advice: 'save the file as UTF-8'}],
    ['.codex/hooks.json', '\uFEFF{}', {state: 'dropped', objection: 'bom'}],
    ['.codex/config.toml', 'a = \n', {state: 'dropped', isFatal: true}],
    ['.codex/config.toml', '[mcp_servers.a]\nargs = []\n', {isFatal: true}],
    ['.mcp.json', {mcpServers: {a: {}}}, whole]
  ]
)

tableLike('commands are among the skills only where a host lists them to its model', inventory, [
  [
    'claude',
    {'.claude/commands/a.md': page, '.claude/agents/b.md': skill('b')},
    {skills: [{name: 'a'}], agents: [{name: 'b'}], items: [{name: 'a'}, {name: 'b'}]}
  ],
  ['cursor', {'.cursor/commands/a.md': page}, {skills: [], items: [{type: 'command'}]}],
  ['cursor', {'web/.cursor/skills/a/SKILL.md': page}, {skills: [{waitsFor: ['web/**']}]}],
  ['cursor', {'web/.cursor/skills/a/SKILL.md': page}, {startOnly: true}, {skills: []}],
  [
    'opencode',
    {'.opencode/skills/a/SKILL.md': page, [inClaude]: page},
    {skills: [{twin: undefined}, {twin: '.opencode/skills/a/SKILL.md'}]}
  ]
])

const rules = (...programs) => programs.map((program) => `prefix_rule(pattern = ["${program}"])\n`).join('')

tableLike('code that a host finds by its place', items, [
  [
    'codex',
    {'.codex/rules/a.rules': rules('ls'), '.codex/rules/b.rules': rules('pwd')},
    [{name: 'allow ls', path: '.codex/rules/a.rules'}, {name: 'allow pwd'}]
  ],
  ['codex', {'web/.codex/rules/a.rules': rules('ls')}, {folder: 'web/'}, [{name: 'allow ls'}]],
  [
    'opencode',
    {'web/.opencode/plugins/a.js': ''},
    {folder: 'web/'},
    [{type: 'hook', name: 'a.js', powers: [{at: {start: 0, end: 0}}]}]
  ]
])

const agent = (fields) => skill('a', {fields: `${fields}\n`})

table(
  'a key in frontmatter is unknown only if no reader of the file knows it',
  (path, content) =>
    powersIn(projectOf({[path]: content}), path).flatMap(({does, text}) => (does === 'unknown' ? text : [])),
  [
    ['.claude/agents/a.md', agent('flavour: mint'), ['flavour = "mint"']],
    ['.claude/agents/a.md', agent('hooks: {}\nmcp-servers: {}\nreadonly: true'), []],
    ['.gemini/agents/a.md', agent('hooks: {a: 1}'), ['hooks = {"a":1}']]
  ]
)

table(
  'a command in a prompt is marked where it stands, or else at the start of the prompt',
  (content) => {
    const project = projectOf({'.gemini/commands/a.toml': content, 'bin/b.sh': ''})
    return commandsRunBy(project, '.gemini/commands/a.toml').map(({text, at, scripts}) => [
      text,
      at.start,
      at.end,
      ...scripts
    ])
  },
  [
    [
      'description = "!{id}"\nprompt = "!{id} !{id}"',
      [
        ['id', 32, 37],
        ['id', 38, 43]
      ]
    ],
    ['prompt = "!{sh bin/b\\u002Esh}"', [['sh bin/b.sh', 9, 9, 'bin/b.sh']]]
  ]
)

const plugin = {[manifest]: {name: 'a'}}
const denying = {[claude]: {permissions: {deny: ['Bash(rm *)']}}}
const allowing = agent('allowed-tools: Bash(rm *)')

table(
  "a project's denial overrules what its own skills allow, and not what a plugin's would elsewhere",
  (path, others) =>
    powersIn(projectOf({[path]: allowing, ...others}), path).flatMap(({text, hosts}) =>
      hosts.includes(hostOf('claude')) ? text : []
    ),
  [
    [inClaude, denying, []],
    [inClaude, {[claude]: {}}, ['Bash(rm *)']],
    [`web/${inClaude}`, {[`web/${claude}`]: denying[claude]}, []],
    ['skills/a/SKILL.md', {...denying, ...plugin}, ['Bash(rm *)']],
    ['skills/a/SKILL.md', denying, ['Bash(rm *)']]
  ]
)

function touching(id, files, path) {
  const project = projectOf(files)
  return afterTouching(project, inventoryOf(project, hostOf(id), {folder: ''}), path)
}
const waiting = agent('paths: [db/**]')

tableLike('what a file that is read brings in', touching, [
  ['claude', {'app/[id]/CLAUDE.md': text}, 'app/[id]/a/b.ts', {files: [{when: 'touch'}]}],
  ['claude', {'app/[id]/CLAUDE.md': text}, 'app/other.ts', {files: []}],
  ['claude', scoped('db/a.b'), 'db/a.c', {files: []}],
  ['claude', written(waiting), 'db/a', {skills: [{...whole, markup: 3, why: undefined}]}],
  ['cursor', written(waiting), 'db/a', {skills: [{...whole, markup: 0}]}],
  [
    'qwen',
    {'.qwen/skills/a/SKILL.md': waiting, '.qwen/settings.json': {skills: {disabled: ['a']}}},
    'db/a',
    {skills: [off]}
  ]
])

test("a user's skills and a project's share one budget", () => {
  const eight = (lead) =>
    Object.fromEntries(
      [1, 2, 3, 4, 5, 6, 7, 8].map((n) => [
        `.github/skills/${lead}${n}/SKILL.md`,
        skill(lead + n, {description: 'a'.repeat(1000)})
      ])
    )
  const {skills} = layered(inventory('copilot', eight('u')), inventory('copilot', eight('p')))
  assert.equal(
    skills.flatMap(({isOverBudget, name}) => (isOverBudget ? name : [])),
    ['p6', 'p7', 'p8']
  )
})

const db = {'.mcp.json': {mcpServers: {db: {command: 'db'}}}}

table(
  'the hosts that drop what a file would run, and whether another still takes it',
  (path, files, named) => {
    const project = projectOf(files, named)
    const {losses, isTaken} = lossesOf(project, commandsRunBy(project, path)[0])
    return [losses.map(({host, why}) => `${host.id}: ${why}`), isTaken]
  },
  [
    ['.mcp.json', db, [[], true]],
    [
      '.mcp.json',
      {...db, [claude]: {disabledMcpjsonServers: ['db']}},
      [[`claude: disabledMcpjsonServers in ${claude} switches it off`], true]
    ],
    [
      '.mcp.json',
      {...db, [claude]: {disabledMcpjsonServers: ['db']}},
      ['claude'],
      [[`claude: disabledMcpjsonServers in ${claude} switches it off`], false]
    ],
    // Copilot and Cursor borrow these hooks, and have a switch of their own or none.
    [
      `web/${claude}`,
      {[`web/${claude}`]: stop(), [`web/${local}`]: {disableAllHooks: true}},
      [[`claude: disableAllHooks in web/${local} switches it off`], true]
    ],
    [
      'hooks/hooks.json',
      {[manifest]: {}, 'hooks/hooks.json': stop()},
      ['claude'],
      [[`claude: Claude Code refuses ${manifest}: "name" is missing`], false]
    ],
    ['desk/hooks/hooks.json', {'desk/hooks/hooks.json': stop()}, [[], true]]
  ]
)

const guarding = (path, event, more) => {
  const handler = {type: 'command', command: 'true', ...more}
  return {[path]: {version: 1, hooks: {[event]: [path.startsWith('.cursor') ? handler : {hooks: [handler]}]}}}
}

table(
  'how surely a guard takes effect: its seconds, whether it is waited for, and whether its failure stops the call',
  (id, ...guard) => ofType('hook')(id, guarding(...guard))[0].powers[0].firmness,
  [
    ['claude', claude, 'PreToolUse', {timeout: 2000}, [2000, 1, 0]],
    ['claude', claude, 'PreToolUse', {timeout: 5, async: true}, [5, 0, 0]],
    ['gemini', gemini, 'BeforeTool', {timeout: 500}, [0.5, 1, 0]],
    ['gemini', gemini, 'BeforeTool', {}, [60, 1, 0]],
    // Qwen Code takes a large number for milliseconds.
    ['qwen', '.qwen/settings.json', 'PreToolUse', {timeout: 999}, [999, 1, 0]],
    ['qwen', '.qwen/settings.json', 'PreToolUse', {timeout: 1000}, [1, 1, 0]],
    ['cursor', '.cursor/hooks.json', 'preToolUse', {timeout: 5}, [5, 1, 0]],
    ['cursor', '.cursor/hooks.json', 'preToolUse', {timeout: 5, failClosed: true}, [5, 1, 1]]
  ]
)

tableLike(
  'the scripts of the project that an item runs, or lets run',
  (id, files, folder = '') =>
    items(id, {...files, [`${folder}bin/a.sh`]: ''}, {folder}).flatMap(({powers}) =>
      powers.flatMap(({scripts = []}) => scripts)
    ),
  [
    ['codex', {'web/.codex/rules/a.rules': rules('ls', 'bin/a.sh')}, 'web/', ['web/bin/a.sh']],
    ['codex', {'.codex/rules/a.rules': 'prefix_rule(pattern = ["bin/a.sh"], decision = "forbidden")\n'}, []],
    ['claude', {[`web/${claude}`]: {apiKeyHelper: 'sh bin/a.sh'}}, 'web/', ['web/bin/a.sh']]
  ]
)

tableLike(
  'a line whose script is missing still runs its other commands',
  (command) => powersOf(items('claude', {[claude]: hook(command)})[0]),
  [
    ['sh bin/gone.sh', []],
    ['lint; sh bin/gone.sh', [{does: 'runs'}]]
  ]
)

test('Gemini CLI switches a hook off by its name too', () => {
  const {hooks} = guarding(gemini, 'AfterAgent', {name: 'chime'})[gemini]
  assertLike(ofType('hook')('gemini', {[gemini]: {hooks, hooksConfig: {disabled: ['chime']}}}), [off])
})

table(
  'a key that nobody lists is not known to be harmless',
  (settings) => items('claude', {[claude]: settings})[0].powers.map(({does, words}) => [does, words]),
  [[{flavour: 1}, [['unknown', 'is not known to be harmless']]]]
)

tableLike(
  'the commands in a manifest, and in a key of an agent',
  (path, content) => commandsRunBy(projectOf({[path]: content}), path),
  [
    [manifest, {name: 'a', ...stop()}, [{text: 'true'}]],
    [manifest, {name: 'a', ...db['.mcp.json']}, [{text: 'db'}]],
    ['.qwen/agents/a.md', skill('clerk', {fields: 'executor: {command: run}\n'}), [{text: 'run'}]]
  ]
)

test.run()
