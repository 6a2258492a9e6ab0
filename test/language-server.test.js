import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {servers, startEditor} from '../scripts/language-client.ts'
import {cli} from './support/run.js'
import {action, config, draft, framework, home, installed, shipped, tree, write} from './support/trees.js'

const root = tree({...framework, ...installed(), [`${home}/references/terms.md`]: '# Terms\n'})
const withTest = `${action}\n## Test\n`
const codes = (diagnostics) => diagnostics.map(({code}) => code)
let editor

test.before(async () => {
  editor = await startEditor(servers.remark, root)
})
test.after(() => editor.close())

test('an unsaved buffer gets exact ranges, and a quick fix', async () => {
  const [found, ...others] = await editor.type(draft, `${action}2. 😀 See [it](../references/Terms.md).\n`)
  assert.equal([found.code, found.severity, others], ['V10', 1, []])
  assert.equal(found.range, {start: {line: 9, character: 15}, end: {line: 9, character: 37}})
  assert.equal(await editor.quickFixes(draft, found), ['../references/terms.md'])
  assert.equal(await editor.type(draft, action), [])
})

test('a file that was never saved is checked', async () => {
  assert.equal(codes(await editor.type(`${home}/actions/New.md`, action)), ['V8'])
})

test('cross-file rules see the disk as it is now', async () => {
  const router = `${home}/SKILL.md`
  assert.equal(await editor.type(router, framework[router]), [])
  write(root, {[`${home}/actions/02-send.md`]: action})
  assert.equal(codes(await editor.type(router, framework[router])), ['V6'])
})

test('the baseline is honoured as soon as it is written', async () => {
  write(root, {[draft]: withTest})
  assert.equal(codes(await editor.type(draft, withTest)), ['V3'])
  cli(root, ['baseline', 'init'])
  assert.equal(await editor.type(draft, `\n${withTest}`), [])
  write(root, {baseline: null})
  assert.equal(codes(await editor.type(draft, withTest)), ['V3'])
})

test('a broken config is a diagnostic, and its repair needs no restart', async () => {
  write(root, config({extends: 'skillfence:framework', kinds: {action: {rules: {V99: {}}}}}))
  for (const text of [withTest, action])
    assert.match((await editor.type(draft, text))[0].message, 'config action: unknown rule "V99"')
  write(root, shipped('recommended'))
  assert.equal(await editor.type(draft, withTest), [])
})

test.run()
