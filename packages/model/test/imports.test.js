// What an import changes: who reads a file, how often it is sent, and what a command in it reaches.

import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {changesBetween, loadInstructions, placeOfFile} from '../src/index.ts'
import {saidOf} from './said.js'
import {hostOf, projectOf, table} from './tables.js'

const loadedBy = (id, files) => loadInstructions(projectOf(files), hostOf(id), {folder: ''})
const imported = {'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': '# Notes\n'}

test('a host answers for AGENTS.md once its own file imports it', () => {
  const answering = (files) =>
    placeOfFile(projectOf(files), 'AGENTS.md').readers.flatMap(({host, judges}) => (judges ? host.id : []))
  assert.ok(answering(imported).includes('claude'))
  assert.not.ok(answering({...imported, 'CLAUDE.md': '# Ours\n'}).includes('claude'))
})

test('Copilot sends a file twice that it both finds and imports, and Claude Code once', () => {
  const timesOf = (id, files, path) => loadedBy(id, files).find((file) => file.path === path).times ?? 1
  assert.is(timesOf('copilot', imported, 'AGENTS.md'), 2)
  assert.is(timesOf('claude', {'CLAUDE.md': '@CLAUDE.local.md\n', 'CLAUDE.local.md': '# Mine\n'}, 'CLAUDE.local.md'), 1)
})

test('an import that leads back up is said to be a circle', () => {
  const files = loadedBy('claude', {'CLAUDE.md': '@a.md\n', 'a.md': '@CLAUDE.md\n'})
  assert.equal(
    files.flatMap(({why}) => why ?? []),
    ['it is imported in a circle, and is loaded already']
  )
})

test("an edit to a script is a grant where a command runs it, whatever the host calls its commands' folder", () => {
  const withScript = (text) =>
    projectOf({'.opencode/command/log.md': '---\ndescription: Logs.\n---\n\n!`sh log.sh`\n', 'log.sh': text})
  const changes = changesBetween(withScript('date\n'), withScript('env\n'), {changed: ['log.sh']})
  assert.equal(
    changes.map(({type, name, differences}) => [type, name, differences.some(({grants}) => grants)]),
    [['command', 'log', true]]
  )
})

const importers = {claude: 'CLAUDE.md', gemini: 'GEMINI.md', copilot: '.github/copilot-instructions.md'}
const present = {'here.md': '', '.github/here.md': '', 'docs/a.md': ''}

table(
  'the imports that lead nowhere, for Claude Code, Gemini CLI and Copilot',
  (text) =>
    Object.entries(importers).map(([host, path]) =>
      saidOf(host, path, text, present)
        .map(({on}) => on)
        .join(' ')
    ),
  [
    ['---\nnote: a @front.md\n---\n\n`a @span.md `\n\n```\n@block.md\n```\n\n  <!-- a @comment.md -->\n', ['', '', '']],
    ['<p> @html.md </p>\n', ['html.md', 'html.md', 'html.md']],
    ['@~/own.md @/etc/a.md @here.md#part @docs/\n', ['', '', '']],
    ['@gone.md#part\n', ['gone.md#part', 'gone.md#part', 'gone.md#part']],
    ['@gone.json @./gone\n', ['gone.json ./gone', 'gone.json ./gone', 'gone.json ./gone']],
    ['@docs/gone.ts\n', ['docs/gone.ts', 'docs/gone.ts', '']],
    ['@lee.chen @gone.ts @docs/gone.v2 @docs/gone\n', ['', '', '']],
    ['See @here.md?! Then @gone.md).\n', ['gone.md', 'here.md?! gone.md', 'gone.md']]
  ]
)

test('Gemini CLI takes the punctuation after an import for part of the path', () => {
  const [{problem, advice}] = saidOf('gemini', 'GEMINI.md', 'See @here.md?\n', present)
  assert.is(problem, 'the punctuation in "here.md?" is read as part of the path')
  assert.is(advice, 'put a space after the path, or end the line with it')
})

test.run()
