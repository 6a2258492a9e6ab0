import {allHosts} from '@skillfence/hosts'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {openTree} from '../../../test/support/run.js'
import {skill, tree} from '../../../test/support/trees.js'
import {configReadersOf, generatorOf, inventoryOf, placeOfFile} from '../src/index.ts'

const page = skill('mail')
const hooks = {hooks: {Stop: [{hooks: [{type: 'command', command: 'true'}]}]}}
const servers = {mcpServers: {docs: {command: 'serve'}}}
const parts = (root) => ({
  [`${root}skills/mail/SKILL.md`]: page,
  [`${root}agents/clerk.md`]: skill('clerk'),
  [`${root}commands/go.md`]: 'Go.\n',
  [`${root}hooks/hooks.json`]: hooks,
  [`${root}.mcp.json`]: servers
})

const layouts = {
  'a project': {
    'CLAUDE.md': '@AGENTS.md\n',
    'AGENTS.md': 'Text.\n',
    'api/AGENTS.md': 'Text.\n',
    'GEMINI.md': '@./api/gone/AGENTS.md\n',
    '.agents/skills/mail/SKILL.md': page,
    '.claude/skills/mail': {link: '../../.agents/skills/mail'},
    '.agents/skills/post/SKILL.md': skill('post'),
    '.agents/skills/post/part/SKILL.md': skill('part'),
    '.agents/skills/post/skills/own/SKILL.md': skill('own'),
    '.agents/skills/post/agents/clerk.md': skill('clerk'),
    '.claude/skills/archive/old/SKILL.md': skill('old'),
    '.claude/skills/notes.md': 'Text.\n',
    '.claude/skills/notes.txt': page,
    '.claude/agents/README.md': 'Text.\n',
    '.claude/commands/deep/go.md': 'Go.\n',
    '.gemini/agents/_draft.md': page,
    '.gemini/commands/deep/go.toml': 'prompt = "Go."\n',
    '.github/hooks/a.json': {version: 1, hooks: {}},
    '.github/hooks/deep/a.json': {version: 1, hooks: {}},
    'tests/fixtures/.claude/skills/mail/SKILL.md': page,
    'docs/_draft.agent.md': page
  },
  'loose files': {
    ...parts(''),
    'archive/skills/old/SKILL.md': skill('old'),
    'src/agents/notes.md': 'Text.\n\n---\n',
    'lib/agents/clerk.md': skill('clerk'),
    'lib/agents/package.json': {},
    'flat/hooks/hooks.json': {version: 1, hooks: {}},
    'other/hooks/settings.json': hooks,
    'other/plugin.json': {title: 'No plugin'}
  },
  'a marketplace': {
    '.claude-plugin/marketplace.json': {name: 'office', plugins: [{name: 'bare', source: './plugins/bare'}]},
    '.mcp.json': servers,
    ...parts('plugins/bare/'),
    'others/bare/agents/clerk.md': skill('clerk')
  },
  'a marketplace that is its own plugin': {
    '.claude-plugin/marketplace.json': {name: 'office', plugins: [{name: 'office', source: './'}]},
    '.github/copilot-instructions.md': 'Text.\n',
    ...parts('')
  },
  'a plugin for three hosts': {
    'desk/.claude-plugin/plugin.json': {name: 'desk', skills: ['./', './more'], agents: ['./staff/chief.md']},
    'desk/.codex-plugin/plugin.json': {name: 'desk', hooks: './hooks/codex.json', mcpServers: './.mcp.json'},
    'desk/.cursor-plugin/plugin.json': {name: 'desk', hooks: './hooks/cursor.json', mcpServers: servers.mcpServers},
    ...parts('desk/'),
    'desk/hooks/codex.json': hooks,
    'desk/hooks/cursor.json': {version: 1, hooks: {stop: [{command: 'true'}]}},
    'desk/more/post/SKILL.md': skill('post'),
    'desk/staff/chief.md': skill('chief'),
    'desk/agents/coder.agent.md': skill('coder'),
    'desk/skills/examples/a/SKILL.md': skill('a'),
    'desk/plugins/inner/agents/clerk.md': skill('clerk')
  },
  'a plugin that is one skill': {'desk/.claude-plugin/plugin.json': {name: 'desk'}, 'desk/SKILL.md': page},
  'a skill by itself': {
    'desk/SKILL.md': page,
    'desk/part/SKILL.md': skill('part'),
    'desk/skills/a/SKILL.md': skill('a')
  },
  'a collection': {'desk/mail/SKILL.md': page, 'desk/agents/clerk.md': skill('clerk')},
  "Copilot's plugin": {
    'desk/plugin.json': {name: 'desk'},
    'desk/hooks.json': {version: 1, hooks: {}},
    ...parts('desk/')
  },
  "Copilot's plugin with its manifest in a folder": {
    'desk/.github/plugin/plugin.json': {name: 'desk'},
    ...parts('desk/')
  },
  "Gemini's extension": {
    'desk/gemini-extension.json': {name: 'desk', version: '1.0.0', ...servers},
    'desk/commands/deep/go.toml': 'prompt = "Go."\n',
    'desk/policies/a.toml': '[[rule]]\ntoolName = "a"\ndecision = "deny"\npriority = 1\n',
    ...parts('desk/')
  }
}

