// Which hosts read a file, which of them answer for it, and whose objections the team hears.

import {test} from 'uvu'
import {skill} from '../../../test/support/trees.js'
import {
  asksHosts,
  configReadersOf,
  folderRecordedBy,
  folderServedBy,
  hostsInUse,
  hostsShown,
  isInInstalledBlock,
  isInstalled,
  listedPlaceOf,
  ownersOf,
  placeOfFile,
  reachOfPlace
} from '../src/index.ts'
import {hook} from './comparing.js'
import {each, projectOf, table, tableLike} from './tables.js'

const ids = (hosts) => hosts.map(({id}) => id).join(' ')
const page = skill('a')

/** The readers whose objections can be errors, are warnings, are told only if they lose the file, and are not told. */
function sorted(readers) {
  const idsWhere = (fits) => ids(readers.filter(fits).map(({host}) => host))
  return {
    judges: idsWhere(({judges}) => judges),
    warns: idsWhere(({judges, heardOn}) => !judges && !heardOn),
    onLosses: idsWhere(({heardOn}) => heardOn === 'losses'),
    unheard: idsWhere(({heardOn}) => heardOn === 'nothing')
  }
}

function placed(path, others, named) {
  const place = placeOfFile(projectOf({[path]: page, ...others}, named), path)
  return place && {...place, ...sorted(place.readers), scanners: ids(place.scanners), isIdle: place.isIdle ?? false}
}

const sharers = 'claude codex copilot gemini opencode cursor vscode'
const withClaude = {'CLAUDE.md': 'Text.\n'}
const withCursor = {'.cursor/mcp.json': {}}

tableLike("in a host's own place, its owner answers, and others are heard once they are in use", placed, [
  ['.claude/skills/a/SKILL.md', {judges: 'claude', warns: '', onLosses: '', unheard: 'copilot opencode cursor vscode'}],
  ['.claude/skills/a/SKILL.md', withCursor, {judges: 'claude', warns: 'cursor'}],
  ['.claude/skills/a/SKILL.md', {'.cline/a': ''}, {warns: 'cline'}],
  ['.claude/skills/a/SKILL.md', {}, ['copilot'], {judges: 'claude copilot', unheard: ''}],
  ['.claude/agents/a.md', {judges: 'claude', onLosses: '', unheard: 'copilot cursor vscode'}],
  ['CLAUDE.md', {type: 'instructions', judges: 'claude', warns: '', onLosses: ''}],
  ['.claude/agents/_a.md', {type: 'agent'}],
  ['.gemini/agents/_a.md', undefined],
  ['.cline/agents/a.yml', {type: 'agent', judges: 'cline'}],
  ['docs/a.yml', undefined]
])

tableLike('in a shared place, the hosts in use answer, and the others are heard if they lose the file', placed, [
  ['.agents/skills/a/SKILL.md', {judges: sharers}],
  [
    '.agents/skills/a/SKILL.md',
    withCursor,
    {judges: 'codex cursor', onLosses: 'claude copilot gemini opencode vscode'}
  ],
  ['.agents/skills/a/SKILL.md', {...withCursor, '.pi/a': ''}, {judges: 'codex cursor pi'}],
  ['.agents/skills/a/SKILL.md', {}, ['gemini'], {judges: 'gemini', warns: '', onLosses: ''}],
  ['skills/a/SKILL.md', {judges: sharers, scanners: ''}],
  ['skills/a/SKILL.md', withClaude, {judges: 'claude', onLosses: 'codex copilot gemini opencode cursor vscode'}],
  ['AGENTS.md', {judges: '', onLosses: '', unheard: ''}],
  ['AGENTS.md', withCursor, {warns: 'cursor', unheard: ''}],
  ['web/AGENTS.md', withCursor, {warns: 'cursor', onLosses: ''}],
  ['web/AGENTS.md', {warns: '', onLosses: ''}]
])

