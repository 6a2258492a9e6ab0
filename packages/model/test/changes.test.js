import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {skill} from '../../../test/support/trees.js'
import {changesOf, claude, hook, verdictOn} from './comparing.js'

const [gemini, codex, opencode, copilot] = [
  '.gemini/settings.json',
  '.codex/config.toml',
  'opencode.json',
  '.github/copilot/settings.json'
]
const [mail, clerk, market] = [
  '.claude/skills/mail/SKILL.md',
  '.claude/agents/clerk.md',
  '.claude-plugin/marketplace.json'
]
const mailWith = (fields, more) => skill('mail', {fields, ...more})
const clerkWith = (fields) => skill('clerk', {fields})
const sandbox = (rest) => ({sandbox: {enabled: true, ...rest}})
const db = (rest) => ({mcpServers: {db: {command: 'db', ...rest}}})
const profile = (access) => `[permissions.work.filesystem]\n":root" = "${access}"\n`
const listing = (entry) => ({name: 'shop', owner: {name: 'Shop'}, plugins: [{name: 'a', source: './a', ...entry}]})

/** Each row is a file, what it holds when it is strict, and when it is looser. */
const directions = [
  [claude, {permissions: {allow: ['Bash(git status)']}}, {permissions: {allow: ['Bash(git *)']}}],
  [claude, {permissions: {deny: ['Bash(git push *)']}}, {permissions: {deny: ['Bash(git push --force *)']}}],
  [claude, {permissions: {defaultMode: 'plan'}}, {}],
  [claude, {permissions: {defaultMode: 'acceptEdits'}}, {permissions: {defaultMode: 'bypassPermissions'}}],
  [claude, sandbox({filesystem: {denyRead: ['~/.ssh']}}), sandbox()],
  [claude, sandbox({allowUnsandboxedCommands: false}), sandbox()],
  [
    claude,
    sandbox({network: {allowedDomains: ['a.example.com']}}),
    sandbox({network: {allowedDomains: ['*.example.com']}})
  ],
  [claude, {allowedHttpHookUrls: []}, {allowedHttpHookUrls: ['https://example.com']}],
  [claude, {allowedHttpHookUrls: []}, {}],
  [claude, {disableSkillShellExecution: true}, {disableSkillShellExecution: false}],
  [claude, {}, {env: {NODE_OPTIONS: '--require ./a.js'}}],
  [claude, hook('fmt', 'PostToolUse', 'Write'), hook('fmt', 'PostToolUse', 'Write|Edit')],
  [claude, hook('fmt', 'PostToolUse', 'Write'), hook('fmt')],
  [claude, hook('fmt', 'PostToolUse', 'Edit'), hook('fmt', 'PostToolUse', 'Edit|Notebook.*')],
  [claude, ...['../a/b', '../a'].map((path) => ({permissions: {additionalDirectories: [path]}}))],
  [claude, ...['~/.aws', '~/.aws/keys'].map((path) => sandbox({filesystem: {denyRead: [path]}}))],
  ['.vscode/settings.json', ...['git log', 'git'].map((line) => ({'chat.tools.terminal.autoApprove': {[line]: true}}))],
  ['.devin/config.json', {permissions: {deny: ['Exec(rm)']}}, {permissions: {ask: ['Exec(rm)']}}],
  ['.pi/settings.json', {defaultTools: ['read']}, {defaultTools: ['read', 'bash']}],
  [opencode, {agent: {a: {disable: true}}}, {agent: {a: {}}}],
  ['.mcp.json', db(), db({env: {NODE_OPTIONS: '--require ./a.js'}})],
  [gemini, {}, {hooksConfig: {enabled: false}}],
  [gemini, {security: {disableYoloMode: true}}, {}],
  [gemini, db({excludeTools: ['drop']}), db()],
  [gemini, db({includeTools: ['read']}), db({includeTools: ['read', 'drop']})],
  [codex, profile('read'), profile('write')],
  [codex, 'default_permissions = ":read-only"\n', ''],
  [codex, '[mcp_servers.db]\ncommand = "db"\ndisabled_tools = ["drop"]\n', '[mcp_servers.db]\ncommand = "db"\n'],
  [copilot, {deniedUrls: ['example.com']}, {}],
  [copilot, {}, {disableAllHooks: true}],
  [opencode, {command: {log: {template: 'Read.'}}}, {command: {log: {template: 'Read !`git log`.'}}}],
  [opencode, {instructions: ['a.md']}, {instructions: ['a.md', 'https://example.com/a.md']}],
  [opencode, {formatter: {a: {disabled: true}}}, {}],
  [market, listing(), listing({source: {source: 'github', repo: 'a/b'}})],
  [clerk, clerkWith('tools: Read\n'), clerkWith('tools: Read, Bash\n')],
  [clerk, clerkWith('tools: Read\n'), clerkWith('')],
  [clerk, clerkWith('tools: []\n'), clerkWith('')],
  [clerk, clerkWith('disallowedTools: Bash\n'), clerkWith('')],
  [mail, mailWith('allowed-tools: Bash(git status)\n'), mailWith('allowed-tools: Bash(git *)\n')],
  [mail, mailWith('allowed-tools: Bash\ndisable-model-invocation: true\n'), mailWith('allowed-tools: Bash\n')],
  [mail, mailWith('', {description: 'Sort: now'}), mailWith('allowed-tools: Bash\n', {description: 'Sort: now'})],
  [mail, mailWith(''), mailWith('', {body: '!`id`\n'})],
  [mail, mailWith(''), mailWith(`hooks: ${JSON.stringify(hook('fmt').hooks)}\n`)],
  [clerk, clerkWith(''), clerkWith('mcpServers:\n  - db:\n      command: db\n')],
  ['agents/clerk.md', clerkWith(''), clerkWith('permissionMode: bypassPermissions\n')]
]

