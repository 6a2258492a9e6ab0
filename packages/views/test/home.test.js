import fs from 'node:fs'
import {resolve} from 'node:path'
import {allHosts} from '@skillfence/hosts'
import {inventoryOf} from '@skillfence/model'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {engine, openTree, skillfence} from '../../../test/support/run.js'
import {skill, tree} from '../../../test/support/trees.js'
import {withUser} from '../src/index.ts'

const unmoved = Object.fromEntries(allHosts.flatMap(({home}) => (home?.movedBy ? [[home.movedBy.variable, '']] : [])))

/** `mine` gives the user's files from the project's path. */
async function run(line, mine, files = {}) {
  const root = fs.realpathSync(tree({'AGENTS.md': '# Notes\n', ...files}))
  return skillfence(root, [...line.split(' '), '--user'], {...unmoved, HOME: tree(mine(root))})
}

test("every host has a user's files", () => {
  assert.equal(
    allHosts.filter(({home}) => !home).map(({id}) => id),
    []
  )
})

for (const [host, folder] of [
  ['cursor', '.cursor/skills'],
  ['cursor', '.codex/skills'],
  ['vscode', '.claude/skills'],
  ['windsurf', '.codeium/windsurf/skills'],
  ['kiro', '.kiro/skills'],
  ['antigravity', '.gemini/config/skills'],
  ['cline', '.cline/skills'],
  ['qwen', '.qwen/skills'],
  ['kilo', '.config/kilo/skills'],
  ['pi', '.pi/agent/skills']
])
  test(`${host} reads ~/${folder}`, async () => {
    const {stdout} = await run(`why mail --host ${host}`, () => ({[`${folder}/mail/SKILL.md`]: skill('mail')}))
    assert.match(stdout, `loads ~/${folder}/mail/SKILL.md.`)
  })

test("a server that `claude mcp add` wrote for this project wins over the project's, and another project's is unseen", async () => {
  const servers = (...names) => ({mcpServers: Object.fromEntries(names.map((name) => [name, {command: name}]))})
  const mine = (root) => ({
    '.claude.json': {...servers('db'), projects: {[root]: servers('db'), '/elsewhere': servers('theirs')}}
  })
  const {stdout} = await run('why db --host claude', mine, {'.mcp.json': servers('db')})
  assert.match(stdout, 'loads ~/.claude.json.')
  assert.match(
    stdout.replace(/\s+/g, ' '),
    'drops the one in .mcp.json, since ~/.claude.json has the same name, and wins'
  )
  assert.is((await run('why theirs --host claude', mine)).status, 2)
})

test("Cline has a user's servers and agents, and no server from the same path in a project", async () => {
  const servers = {'.cline/data/settings/cline_mcp_settings.json': {mcpServers: {db: {command: 'db'}}}}
  const mine = () => ({...servers, '.cline/agents/clerk.yml': skill('clerk')})
  assert.match((await run('why db --host cline', mine)).stdout, 'loads ~/.cline/data/settings/cline_mcp_settings.json')
  assert.match((await run('why clerk --host cline', mine)).stdout, 'loads ~/.cline/agents/clerk.yml')
  assert.is((await run('why db --host cline', () => ({}), servers)).status, 2)
})

test('Copilot has the approvals that were saved for this project', async () => {
  const approve = (name) => ({tool_approvals: [{kind: 'commands', commandIdentifiers: [name]}]})
  const path = '.copilot/permissions-config.json'
  const mine = (root) => ({[path]: {locations: {[root]: approve('make'), '/elsewhere': approve('terraform')}}})
  const {stdout} = await run(`why ~/${path} --host copilot`, mine)
  assert.match(stdout, '"make"')
  assert.not.match(stdout, 'terraform')
})

const filesOf = async (host, mine) =>
  JSON.parse((await run(`context --host ${host} --format json`, mine)).stdout).hosts[host].files

test("OpenCode falls back to Claude Code's personal instructions only when it has none of its own", async () => {
  const sent = async (files) =>
    (await filesOf('opencode', () => files)).filter(({when}) => when === 'start').map(({path}) => path)
  const claude = {'.claude/CLAUDE.md': 'Mine.\n'}
  assert.equal(await sent(claude), ['~/.claude/CLAUDE.md', 'AGENTS.md'])
  assert.equal(await sent({...claude, '.config/opencode/AGENTS.md': 'Own.\n'}), [
    '~/.config/opencode/AGENTS.md',
    'AGENTS.md'
  ])
})

test('Claude Code sends the first 200 lines of its notes on this project', async () => {
  const mine = (root) => ({
    [`.claude/projects/${root.replace(/[^A-Za-z\d]/g, '-')}/memory/MEMORY.md`]: 'note\n'.repeat(300),
    '.claude/projects/-elsewhere/memory/MEMORY.md': 'other\n'
  })
  const notes = (await filesOf('claude', mine)).filter(({path}) => path.endsWith('MEMORY.md'))
  assert.equal(
    notes.map(({bytes}) => bytes),
    [1000]
  )
})

test("VS Code's global approval counts in a user's settings, and not in a project's", async () => {
  const setting = {'chat.tools.global.autoApprove': true}
  const mine = () => ({'.config/Code/User/settings.json': setting})
  assert.match((await run('why chat.tools.global.autoApprove --host vscode', mine)).stdout, 'loads ~/.config/Code')
  const line = 'can run make --host vscode'
  assert.match((await run(line, mine)).stdout, /allows/i)
  assert.match((await run(line, () => ({}), {'.vscode/settings.json': setting})).stdout, /asks/i)
})