tableLike('a host answers for AGENTS.md only if a file of its own imports that very file', placed, [
  ['web/AGENTS.md', {'CLAUDE.md': '@web/AGENTS.md\n'}, {judges: 'claude'}],
  ['web/AGENTS.md', {'CLAUDE.md': '@a.md\n', 'a.md': ''}, {judges: ''}],
  ['web/AGENTS.md', {'AGENTS.md': '@web/AGENTS.md\n'}, {judges: ''}]
])

tableLike('a link gives a file to a second host, and a copy does not', placed, [
  ['.claude/agents/a.md', {'.gemini/agents': {link: '../.claude/agents'}}, {judges: 'claude gemini'}],
  [
    'web/.claude/agents/a.md',
    {'web/.gemini/agents/a.md': {link: '../../.claude/agents/a.md'}},
    {judges: 'claude gemini'}
  ],
  ['.claude/agents/a.md', {'.gemini/agents/a.md': page}, {judges: 'claude'}]
])

tableLike("a folder that is no host's own counts once a host that scans it is in use", placed, [
  ['.agents/workflows/a.md', undefined],
  ['.agents/workflows/a.md', {}, ['antigravity'], {type: 'command', judges: 'antigravity'}],
  ['.gemini/agents/a.md', {}, ['claude'], {type: 'agent', judges: 'gemini'}]
])

const linkedTo = (link) => ({'.claude/skills/a': {link}})

table('whether no host is meant to load a file', (path, others) => placed(path, others).isIdle, [
  ...each(['examples/a/SKILL.md', 'src/template/a/SKILL.md', 'a/sample/b/SKILL.md', 'archive/a/SKILL.md'], true),
  ...each(['skills/templates/SKILL.md', 'my-examples/a/SKILL.md', '.claude/skills/b/examples/a/SKILL.md'], false),
  ['examples/desk/skills/a/SKILL.md', {'examples/desk/.claude-plugin/plugin.json': {name: 'desk'}}, false],
  ['.claude/agents/a.md', {'SKILL.md': page}, false],
  // The long form of a skill is often bundled as AGENTS.md.
  ['skills/a/AGENTS.md', {'skills/a/SKILL.md': page}, true],
  ['.agents/skills/a/AGENTS.md', {'.agents/skills/a/SKILL.md': page}, true],
  ['AGENTS.md', {'SKILL.md': page}, false],
  ['archive/web/AGENTS.md', false],
  // These are for a host that we do not know, unless one that we do links to them, or a tool generates from them.
  ...each(['.factory/skills/a/SKILL.md', 'web/.factory/agents/a.md'], true),
  ['.ruler/skills/a/SKILL.md', false],
  ['.ai/skills/a/SKILL.md', linkedTo('../../.ai/skills/a'), false],
  ['.ai/skills/a/SKILL.md', {'.claude/skills': {link: '../.ai/skills'}}, false],
  ['.ai/agents/a.md', {'.claude/agents/a.md': {link: '../../.ai/agents/a.md'}, '.claude/agents/b.md': page}, false],
  ['.ai/skills/b/SKILL.md', {'.ai/skills/a/SKILL.md': page, ...linkedTo('../../.ai/skills/a')}, true],
  ['desk/skills/a/SKILL.md', {'desk/.grok-plugin/plugin.json': {}, 'desk/README.md': ''}, true],
  ...['.grok-plugin/notes.json', 'my.grok-plugin/plugin.json', '.grok-plugins/plugin.json'].map((other) => [
    'desk/skills/a/SKILL.md',
    {[`desk/${other}`]: {}},
    false
  ]),
  // These only have the name.
  ['docs/pages/SKILL.md', {'docs/pages/SKILL.md': '# On skills\n'}, true],
  ['docs/pages/a.agent.md', true],
  ['packages/mail/skills/SKILL.md', true],
  ['docs/pages/SKILL.md', {'docs/pages/SKILL.md': '# Mail\n', ...linkedTo('../../docs/pages')}, false],
  ...['SKILL.md', 'mail/SKILL.md', 'skills/a/SKILL.md'].map((path) => [path, {[path]: '# Mail\n'}, false]),
  ...each(['docs/pages/SKILL.md', 'a.agent.md', 'src/agents/a.agent.md', 'docs/pages/a.command.md'], false)
])