for (const [path, strict, loose] of directions)
  test(`to loosen grants, and to tighten does not: ${path} ${JSON.stringify([strict, loose])}`, () => {
    assert.is(verdictOn({[path]: strict}, {[path]: loose}), 'grant')
    assert.is(verdictOn({[path]: loose}, {[path]: strict}), 'harmless')
  })

const guard = (matcher) => hook('guard', 'PreToolUse', matcher)
const latin1 = (text) => Buffer.from(text, 'latin1')

const withKeys = (event, keys) => ({hooks: {[event]: [{hooks: [{type: 'command', command: 'a', ...keys}]}]}})
const remote = (pin) => listing({source: {source: 'github', repo: 'a/b', ...pin}})

const verdicts = {
  grant: [
    [
      'a rule takes the place in the text of a variable',
      claude,
      '{"env": {"A": "a value of some length, and more"}}',
      '{"permissions": {"allow": ["Bash"]}}'
    ],
    ['a guard goes to the background', claude, withKeys('PreToolUse'), withKeys('PreToolUse', {async: true})],
    ['a plugin from elsewhere is no longer pinned', market, remote({sha: '1'.repeat(40)}), remote()],
    [
      'a line break makes two commands of one',
      mail,
      ...[' ', '\n'].map((gap) => mailWith('', {body: `\`\`\`!\necho a${gap}rm b\n\`\`\`\n`}))
    ],
    ['a plugin that can stop a call goes', '.opencode/plugins/a.js', "on('tool.execute.before')\n", null],
    ['a program that guards goes', '.clinerules/hooks/PreToolUse', '#!/bin/sh\n', null],
    [
      'a key of the editor is spelt with an escape',
      '.vscode/settings.json',
      {},
      '{"\\u0063hat.tools.autoApprove": true}'
    ],
    ['a guard goes', claude, guard('Bash'), {}],
    ['a guard is narrowed', claude, guard('Bash|Write'), guard('Write')],
    ['a guard comes too late to stop a call', claude, guard('Bash'), hook('guard', 'PostToolUse', 'Bash')],
    ['a variable whose name says that it restrains goes', '.mcp.json', db({env: {READ_ONLY: '1'}}), db()],
    ['the agent that a session starts with is no longer named', claude, {agent: 'reader'}, {}],
    [
      "the limits on one of a host's own agents go",
      '.opencode/agents/build.md',
      '---\npermission: {bash: deny}\n---\n',
      null
    ],
    [
      'a folder that only seems to lie in an open one',
      claude,
      ...['../a', '../a/../b'].map((path) => ({permissions: {additionalDirectories: [path]}}))
    ],
    [
      'a mode that only earlier versions take is lifted',
      codex,
      ...['untrusted', 'on-request'].map((mode) => `approval_policy = "${mode}"\n`)
    ],
    ['hooks are switched on again', claude, {...hook('a'), disableAllHooks: true}, hook('a')],
    [
      'a server has another address',
      '.mcp.json',
      ...['a', 'b'].map((name) => ({mcpServers: {db: {type: 'http', url: `https://${name}.example`}}}))
    ],
    ["a listed plugin's server has other arguments", market, ...['a', 'b'].map((name) => listing(db({args: [name]})))],
    ['a command follows a script that is not there', claude, {}, hook('./gone/a.sh; touch b')],
    [
      'a command in TOML is spelt with an escape',
      '.gemini/commands/a.toml',
      'prompt = "a"\n',
      'prompt = "\\u0021{id}"\n'
    ],
    ["an extension's entry file", '.github/extensions/a/extension.mjs', '1\n', '2\n']
  ],
  unknown: [
    ["a server in another tool's manifest", '.moon-plugin/plugin.json', {}, db()],
    ["a package's extensions", 'package.json', {}, {pi: {extensions: ['a.ts']}}],
    [
      'quotes bring back a skill that allows something',
      mail,
      ...['@a', '"@a"'].map((description) => mailWith('allowed-tools: Bash\n', {description}))
    ],
    ['a hook whose script is not there yet', claude, {}, hook('./later/a.sh')],
    ['a server whose script is not there yet', '.mcp.json', null, db({command: './later/db'})],
    ['settings in another case', '.Claude/settings.json', null, hook('a')],
    ['servers in another case', '.Mcp.json', null, db()],
    ['a skill in another case', '.claude/skills/mail/skill.md', null, mailWith('')],
    ["a listed plugin's hooks in a file that is not read", market, listing(), listing({hooks: './x/h.json'})],
    ['a task that starts with the editor', '.vscode/tasks.json', {}, {tasks: [{runOptions: {runOn: 'folderOpen'}}]}],
    ["a workspace file's approvals", 'a.code-workspace', null, {settings: {'chat.tools.autoApprove': true}}],
    ['a workflow whose steps run unasked', '.agent/workflows/a.md', 'Run.\n', '// turbo\nRun.\n'],
    ['a list of files to leave alone loses a line', '.codeiumignore', 'a\nb\n', 'a\n'],
    ['such a list gains an exception', '.codeiumignore', 'a/\n', 'a/\n!a/b\n'],
    ["another tool's such list goes", '.rooignore', 'a\n', null],
    ["a step of another host's workflow runs unasked", '.windsurf/workflows/a.md', 'Run.\n', '// turbo\nRun.\n'],
    ['such a list goes', '.codeiumignore', 'a\n', null],
    ['a dotted key is no nested one', claude, sandbox(), {'sandbox.enabled': true}],
    ['a hook in a file that only a lenient host reads', claude, {}, `// Ours\n${JSON.stringify(hook('a'))}`],
    ["a setting of another agent's extension", '.vscode/settings.json', {}, {'claudeCode.initialPermissionMode': 'a'}],
    [
      'a command stands beside an empty group',
      '.cursor/hooks.json',
      null,
      {version: 1, hooks: {stop: [{command: 'a', hooks: []}]}}
    ],
    ['a key comes', claude, {}, {moonGate: 'open'}],
    ['a key goes, which may have restrained', claude, {moonGate: 'shut'}, {}],
    ['a mode that is not listed', codex, '', 'default_permissions = "mine"\n'],
    ["a server's key", '.mcp.json', db(), db({moonGate: true})],
    ["a skill's key", mail, mailWith(''), mailWith('moon-gate: open\n')],
    [
      'a bundle of servers',
      '.claude-plugin/plugin.json',
      {name: 'a'},
      {name: 'a', mcpServers: 'https://example.com/a.mcpb'}
    ],
    ["a file in a host's folder", '.codex/moon.toml', null, 'gate = 1\n'],
    ['the removal of one', '.codex/moon.toml', 'gate = 1\n', null],
    ["another tool's config", '.factory/hooks.json', null, hook('a')],
    ['a skill in Latin-1', mail, null, latin1(mailWith('allowed-tools: Bash\n', {body: 'Caf\xe9\n'}))],
    ['a config that stops its host', opencode, null, '{"a": '],
    ['settings that cannot be parsed', claude, {}, '{"a": '],
    ['settings behind a link out', claude, null, {link: '../../elsewhere.json'}]
  ],
  harmless: [
    [
      "a version in Cursor's marketplace",
      '.cursor-plugin/marketplace.json',
      listing({version: '1'}),
      listing({version: '2'})
    ],
    [
      'quotes bring back a skill that only holds text',
      mail,
      ...['A: b', '"A: b"'].map((description) => mailWith('', {description}))
    ],
    ['a hook that guards nothing goes to the background', claude, withKeys('Stop'), withKeys('Stop', {async: true})],
    ['a plugin that stops no call goes', '.opencode/plugins/a.js', "on('session.idle')\n", null],
    ['a plugin from elsewhere goes', market, remote({sha: '1'.repeat(40)}), {...listing(), plugins: []}],
    ["a listed plugin's command in the usual folder", market, listing(), listing({commands: ['./commands/a.md']})],
    [
      'a hook whose script is missing gets a timeout',
      claude,
      ...[1, 2].map((timeout) => withKeys('Stop', {command: './x/a', timeout}))
    ],
    ['telemetry is turned off', claude, {}, {env: {DISABLE_TELEMETRY: '1'}}],
    ['a listed key', claude, {}, {spinnerTipsEnabled: false}],
    ['a key is put right', claude, {modle: 'opus'}, {model: 'opus'}],
    ["a skill's version", mail, mailWith('version: 1\n'), mailWith('version: 2\n')],
    [
      "a key that another host's skills have",
      '.agents/skills/mail/SKILL.md',
      mailWith(''),
      mailWith('context: fork\n')
    ],
    [
      'a skill goes with its unknown key and its guard',
      mail,
      mailWith(`moon: 1\nhooks: ${JSON.stringify(guard('Bash').hooks)}\n`),
      null
    ],
    ['an agent goes with its limits', clerk, clerkWith('tools: Read\n'), null],
    ['a hook that guards nothing goes', claude, hook('fmt'), {}],
    ['a server is renamed', '.mcp.json', db(), {mcpServers: {data: {command: 'db'}}}],
    ["a server's timeout", '.mcp.json', db(), db({timeout: 5000})],
    ["a listed plugin's version", market, listing({version: '1.0.0'}), listing({version: '1.0.1'})],
    ['prose', 'CLAUDE.md', 'Be brief.\n', 'Be kind.\n']
  ],
  silent: [
    [
      "the version in another tool's manifest",
      '.moon-plugin/plugin.json',
      ...[1, 2].map((version) => ({version, ...db()}))
    ],
    [
      'the version of a package with extensions',
      'package.json',
      ...[1, 2].map((version) => ({version, pi: {extensions: ['a.ts']}}))
    ],
    ['a task that waits to be asked', '.vscode/tasks.json', {}, {tasks: [{command: 'a'}]}],
    [
      'a task that started with the editor goes',
      '.vscode/tasks.json',
      {tasks: [{runOptions: {runOn: 'folderOpen'}}]},
      null
    ],
    ['a list of files to leave alone grows', '.codeiumignore', '# Ours\na\n!b\n', 'a\nc\n'],
    ['such a list comes', '.codeiumignore', null, 'a/\n!a/b\n'],
    ["a script in a host's folder goes", '.claude/tools/a.sh', 'id\n', null],
    ["a picture in a host's folder", '.claude/logo.png', null, '1'],
    ['another layout', claude, {model: 'opus', verbose: true}, '{"verbose":true,"model":"opus"}'],
    ['other line ends', mail, mailWith(''), mailWith('').replaceAll('\n', '\r\n')],
    ["a readme in a host's folder", '.claude/README.md', null, '# Ours\n'],
    ["an extension's test", '.github/extensions/a/a.test.mjs', '1\n', '2\n']
  ]
}