const projects = new Map()
function projectOf(title) {
  if (!projects.has(title)) projects.set(title, openTree(tree(layouts[title])).project)
  return projects.get(title)
}

/** What a file is, and the hosts whose objections to it are errors. */
function reading(title, file) {
  const place = placeOfFile(projectOf(title), file)
  const configs = configReadersOf(projectOf(title), file)
  const owners = (place?.readers ?? configs).flatMap(({host, judges}) => (judges ? host.id : []))
  if (place) return [place.isIdle ? 'idle' : place.type, ...owners].join(' ')
  return configs.length > 0 ? [configs[0].inPlugin ? 'part' : 'config', ...owners].join(' ') : 'nothing'
}

const reads = (title, expected) =>
  assert.equal(Object.fromEntries(Object.keys(expected).map((file) => [file, reading(title, file)])), expected)

/** The items of some types that a host takes, by name. */
function taken(title, id, types) {
  const isInstalled = Object.keys(layouts[title])[0].startsWith('desk/')
  const host = allHosts.find((one) => one.id === id)
  const {items} = inventoryOf(projectOf(title), host, {folder: isInstalled ? 'desk/' : '', isInstalled})
  return items.flatMap(({type, name, state}) => (types.includes(type) && state !== 'dropped' ? name : [])).sort()
}

test("a file in a host's own folder is that host's, as deep as the host looks", () =>
  reads('a project', {
    'CLAUDE.md': 'instructions claude',
    '.claude/commands/deep/go.md': 'command claude',
    '.claude/skills/archive/old/SKILL.md': 'skill claude',
    '.gemini/commands/deep/go.toml': 'config gemini',
    '.github/hooks/a.json': 'config copilot',
    '.github/hooks/deep/a.json': 'nothing',
    'docs/_draft.agent.md': 'agent copilot'
  }))

test('a draft, a fixture and a part of a skill are loaded by no host', () =>
  reads('a project', {
    '.gemini/agents/_draft.md': 'nothing',
    '.claude/skills/notes.txt': 'nothing',
    '.agents/skills/post/agents/clerk.md': 'nothing',
    '.agents/skills/post/part/SKILL.md': 'idle',
    'tests/fixtures/.claude/skills/mail/SKILL.md': 'idle'
  }))

test('a folder called agents or hooks is not enough to make a file one', () =>
  reads('loose files', {
    'src/agents/notes.md': 'nothing',
    'lib/agents/clerk.md': 'nothing',
    'flat/hooks/hooks.json': 'nothing',
    'other/hooks/settings.json': 'nothing',
    'other/plugin.json': 'nothing',
    'archive/skills/old/SKILL.md': 'idle',
    'hooks/hooks.json': 'part claude'
  }))

test('a plugin that a marketplace lists needs no manifest, and the marketplace is a plugin only if it lists itself', () => {
  reads('a marketplace', {
    'plugins/bare/agents/clerk.md': 'agent claude',
    'plugins/bare/.mcp.json': 'part claude',
    '.mcp.json': 'config claude'
  })
  reads('a marketplace that is its own plugin', {'.mcp.json': 'part claude', 'commands/go.md': 'command claude'})
})

test("in a plugin for several hosts, a file that a manifest names is that host's, and the usual one is the first host's", () =>
  reads('a plugin for three hosts', {
    'desk/.codex-plugin/plugin.json': 'part codex',
    'desk/hooks/hooks.json': 'part claude',
    'desk/hooks/codex.json': 'part codex',
    'desk/hooks/cursor.json': 'part cursor',
    'desk/.mcp.json': 'part claude codex',
    'desk/agents/coder.agent.md': 'agent copilot'
  }))

test('the usual parts belong to the host whose manifest it is, wherever that lies', () => {
  for (const title of ["Copilot's plugin", "Copilot's plugin with its manifest in a folder"])
    reads(title, {'desk/agents/clerk.md': 'agent copilot', 'desk/hooks/hooks.json': 'part copilot'})
  reads("Gemini's extension", {
    'desk/commands/deep/go.toml': 'part gemini',
    'desk/skills/mail/SKILL.md': 'skill gemini'
  })
})

test('each host finds skills as deep as it looks', () => {
  assert.equal(taken('a project', 'claude', ['skill']), ['mail'])
  assert.equal(taken('a project', 'gemini', ['skill']), ['mail', 'post'])
  assert.equal(taken('a project', 'codex', ['skill']), ['mail', 'own', 'part', 'post'])
})

