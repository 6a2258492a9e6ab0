import fs from 'node:fs'
import path from 'node:path'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {check, commit, node, places, skillfence} from '../../../test/support/run.js'
import {checkout, config, filesIn, read, skill, tree, write} from '../../../test/support/trees.js'

const project = (more) =>
  commit(
    tree({
      'AGENTS.md': 'Be brief.\n',
      '.claude/skills/a/SKILL.md': skill('a', {body: '[a](gone.md)\n'}),
      '.codex/config.toml': '',
      ...more
    })
  )
const hostsIn = (root) => JSON.parse(read(root, 'rules.config.json')).hosts

/** Runs `init` as if its input were a terminal. */
function answer(root, ...answers) {
  const flags = ['--import', import.meta.resolve('tsx'), '--import', 'data:text/javascript,process.stdin.isTTY = true']
  return node(root, [...flags, path.join(checkout, 'packages/cli/src/bin.ts'), 'init'], {
    input: answers.map((line) => `${line}\n`).join('')
  })
}

test('init --yes names the hosts in play, adds nothing else, and ends with one next step', async () => {
  const root = project()
  const before = Object.keys(filesIn(root))
  const {stdout} = await skillfence(root, ['init', '--yes'])
  assert.equal(hostsIn(root), ['claude', 'codex'])
  assert.equal(
    Object.keys(filesIn(root)).filter((name) => !before.includes(name) && !name.startsWith('baseline/')),
    ['rules.config.json']
  )
  assert.match(stdout, /codex +Codex +from \.codex\/[\s\S]*\n1 error recorded.*\nNext: .*\n$/)
  const bare = tree({'AGENTS.md': 'Hi.\n'})
  await skillfence(bare, ['init', '--yes'])
  assert.is(hostsIn(bare), undefined)
})

test('init takes other hosts, and writes the glue, the hook and the workflow that are agreed to', async () => {
  const root = project({'package.json': {}, 'package-lock.json': {}})
  const {status, stdout} = answer(root, 'clade', 'claude, codex', 'y', 'y', 'n', '')
  assert.equal([status, hostsIn(root)], [0, ['claude', 'codex']])
  assert.match(stdout, 'did you mean "claude"?')
  assert.ok(fs.existsSync(path.join(root, '.agents/skills/a/SKILL.md')))
  assert.not.ok(fs.existsSync(path.join(root, '.codex/hooks.json')))
  assert.match(read(root, '.github/workflows/skillfence.yml'), /npm ci\n.*uses: \.\/node_modules\/skillfence/)
  assert.is((await skillfence(root)).status, 0)
})

test('init adds hosts to a config that lacks them, and offers only what can run with no package.json', () => {
  const root = project({'rules.config.json': '{\n  // Ours.\n  "extends": "skillfence:recommended"\n}\n'})
  const {stdout} = answer(root, 'codex', '', '')
  assert.match(read(root, 'rules.config.json'), /\/\/ Ours\.[\s\S]*"hosts": \[\s*"codex"/)
  assert.match(read(root, '.codex/hooks.json'), 'skillfence hook')
  assert.not.match(stdout, 'GitHub')
})

test('init writes nothing when it is refused or left', () => {
  const root = project()
  const before = filesIn(root)
  assert.equal([answer(root, '', 'n').status, answer(root).status, filesIn(root)], [2, 2, before])
})

test('baseline update counts only the errors that it did not record', async () => {
  const root = project()
  await skillfence(root, ['init', '--yes'])
  assert.not.match((await skillfence(root, ['baseline', 'update'])).stderr, 'Did not record')
  write(root, {'CLAUDE.md': '[a](gone.md)\n'})
  assert.match((await skillfence(root, ['baseline', 'update'])).stderr, 'Did not record 1 error')
})

test('each line of config that explain prints is valid, and changes that tier, even under an override', async () => {
  const override = {match: ['CLAUDE.md'], rules: {links: {anchors: false}}, why: 'anchors move'}
  for (const overrides of [[], [override]]) {
    const base = {extends: 'skillfence:recommended', overrides}
    const root = tree({...config(base), 'CLAUDE.md': '[a](gone.md)\n\n@lost.md\n'})
    const offered = (await skillfence(root, ['explain', 'CLAUDE.md'])).stdout.match(/(?<=^ {2}to \w+: ).*/gm)
    const outcomes = new Set()
    for (const line of offered) {
      const added = JSON.parse(`{${line}}`)
      write(root, config({...base, ...added, overrides: [...overrides, ...(added.overrides ?? [])]}))
      outcomes.add(places(await check(root)).join())
    }
    assert.equal([...outcomes].sort(), [
      'CLAUDE.md:1 V10 warning,CLAUDE.md:3 V10',
      'CLAUDE.md:1 V10,CLAUDE.md:3 V10',
      'CLAUDE.md:1 V10,CLAUDE.md:3 V10 warning'
    ])
  }
})

test.run()