/** What one host takes, with these files in the home folder. `variables` name folders in it. */
function taken(id, mine, {files = {}, variables = {}} = {}) {
  const root = tree(files)
  const HOME = tree(typeof mine === 'function' ? mine(root) : mine)
  const env = {
    HOME,
    ...Object.fromEntries(Object.entries(variables).map(([name, path]) => [name, resolve(HOME, path)]))
  }
  const {project} = openTree(root, {config: 'skillfence:kinds/ignored', hosts: [id]})
  const host = project.hosts.all.find((one) => one.id === id)
  return withUser({hosts: engine.hosts, languages: engine.languages, env, root})(
    inventoryOf(project, host, {folder: ''})
  )
}
const told = ({items}) =>
  items.map(({type, name, path, state, why}) => `${type} ${name} in ${path}: ${state}${why ? `, since ${why}` : ''}`)
const db = {mcpServers: {db: {command: 'db'}}}

test("a variable moves a host's folder, and what lies beside it stays, moves too, moves inside or is not read", () => {
  const shared = (folder, name) => ({[`${folder}.agents/skills/${name}/SKILL.md`]: skill(name)})
  const mine = {
    ...shared('', 'left'),
    ...shared('new/', 'moved'),
    'new/.gemini/GEMINI.md': 'A\n',
    'new/AGENTS.md': 'A\n',
    'new/.claude.json': db,
    '.claude.json': {mcpServers: {left: {command: 'left'}}}
  }
  const after = (id, variable) => told(taken(id, mine, {variables: {[variable]: 'new'}}))
  assert.equal(after('codex', 'CODEX_HOME'), [
    'instructions ~/new/AGENTS.md in ~/new/AGENTS.md: whole',
    'skill left in ~/.agents/skills/left/SKILL.md: whole'
  ])
  assert.equal(after('gemini', 'GEMINI_CLI_HOME'), [
    'instructions ~/new/.gemini/GEMINI.md in ~/new/.gemini/GEMINI.md: whole',
    'skill moved in ~/new/.agents/skills/moved/SKILL.md: whole'
  ])
  assert.equal(after('claude', 'CLAUDE_CONFIG_DIR'), ['server db in ~/new/.claude.json: whole'])
  assert.equal(after('copilot', 'COPILOT_HOME'), [])
  const outside = tree({'CLAUDE.md': 'A\n'})
  assert.is(taken('claude', {}, {variables: {CLAUDE_CONFIG_DIR: outside}}).files[0].path, `${outside}/CLAUDE.md`)
})

test('imports and reasons name files as the user knows them, and only settings that run or allow something are taken', () => {
  const claude = taken('claude', {
    '.claude/CLAUDE.md': '@~/style.md\n',
    'style.md': 'A\n',
    '.claude/settings.json': {model: 'opus', moonGate: 1, apiKeyHelper: 'key'}
  })
  assert.equal(told(claude), [
    'instructions ~/.claude/CLAUDE.md in ~/.claude/CLAUDE.md: whole',
    'instructions ~/style.md in ~/style.md: whole',
    'setting apiKeyHelper in ~/.claude/settings.json: whole'
  ])
  assert.equal(
    claude.files.map(({via}) => via),
    [undefined, '~/.claude/CLAUDE.md']
  )
  assert.equal(told(taken('codex', {'.codex/AGENTS.md': 'A\n', '.codex/AGENTS.override.md': 'B\n'})), [
    'instructions ~/.codex/AGENTS.override.md in ~/.codex/AGENTS.override.md: whole',
    'instructions ~/.codex/AGENTS.md in ~/.codex/AGENTS.md: dropped, since ~/.codex/AGENTS.override.md hides it'
  ])
})

test("a user's config that does not parse stops the host, and a host that the project stops takes nothing of the user's", () => {
  const broken = {'.codex/config.toml': 'model = \n'}
  assert.is(taken('codex', broken).fatal.path, '~/.codex/config.toml')
  assert.equal(taken('codex', {'.codex/AGENTS.md': 'A\n'}, {files: broken}).files, [])
})

test("a server for this project wins over the user's general one, and says so", () => {
  assert.equal(told(taken('claude', (root) => ({'.claude.json': {...db, projects: {[root]: db}}}))), [
    'server db in ~/.claude.json: whole',
    'server db in ~/.claude.json: dropped, since its entry for this project has the same name, and wins'
  ])
})

test('notes on this project are whole when they are short, and cut at a number of bytes when their lines are long', () => {
  const notesOf = (text) => {
    const {files, items} = taken('claude', (root) => ({
      [`.claude/projects/${root.replace(/[^A-Za-z\d]/g, '-')}/memory/MEMORY.md`]: text
    }))
    const [{when, cutFrom, text: sent}] = files
    return [when, sent.length, cutFrom, ...items.flatMap(({type, state, why, powers}) => [type, state, why, powers])]
  }
  assert.equal(notesOf('A\n'), ['start', 2, undefined, 'instructions', 'whole', undefined, []])
  assert.equal(notesOf('a'.repeat(30_000)), [
    'start',
    25000,
    30000,
    'instructions',
    'cut',
    'it takes only 200 lines, or 25,000 bytes',
    []
  ])
})

test('context says that personal files are left out only without --user', async () => {
  assert.match(
    (await run('context --host claude', () => ({}))).stdout,
    "\nTokens are estimates. Each host's own prompt is left out.\n"
  )
})

test.run()