tableLike('no host is heard on a sample, but those of a skill inside a skill are', placed, [
  ['examples/.claude/agents/a.md', {judges: '', warns: '', unheard: 'claude copilot cursor vscode'}],
  ['.claude/skills/b/a/SKILL.md', {'.claude/skills/b/SKILL.md': page}, {judges: '', warns: 'claude'}]
])

const plugin = (host, more) => ({[`desk/.${host}-plugin/plugin.json`]: {name: 'desk', ...more}})
const market = (source) => ({'.claude-plugin/marketplace.json': {name: 'office', plugins: [{name: 'desk', source}]}})

tableLike('in a plugin, each host reads the parts that it takes', placed, [
  ['desk/skills/a/SKILL.md', plugin('claude'), {judges: 'claude', unheard: 'codex copilot', scanners: 'claude'}],
  ['desk/SKILL.md', plugin('claude'), {plugin: {root: 'desk/'}}],
  ['desk/agents/a.md', plugin('claude'), {judges: 'claude', unheard: 'copilot'}],
  ['desk/agents/a.md', {...plugin('claude'), ...plugin('codex')}, {judges: 'claude'}],
  ['desk/agents/a.agent.md', plugin('claude'), {judges: 'copilot', unheard: '', scanners: ''}],
  ['desk/agents/a.agent.md', plugin('cursor'), {judges: 'cursor'}],
  // The usual folder is not scanned where a manifest says which are.
  ['desk/skills/a/SKILL.md', plugin('claude', {skills: ['./skills/a']}), {scanners: ''}],
  ['skills/a/SKILL.md', market('./'), {judges: 'claude', scanners: ''}],
  ['skills/a/SKILL.md', {...market('./'), '.claude-plugin/plugin.json': {name: 'desk'}}, {scanners: 'claude'}],
  [
    'skills/a/SKILL.md',
    {...market('./'), '.claude-plugin/plugin.json': {name: 'desk', skills: './skills'}},
    {scanners: ''}
  ]
])

tableLike('outside a plugin, an agent needs frontmatter and a command does not', placed, [
  ['agents/a.md', {type: 'agent', judges: '', unheard: 'claude', scanners: ''}],
  ['agents/a.md', {'agents/a.md': `\n${page}`}, {type: 'agent'}],
  ['agents/a.md', {'agents/a.md': 'Text.\n'}, undefined],
  ['commands/a.md', {'commands/a.md': 'Text.\n'}, {type: 'command'}],
  ['agents/a.agent.md', {judges: 'copilot', unheard: ''}]
])

table('instructions are not listed', (path) => listedPlaceOf(projectOf({[path]: page}), path)?.type, [
  ['CLAUDE.md', undefined],
  ['.claude/agents/a.md', 'agent']
])

function ofConfig(path, others, named) {
  const readers = configReadersOf(projectOf({[path]: hook('true'), ...others}, named), path)
  return {...sorted(readers), inPlugin: ids(readers.flatMap(({host, inPlugin}) => (inPlugin ? host : [])))}
}
const atRoot = {'.claude-plugin/plugin.json': {name: 'desk'}}
const none = {judges: '', warns: '', unheard: ''}
const moving = {'.vscode/settings.json': {'chat.hookFilesLocations': {'tools/hooks': true}}}

