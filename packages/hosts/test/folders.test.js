// A fact about a host lives in that host's folder. This looks for its names in the texts and patterns of all other source.
import fs from 'node:fs'
import path from 'node:path'
import {parse} from '@babel/parser'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {git} from '../../../test/support/run.js'
import {checkout, read} from '../../../test/support/trees.js'
import {allHosts} from '../src/all.ts'

/** These hold what several hosts share, what users' stored configs rely on, and the paths of other tools. */
const fixedLists = [
  'packages/hosts/src/conventions.ts',
  'packages/hosts/src/other-hosts.ts',
  'packages/config/src/shipped/stored.ts',
  'packages/project/src/roots.ts',
  'packages/model/src/discover/generators.ts'
]

/** The keys that a shape or any other fact lists, at any depth. */
function keysIn(facts, seen = new Set()) {
  if (typeof facts !== 'object' || facts === null || seen.has(facts)) return []
  seen.add(facts)
  const own = [
    facts.keys && !Array.isArray(facts.keys) && typeof facts.keys === 'object' ? Object.keys(facts.keys) : [],
    facts.knows ?? []
  ]
  return [...own.flat(), ...Object.values(facts).flatMap((inner) => keysIn(inner, seen))]
}

/** A key of one plain word, such as "name" or "command", is also English, and so cannot be looked for. */
const isCompound = (key) => /^[a-z]+(?:[A-Z]|_[a-z])\w*$/.test(key)

function namesOf(host) {
  return [
    ...Object.keys(host.variables ?? {}).filter((name) => /^[A-Z_]+$/.test(name)),
    ...host.owns,
    ...(host.plugin?.marks ?? []).filter((mark) => /\./.test(mark)),
    ...keysIn(host).filter(isCompound)
  ].map((name) => name.replace(/\/$/, ''))
}

function textsIn(node) {
  if (node.type === 'StringLiteral') return [node.value]
  if (node.type === 'TemplateElement') return [node.value.cooked ?? '']
  if (node.type === 'RegExpLiteral') return [node.pattern.replaceAll('\\.', '.')]
  return Object.values(node)
    .flat()
    .flatMap((child) => (child?.type && child.loc ? textsIn(child) : []))
}

const names = new Set(allHosts.flatMap(namesOf))

const programOf = (source) =>
  parse(source, {sourceType: 'module', plugins: ['typescript'], attachComment: false}).program

/** Whole names only, so that `.pi` is not found in `.pipe`. A name may have several steps, as `agents/openai.yaml` does. */
function namesIn(source) {
  // GitHub's workflows lie in a folder that a host uses too.
  const paths = textsIn(programOf(source)).flatMap(
    (text) => text.replaceAll('.github/workflows', '').match(/[\w./-]+/g) ?? []
  )
  const stepsOf = (path) => path.split('/').flatMap((step, index, all) => [step, `${step}/${all[index + 1]}`])
  return [...new Set(paths.flatMap(stepsOf))].filter((word) => names.has(word))
}

const folders = allHosts.map(({id}) => `packages/hosts/${id}/`)
const sources = git(checkout, 'ls-files', 'packages/*.ts', 'editors/*.ts')
  .split('\n')
  .filter((file) => file && !file.includes('/cases/') && fs.existsSync(path.join(checkout, file)))
  .filter((file) => !folders.some((folder) => file.startsWith(folder)))

test('a variable, a manifest, a folder and a key of a host are each seen', () => {
  assert.equal(
    namesIn("const a = [`$CLAUDE_PLUGIN_ROOT/${b}`, 'gemini-extension.json', /\\.codex\\//, 'disableAllHooks']"),
    ['CLAUDE_PLUGIN_ROOT', 'gemini-extension.json', '.codex', 'disableAllHooks']
  )
  assert.equal(namesIn("const a = '!**/agents/openai.yaml'"), ['agents/openai.yaml'])
})

test("no source outside the hosts' folders names a host's variable, manifest, folder or key", () => {
  const checked = sources.filter((file) => !fixedLists.includes(file))
  assert.ok(checked.length > 300)
  assert.equal(
    checked.flatMap((file) => namesIn(read(checkout, file)).map((name) => `${file}: ${name}`)),
    []
  )
})

test("only the list of hosts imports from a host's folder", () => {
  const importsOf = (file) =>
    programOf(read(checkout, file)).body.flatMap(({source}) =>
      source ? path.posix.join(file, '..', source.value) : []
    )
  const importers = sources.filter((file) =>
    importsOf(file).some((one) => folders.some((folder) => one.startsWith(folder)))
  )
  assert.equal(importers, ['packages/hosts/src/all.ts'])
})

test.run()