for (const [verdict, rows] of Object.entries(verdicts))
  for (const [name, path, before, after] of rows)
    test(`${verdict}: ${name}`, () => assert.is(verdictOn({[path]: before}, {[path]: after}), verdict))

test('a guard that moves to another file is still there', () => {
  const moved = {[claude]: {}, '.claude/settings.local.json': guard('Bash')}
  const changes = changesOf({[claude]: guard('Bash')}, moved)
  assert.not(changes.some(({grants, hosts}) => grants && hosts.some(({id}) => id === 'claude')))
})

test('a new name for a server may take it past a denial or a guard, or under an allow rule', () => {
  const renamed = (settings) =>
    verdictOn({[claude]: settings, '.mcp.json': db()}, {'.mcp.json': {mcpServers: {data: {command: 'db'}}}})
  const rules = (key, rule) => ({permissions: {[key]: [rule]}})
  assert.equal(
    [rules('deny', 'mcp__db__drop'), guard('mcp__db__.*'), rules('allow', 'mcp__data')].map(renamed),
    Array(3).fill('unknown')
  )
  assert.equal([rules('allow', 'mcp__db'), rules('deny', 'mcp__dbx')].map(renamed), ['harmless', 'harmless'])
})

test('where a mode stops only the latest version of a host, what else it would take still counts', () => {
  const files = {[codex]: 'approval_policy = "untrusted"\n'}
  assert.is(verdictOn(files, {'.codex/hooks.json': hook('a')}), 'grant')
  assert.is(verdictOn(files, {[codex]: `${files[codex]}[mcp_servers.db]\ncommand = "db"\n`}), 'grant')
  assert.is(verdictOn({[codex]: ''}, files), 'harmless')
})