test('an installed plugin gives the parts that its host takes, with those that its manifest names', () => {
  const title = 'a plugin for three hosts'
  assert.equal(taken(title, 'claude', ['agent']), ['chief', 'clerk', 'coder'])
  assert.equal(taken(title, 'codex', ['agent', 'command', 'server']), ['docs'])
  assert.equal(taken("Gemini's extension", 'gemini', ['command', 'server']), ['docs', 'go'])
  assert.equal(taken('a plugin that is one skill', 'claude', ['skill']), ['mail'])
})

test('a folder of skills, or one skill, can be installed with no manifest, and an agent cannot', () => {
  assert.equal(taken('a collection', 'claude', ['skill', 'agent']), ['mail'])
  assert.equal(taken('a skill by itself', 'claude', ['skill']), ['a', 'mail'])
})

const written = {
  'CLAUDE.md': 'Text.\n',
  'CLAUDE.local.md': 'Text.\n',
  'api/CLAUDE.md': 'Text.\n',
  '.claude/rules/a.md': 'Text.\n',
  '.claude/skills/mail/SKILL.md': page,
  '.claude/skills/own/SKILL.md': skill('own'),
  '.claude/agents/clerk.md': page,
  '.claude/commands/go.md': 'Go.\n',
  '.claude/settings.json': {},
  '.mcp.json': servers
}

function sourcesIn(files) {
  const {project} = openTree(tree({...written, ...files}))
  const names = [...new Set([...Object.keys(written), ...Object.keys(files)])]
  return names.flatMap((name) => {
    const found = generatorOf(project, name)
    return found ? `${name} < ${found.tool} ${found.source}` : []
  })
}

test('a file that rulesync writes is known by its namesake, or by being ignored', () => {
  const sources = [
    'rules/a.md',
    'skills/mail/SKILL.md',
    'subagents/clerk.md',
    'commands/go.md',
    'mcp.json',
    'hooks.json'
  ]
  const files = Object.fromEntries(sources.map((name) => [`.rulesync/${name}`, '']))
  const byName = [
    'CLAUDE.md < rulesync .rulesync/rules/',
    '.claude/rules/a.md < rulesync .rulesync/rules/a.md',
    '.claude/skills/mail/SKILL.md < rulesync .rulesync/skills/mail/SKILL.md',
    '.claude/agents/clerk.md < rulesync .rulesync/subagents/clerk.md',
    '.claude/commands/go.md < rulesync .rulesync/commands/go.md'
  ]
  assert.equal(sourcesIn(files), byName)
  assert.equal(
    sourcesIn({...files, '.gitignore': '.claude/\n.mcp.json\n'}).filter((line) => !byName.includes(line)),
    ['.claude/settings.json < rulesync .rulesync/hooks.json', '.mcp.json < rulesync .rulesync/mcp.json']
  )
})

test('a file that Ruler writes is known by its mark, which may name the source', () => {
  assert.equal(
    sourcesIn({
      '.ruler/AGENTS.md': '<!-- Generated by Ruler -->\n',
      '.ruler/ruler.toml': '',
      '.ruler/skills/mail/SKILL.md': page,
      '.ruler/agents/clerk.md': page,
      '.gitignore': '.mcp.json\n',
      'CLAUDE.md': '<!-- Generated by Ruler -->\n',
      'api/CLAUDE.md': '<!-- Generated by Ruler -->\n\n<!-- Source: .ruler/style.md -->\n',
      '.claude/rules/a.md': 'It writes <!-- Generated by Ruler --> at the top.\n'
    }),
    [
      'CLAUDE.md < Ruler .ruler/AGENTS.md',
      'api/CLAUDE.md < Ruler .ruler/style.md',
      '.claude/skills/mail/SKILL.md < Ruler .ruler/skills/mail/SKILL.md',
      '.claude/agents/clerk.md < Ruler .ruler/agents/clerk.md',
      '.mcp.json < Ruler .ruler/ruler.toml'
    ]
  )
})

test('a file that apm writes is known by its mark, its namesake or the lock', () => {
  const marked = {'CLAUDE.md': '<!-- Generated by APM CLI from .apm/ -->\n'}
  assert.equal(sourcesIn(marked), ['CLAUDE.md < apm .apm/'])
  assert.equal(
    sourcesIn({
      ...marked,
      '.apm/instructions/b.md': '',
      '.apm/skills/mail/SKILL.md': page,
      '.apm/agents/clerk.md': page,
      '.apm/prompts/go.md': '',
      'apm.lock.yaml': [
        'local_deployed_file_hashes: {.claude/rules/a.md: "sha256:00", .claude/settings.json: null}',
        'deployments: [{value: .claude/skills/own/SKILL.md, content_hash: "00"}]'
      ].join('\n')
    }),
    [
      'CLAUDE.md < apm .apm/instructions/',
      '.claude/rules/a.md < apm its package, which apm.yml names',
      '.claude/skills/mail/SKILL.md < apm .apm/skills/mail/SKILL.md',
      '.claude/skills/own/SKILL.md < apm its package, which apm.yml names',
      '.claude/agents/clerk.md < apm .apm/agents/clerk.md',
      '.claude/commands/go.md < apm .apm/prompts/go.md'
    ]
  )
})

test.run()
