// Whose files are whose: samples, installed files, and the places in which a host looks.

import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {skill} from '../../../test/support/trees.js'
import * as model from '../src/index.ts'
import {each, projectOf, table} from './tables.js'

table('a retired skill', (folder) => model.isArchived(`${folder}/a/SKILL.md`), [
  ...each(['archive', 'a/Archived', '_deprecated', '.retired', 'legacy', 'disabled', 'attic/b'], true),
  ...each(['skills', 'unarchived', 'legacy-code'], false)
])

table('a folder of samples', model.holdsSamples, [
  ...each(
    ['template/', 'a/templates/', 'example/', 'samples/b/', 'sample/', 'assets/', '__fixtures__/', 'testdata/'],
    true
  ),
  ...each(['skills/templates/', 'plugins/examples/', 'counterexamples/', 'assets-web/'], false)
])

const bare = projectOf({})
const locked = projectOf({
  'skills-lock.json': {skills: {mail: {}, post: {}}},
  '.agents/skills/mail/SKILL.md': skill('mail'),
  'skills/mail/SKILL.md': skill('mail'),
  '.agents/skills/renamed/SKILL.md': skill('post'),
  '.agents/skills/own/SKILL.md': skill('own'),
  '.apm/agents/ours.md': skill('ours'),
  '.claude/agents/ours.md': skill('ours'),
  'apm.lock.yaml': [
    'dependencies: [{deployed_file_hashes: {.claude/agents/theirs.md: "sha256:01", .claude/agents/: "02"}}]',
    'deployments:',
    '  - {value: .claude/agents/ours.md, content_hash: "03"}',
    '  - {kind: project-relative, value: .claude/agents/plain.md, content_hash: "04"}',
    '  - {kind: uri, value: .claude/agents/away.md, content_hash: "05"}'
  ].join('\n')
})

table("somebody else's file", (path) => model.isInstalled(locked, path), [
  ...each(['.agents/skills/mail/a.py', '.agents/skills/renamed/SKILL.md', '.claude/agents/theirs.md'], true),
  ...each(['skills/mail/SKILL.md', '.agents/skills/own/SKILL.md', '.claude/agents/ours.md', 'README.md'], false)
])

test("apm's lock gives a hash for each file that it wrote in the project", () =>
  assert.equal(
    [...model.deployedBy(locked, '').values()].flat().map(({path, hash}) => `${path} ${hash}`),
    ['.claude/agents/theirs.md 01', '.claude/agents/ours.md 03', '.claude/agents/plain.md 04']
  ))

table(
  'the folder that a file speaks for',
  (path) => [model.folderInstructedBy(bare, path), model.folderServedBy(bare, path)],
  [
    ['web/.claude/CLAUDE.md', ['web/', 'web/']],
    ['web/MY-CLAUDE.md', ['web/', 'web/']],
    ['.claude/a/.agents/skills/b/c.md', ['.claude/a/.agents/skills/b/', '.claude/a/']],
    ['web/my.claude/a.md', ['web/my.claude/', 'web/my.claude/']]
  ]
)

/** A host with only what the globs are made from. */
const moon = {
  owns: ['.moon/'],
  instructions: {names: ['MOON.md', '.moon/MOON.md', 'MOON.md.txt', 'AGENTS.md']},
  variables: {MOON_PLUGIN_ROOT: 'plugin', MOON_PROJECT_DIR: 'project'},
  skill: {folders: ['.moon/skills/']},
  command: {folders: ['.moon/commands/']},
  rules: [{folder: '.moon/rules/'}],
  configs: [{path: '.moon/**.toml'}, {path: 'mcp.json'}, {path: '.moon/plugin.json', manifest: {}}],
  plugin: {files: [{path: 'mcp.json'}, {path: 'hooks/hooks.json'}]}
}

const {configGlobs, entryNames, hostPlaces, pluginVariables} = model
const globsOf = {configGlobs, entryNames, hostPlaces, pluginVariables}

table('where a host looks', (name, ...more) => globsOf[name]([moon, {owns: []}], ...more), [
  ['configGlobs', true, ['**/.moon/plugin.json']],
  [
    'configGlobs',
    false,
    ['**/.moon/**/*.toml', '**/mcp.json', 'hooks/*.json', '<plugin>/hooks/*.json', '<host:plugin>/hooks/*.json']
  ],
  ['entryNames', ['SKILL.md', 'AGENTS.md', 'MOON.md']],
  ['pluginVariables', {MOON_PLUGIN_ROOT: 'plugin'}],
  [
    'hostPlaces',
    [...moon.instructions.names, '.moon/skills/**', '.moon/commands/**', '.moon/rules/**', '.moon/**/*.toml']
  ]
])

const coded = projectOf({
  'p/.claude-plugin/plugin.json': {name: 'p'},
  'q/.codex-plugin/plugin.json': {name: 'q'},
  'r/.claude-plugin/marketplace.json': {name: 'r', owner: {name: 'R'}, plugins: []}
})

table('the hosts that run a file as code', (path) => model.codeReadersOf(coded, path).map(({host}) => host.id), [
  ['p/bin/a', ['claude']],
  ['web/.opencode/plugins/a.js', ['opencode']],
  ...each(['bin/a', 'p/lib/bin/a', 'q/bin/a', 'r/bin/a', '.clinerules/hooks/helper'], [])
])

test('each host in use is shown by its outermost sign that git does not ignore', () => {
  const files = {'CLAUDE.md': '', 'web/CLAUDE.md': '', 'web/GEMINI.md': '', 'QWEN.md': '', '.gitignore': 'QWEN.md\n'}
  const project = projectOf(files)
  assert.equal(
    ['', 'web/'].map((folder) => [...model.hostsInUse(project, folder).values()]),
    [['CLAUDE.md'], ['CLAUDE.md', 'web/GEMINI.md']]
  )
})

test.run()