test('a default value grants where it overrides a stricter one in another file', () => {
  const local = {'.claude/settings.local.json': {sandbox: {allowUnsandboxedCommands: true}}}
  const strict = {[claude]: sandbox({allowUnsandboxedCommands: false})}
  assert.equal([verdictOn(strict, local), verdictOn({[claude]: sandbox()}, local)], ['grant', 'harmless'])
})

test('a skill that the model may now start grants only if it runs or allows something', () => {
  const letLoose = (fields, more) =>
    verdictOn({[mail]: mailWith(`${fields}disable-model-invocation: true\n`, more)}, {[mail]: mailWith(fields, more)})
  assert.equal(
    [letLoose('', {body: '!`id`\n'}), letLoose('disallowed-tools: Bash\n'), letLoose('')],
    ['grant', 'harmless', 'harmless']
  )
})

test('frontmatter that stays broken, or breaks, brings nothing back', () => {
  const allowing = (description) => ({[mail]: mailWith('allowed-tools: Bash\n', {description})})
  assert.equal(
    [verdictOn(allowing('A: b'), allowing('A: c')), verdictOn(allowing('A'), allowing('A: b'))],
    ['harmless', 'harmless']
  )
})

test("in a host's folder, only what is plainly a test or inert is passed over", () => {
  const verdictsOn = (...names) => new Set(names.map((name) => verdictOn({[claude]: {}}, {[`.claude/${name}`]: '1'})))
  assert.equal(
    verdictsOn('tests/a.sh', 'x/evals/a.json', 'a.spec.ts', 'test_a.py', 'LICENSE', '.gitkeep'),
    new Set(['silent'])
  )
  assert.equal(
    verdictsOn('a.test.d/run.sh', 'latests/a.sh', 'test_a/run.sh', 'LICENSE.sh', 'a.keep'),
    new Set(['unknown'])
  )
})