tableLike('the hosts that read a config', ofConfig, [
  ['.mcp.json', {judges: 'claude', warns: '', unheard: 'copilot vscode', inPlugin: ''}],
  ['web/.mcp.json', {'.vscode/mcp.json': {}}, {judges: 'claude', warns: 'vscode', unheard: 'copilot'}],
  ['.github/hooks/a.json', {judges: 'copilot', unheard: 'vscode'}],
  ['.github/plugin/plugin.json', {judges: 'copilot', inPlugin: 'copilot'}],
  ['.opencode/opencode.json', {'.kilo/a': ''}, {judges: 'opencode', warns: ''}],
  ['tools/hooks/a.json', moving, {judges: 'vscode'}],
  ['tools/other/a.json', moving, none]
])

tableLike('a plugin at the root is a project too, whose other hosts read the same servers', ofConfig, [
  ['.mcp.json', atRoot, {judges: 'claude', warns: '', inPlugin: 'claude'}],
  ['.mcp.json', {...atRoot, '.vscode/mcp.json': {}}, {judges: 'claude', warns: 'vscode', inPlugin: 'claude'}],
  ['desk/.mcp.json', {...plugin('claude'), '.vscode/mcp.json': {}}, {judges: 'claude', warns: ''}],
  ['.cursor/hooks.json', atRoot, {judges: 'cursor', inPlugin: ''}]
])

tableLike('the hooks file of a plugin', ofConfig, [
  ['desk/hooks/hooks.json', {judges: 'claude', inPlugin: 'claude'}],
  ['desk/hooks/hooks.json', {...plugin('claude'), ...plugin('codex')}, {judges: 'claude'}],
  ['hooks/hooks.json', {...market('./desk'), '.codex-plugin/plugin.json': {name: 'desk'}}, {judges: 'codex'}],
  ['desk/a.json', {...plugin('claude', {hooks: ['./a.json', './a.json']})}, {judges: 'claude'}],
  [
    'desk/a.json',
    {...plugin('claude', {hooks: './a.json'}), ...plugin('codex', {hooks: './a.json'})},
    {judges: 'claude codex'}
  ]
])

table(
  'the hosts in use for a folder, and what shows each',
  (files, folder) => [...hostsInUse(projectOf(files), folder).values()],
  [
    [{'CLAUDE.md': '', 'web/.claude/a': '', 'web/.codex/a': ''}, ['CLAUDE.md']],
    [{'CLAUDE.md': '', 'web/.claude/a': '', 'web/.codex/a': ''}, 'web/', ['CLAUDE.md', 'web/.codex/']],
    [{'CLAUDE.md': '', '.gitignore': 'CLAUDE.md\n'}, []],
    [{'.github/workflows/a.yml': ''}, []],
    [{'.agents/hooks.json': {guard: {PreToolUse: []}}}, ['.agents/hooks.json']],
    [{'.agents/hooks.json': hook('true')}, []],
    [{'.agents/mcp_config.json': {}}, ['.agents/mcp_config.json']]
  ]
)

table(
  'a view shows the named hosts, or those in use, or all that share skills',
  (files, named) => ids(hostsShown(projectOf(files, named))),
  [
    [withClaude, ['codex'], 'codex'],
    [withClaude, 'claude'],
    [{}, sharers]
  ]
)

table('the nearest owner has a path', (path) => ids(ownersOf(projectOf({}), path)), [
  ['.github/agents/a.md', 'copilot'],
  ['.github/prompts/a.md', 'vscode']
])

table('the folder that a file speaks for', (path) => folderServedBy(projectOf({}), path), [
  ['web/.agents/skills/a/SKILL.md', 'web/'],
  ['web/skills/a/SKILL.md', 'web/skills/a/']
])

const locked = {'skills-lock.json': {skills: {a: {source: 'them/skills'}}}}

