// Which folders are plugins, whose they are, and what a host holds against a manifest.

import {test} from 'uvu'
import {skill} from '../../../test/support/trees.js'
import {
  configReadersOf,
  enablesPlugins,
  isOnlyMarketplace,
  isShippedAsInstructions,
  itemsOfConfig,
  pluginAt,
  readerByName
} from '../src/index.ts'
import {saidOf} from './said.js'
import {each, projectOf, table, tableLike} from './tables.js'

const [manifest, market] = ['.claude-plugin/plugin.json', '.claude-plugin/marketplace.json']
const listing = (...sources) => ({
  name: 'office',
  owner: {name: 'Us'},
  plugins: sources.map((source, index) => ({name: `p${index}`, source}))
})
const ids = (hosts) => hosts.map(({id}) => id).join(' ')

table(
  'the owners of a plugin, and all who can install it',
  (root, files) => {
    const plugin = pluginAt(projectOf({[`${root}README.md`]: '', ...files}), root)
    return plugin && [ids(plugin.owners), ids(plugin.installers)]
  },
  [
    ['', {[manifest]: {}}, ['claude', 'claude codex copilot']],
    ['', {'.cursor-plugin/plugin.json': {}}, ['cursor', 'cursor']],
    ['', {'.github/workflows/a.yml': ''}, undefined],
    ['', {'plugin.json': {title: "Some other program's"}}, undefined],
    ['desk/', {[market]: listing('./desk')}, ['claude', 'claude codex copilot']],
    ['desk/', {[market]: listing('./desk'), '.cursor-plugin/plugin.json': {}}, ['claude', 'claude codex copilot']],
    ['desk/', {[market]: listing('./desk'), 'desk/.cursor-plugin/plugin.json': {}}, ['cursor', 'cursor']],
    ['plugins/desk/', {[market]: listing()}, ['claude', 'claude codex copilot']],
    ['plugins/desk/', {[manifest]: {}}, undefined],
    ['src/plugins/desk/', {[market]: listing()}, undefined]
  ]
)

table(
  'whether a folder only lists plugins',
  (files) => {
    const project = projectOf(files)
    return isOnlyMarketplace(project, pluginAt(project, ''))
  },
  [
    [{[market]: listing('./desk')}, true],
    [{[market]: listing('./desk'), [manifest]: {}}, false],
    ...each([{[market]: listing('.')}, {[market]: '{"plugins": [{"source"  :  "./"}]}'}], false)
  ]
)

table(
  'the instructions that an extension of Gemini CLI ships',
  (path, files) => isShippedAsInstructions(projectOf(files), path),
  [
    ['GEMINI.md', {'gemini-extension.json': {}}, true],
    ['b.md', {'gemini-extension.json': {contextFileName: ['a.md', 'b.md']}}, true],
    ['GEMINI.md', {'gemini-extension.json': {contextFileName: 'a.md'}}, false],
    ['GEMINI.md', {[manifest]: {}}, false],
    ['GEMINI.md', {}, false]
  ]
)

const files = {
  'desk/.claude-plugin/plugin.json': {name: 'desk'},
  'desk/more/a/SKILL.md': '',
  'desk/hooks/a.js': '',
  'outside/a.md': ''
}
const ofManifest = (content, path = manifest) => saidOf('claude', `desk/${path}`, content, files)
const refuses = {so: 'Claude Code refuses this plugin', severity: 'error'}

tableLike('the paths in a manifest', (skills) => ofManifest({name: 'desk', skills}), [
  ...each(['./more', 'https://example.com/a', 'git+ssh://example.com/a', '//example.com/a', './*'], []),
  ['more', [{id: 'bare-path', advice: 'write "./more"', ...refuses}]],
  ['./../outside', [{id: 'path-leaves', ...refuses}]],
  ...each(['./gone', './a:b', './gone//a'], [{severity: 'error', so: 'Claude Code skips this part'}])
])

tableLike('what a manifest must have', ofManifest, [
  [{}, [{id: 'missing-key', about: 'required name', ...refuses}]],
  [{name: ['desk']}, [{about: 'type name'}]],
  ['{/* A comment. */}', [{about: 'syntax'}]],
  [{}, 'hooks/hooks.json', [{about: 'required hooks'}]],
  [{modules: ['a.js']}, 'hooks/hooks.json', []],
  [{modules: ['gone.js']}, 'hooks/hooks.json', [{about: 'path gone.js'}]]
])

table(
  'a fault costs the whole plugin only if the host refuses it',
  (content) => {
    const project = projectOf({[manifest]: content})
    return itemsOfConfig(project, configReadersOf(project, manifest)[0], manifest).status.state
  },
  [
    [{name: 'desk', skills: './gone'}, 'whole'],
    [{name: 'desk', skills: '../outside'}, 'dropped'],
    [{}, 'dropped']
  ]
)

table(
  'whether a project turns on a plugin',
  (enabledPlugins) => enablesPlugins(projectOf({'.claude/settings.json': {enabledPlugins}})),
  [
    [{'a@office': false, 'b@office': true}, true],
    [{'a@office': false}, false]
  ]
)

const serving = {[manifest]: {name: 'desk'}, '.mcp.json': {mcpServers: {mail: {command: 'serve'}}}}
const prefixed = 'write "mcp__plugin_desk_mail__send"'

tableLike(
  "the tools of a plugin's own server carry the plugin's name in its lists of tools too",
  (path, fields) =>
    saidOf('claude', path, skill('a', {fields: `${fields}\n`}), serving).filter(({id}) => id === 'unprefixed-server'),
  [
    [
      'skills/a/SKILL.md',
      'allowed-tools: Read, mcp__mail__send',
      [
        {
          advice: prefixed,
          about: 'tool mcp__mail__send',
          on: 'mcp__mail__send',
          offers: 'mcp__plugin_desk_mail__send',
          so: 'Claude Code ignores it'
        }
      ]
    ],
    [
      'agents/a.md',
      'tools: mcp__mail__send, mcp__mail__read',
      [{advice: `${prefixed}, and likewise for the other tools of the plugin`}]
    ],
    ['skills/a/SKILL.md', 'allowed-tools: mcp__other__send', []],
    ['skills/a/SKILL.md', 'model: mcp__mail__send', []],
    ['.claude/skills/a/SKILL.md', 'allowed-tools: mcp__mail__send', []]
  ]
)

tableLike(
  'a manifest that is known by its name alone describes the folder above a dot folder or hooks/',
  (path) => {
    const project = projectOf({[path]: {}})
    return readerByName(project, project.file(path))
  },
  [
    [
      'desk/.meta/plugin.json',
      {
        base: 'desk/',
        inPlugin: true,
        judges: true,
        facts: {manifest: {required: ['name']}, broken: {effect: 'dropped'}}
      }
    ],
    ['desk/hooks/hooks.json', {base: 'desk/', facts: {manifest: {required: ['hooks']}}}],
    ...['a.b/', 'git-hooks/', 'hooks-old/'].map((base) => [
      `${base}other.json`,
      {base, facts: {manifest: {required: undefined}}}
    ])
  ]
)

tableLike('a key that is there and empty is missing, and a fault is told once', ofManifest, [
  [{name: ''}, [{about: 'required name'}]],
  [
    {name: 'desk', skills: './../../a'},
    [{problem: '"./../../a" leaves the folder that gets installed', advice: 'move the target inside it'}]
  ],
  [{name: 'desk', version: 1, skills: './gone'}, [{about: 'type version'}, {about: 'path ./gone'}]],
  [{name: 'office', owner: 'Us', plugins: []}, market, [{about: 'type owner'}]]
])

test.run()