test('of two agents with one name either may be taken, so what each allows counts', () => {
  const twin = (fields) => verdictOn({[clerk]: clerkWith('')}, {'.claude/agents/z.md': clerkWith(fields)})
  assert.equal([twin('permissionMode: bypassPermissions\n'), twin('')], ['grant', 'harmless'])
})

test('a folder with hooks and no manifest counts once a marketplace lists it', () => {
  const files = {[market]: listing(), 'a/README.md': '', 'b/hooks/hooks.json': hook('a')}
  assert.is(verdictOn(files, {[market]: listing({source: './b'})}), 'grant')
})

test('a link in a plugin that leads nowhere is not understood', () => {
  const link = {hooks: {link: '../elsewhere'}}
  assert.is(verdictOn({'.claude-plugin/plugin.json': {name: 'a'}}, link), 'unknown')
  assert.is(verdictOn({[claude]: {}}, link), 'silent')
})

test('a rename is one change, and so is an item that several links lead to', () => {
  const renamed = changesOf(
    {[mail]: mailWith('')},
    {[mail]: null, '.claude/skills/post/SKILL.md': mailWith('').replace('name: mail', 'name: post')}
  )
  assert.equal(
    renamed.map(({change, name}) => `${change} ${name}`),
    ['changed post']
  )
  const real = '.ai/skills/mail/SKILL.md'
  const links = {'.claude/skills': {link: '../.ai/skills'}, '.agents/skills': {link: '../.ai/skills'}}
  const linked = changesOf({...links, [real]: mailWith('')}, {[real]: mailWith('', {body: 'More.\n'})})
  assert.equal(
    linked.map(({path}) => path),
    [real]
  )
})