table(
  'a lock file speaks only of the skills in the hidden folders of its project',
  (path) => isInstalled(projectOf({...locked, [path]: page}), path),
  [
    ...each(
      ['.agents/skills/a/SKILL.md', '.claude/skills/other/SKILL.md', '.sites/web/.claude/skills/a/SKILL.md'],
      true
    ),
    ...each(['skills/a/SKILL.md', 'web/.claude/skills/a/SKILL.md', '.notes/a/SKILL.md'], false)
  ]
)

table(
  'the folder in which a change can give files to other hosts',
  (path, how, named) => {
    const change = {path, before: how === 'added' ? undefined : 'a', after: 'b'}
    return reachOfPlace({change, project: projectOf({}, named)})?.under
  },
  [
    ['desk/.claude-plugin/plugin.json', 'edited', 'desk/'],
    ['gemini-extension.json', 'edited', ''],
    ['web/CLAUDE.md', 'added', 'web/'],
    ['web/CLAUDE.md', 'edited', undefined],
    ['web/CLAUDE.md', 'added', ['claude'], undefined],
    ['web/NOT-CLAUDE.md', 'added', undefined],
    ['a/SKILL.md', 'added', 'a/'],
    ['agents/package.json', 'added', 'agents/']
  ]
)

table('whether a rule asks the hosts, at all or about one aspect', (byHost, aspect) => asksHosts({byHost}, aspect), [
  [true, 'keys', true],
  [false, false],
  [[], false],
  [['keys'], true],
  [['syntax', 'keys'], 'keys', true],
  [['syntax'], 'keys', false]
])

const inAgents = '.agents/skills/a/SKILL.md'
const fromGitHub = skill('a', {fields: 'metadata: {github-tree-sha: abc}\n'})
const curated = {'.copilot/curate/manifest.lock.yml': 'plugins: [{files: [{path: .github/agents/a.md}]}]\n'}

table(
  "each installer's record shows what came from elsewhere, and what is the project's own",
  (path, others) => isInstalled(projectOf({[path]: page, ...others}), path),
  [
    [inAgents, {'agents.lock': '[skills.a]\nsource = "them/skills"\n'}, true],
    [inAgents, {'agents.lock': '[skills.a]\nsource = "path:skills/a"\n'}, false],
    [inAgents, {'agents.toml': '[[skills]]\nname = "a"\n'}, true],
    [inAgents, {'agents.toml': '[[skills]]\nname = "a"\nsource = "path:skills/a"\n'}, false],
    [inAgents, {'boost.json': {skills: ['a']}}, true],
    [inAgents, {'boost.json': {skills: ['a']}, '.ai/skills/a/SKILL.md': page}, false],
    [inAgents, {'boost.json': {skills: ['b']}, 'agents.toml': ''}, false],
    [inAgents, {...locked, [inAgents]: skill('renamed')}, true],
    ['.ai/skills/a/SKILL.md', {'.ai/skills/a/SKILL.md': fromGitHub}, false],
    [inAgents, {[inAgents]: fromGitHub}, true],
    ['.github/agents/a.md', curated, true],
    ['.github/agents/b.md', curated, false],
    [
      '.agents/skills/a/b.md',
      {[inAgents]: page, 'apm.lock.yaml': `deployments: [{value: ${inAgents}, content_hash: a}]\n`},
      true
    ]
  ]
)

table('the folder that a record of installs speaks of', folderRecordedBy, [
  ...['skills-lock.json', 'apm.lock.yaml', 'boost.json', '.copilot/curate/manifest.lock.yml'].map((name) => [
    `web/${name}`,
    'web/'
  ]),
  ['agents.lock', ''],
  ['my-boost.json', undefined]
])

const block = 'a <laravel-boost-guidelines> b </laravel-boost-guidelines> c'

table(
  'Laravel Boost owns only its own block',
  (text, word) => isInInstalledBlock({text}, text.search(`\\b${word}\\b`)),
  [
    [block, 'a', false],
    [block, 'b', true],
    [block, 'c', false],
    ['b </laravel-boost-guidelines>', 'b', false]
  ]
)

test.run()