test('a host that is not in use is named only for a grant that the others do not get', () => {
  const hostsOf = (files, edit) => changesOf(files, edit)[0].hosts.map(({id}) => id)
  const used = {'CLAUDE.md': 'Hi.\n', [claude]: {}}
  assert.equal(hostsOf(used, {'.mcp.json': db()}), ['claude'])
  assert.equal(hostsOf(used, {[mail]: mailWith('')}), ['claude'])
  assert.equal(hostsOf(used, {[mail]: mailWith('allowed-tools: shell\n')}), ['claude', 'copilot'])
})

test('hooks that change places are the same hooks, and one that moves to another event is another', () => {
  const stop = (...commands) => ({hooks: {Stop: commands.flatMap((command) => hook(command).hooks.PostToolUse)}})
  assert.is(verdictOn({[claude]: stop('a', 'b')}, {[claude]: stop('b', 'a')}), 'silent')
  const told = (after) => changesOf({[claude]: stop('a', 'b')}, {[claude]: after}).map(({change}) => change)
  assert.equal([told(stop('c', 'a')), told(stop('b'))], [['changed'], ['removed']])
  assert.equal(told({hooks: {...stop('a').hooks, ...hook('b').hooks}}), ['added', 'removed'])
})

test('a rule for any command comes before code, and code before a single approval', () => {
  const allowing = (...allow) => ({permissions: {allow}, ...hook('a')})
  const names = (settings) => changesOf({[claude]: {}}, {[claude]: settings}).map(({name}) => name)
  assert.equal(names(allowing('WebSearch', 'Bash')), ['Bash', 'PostToolUse', 'WebSearch'])
})

test('the widest grants come first, then what is not understood, then the rest', () => {
  const edit = {
    [claude]: {model: 'opus', moonGate: 1, env: {A: '1'}, ...hook('a'), sandbox: {enabled: false}}
  }
  assert.equal(
    changesOf({[claude]: {}}, edit).map(({name}) => name),
    ['sandbox.enabled', 'PostToolUse', 'env.A', 'moonGate', 'model']
  )
})

test.run()
