import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {check, commit} from '../../../../test/support/run.js'
import {skill, tree, write} from '../../../../test/support/trees.js'

const manifest = 'plugins/desk/.claude-plugin/plugin.json'
const mail = 'plugins/desk/skills/mail/SKILL.md'
const desk = {[manifest]: {name: 'desk', version: '1.0.0'}, [mail]: skill('mail')}
const edit = skill('mail', {body: 'Sort it.\n'})
const after = (files, change) => check(write(commit(tree(files)), change), '--since', 'HEAD')

test('a part that git ignores never ships', async () => {
  const root = commit(tree({...desk, '.gitignore': '.mcp.json\nmail/\n', 'plugins/desk/.mcp.json': {mcpServers: {}}}))
  assert.equal(await check(root), [
    `${manifest}:1 V22 warning: git ignores plugins/desk/.mcp.json, so it is in no installed copy of this plugin: narrow the pattern in .gitignore, or add the file with \`git add -f\``,
    `${manifest}:1 V22 warning: git ignores ${mail}, so it is in no installed copy of this plugin: narrow the pattern in .gitignore, or add the file with \`git add -f\``
  ])
})

test("at the root, an ignored file of servers is its author's own", async () => {
  const root = commit(
    tree({'.claude-plugin/plugin.json': {name: 'desk'}, '.gitignore': '.mcp.json\n', '.mcp.json': {}})
  )
  assert.equal(await check(root), [])
})

test('a plugin that changes must raise its version, but not for its readme', async () => {
  assert.equal(await after(desk, {[mail]: edit}), [
    `${manifest}:3 V22 warning: ${mail} has changed and the version has not, so Claude Code will not update installed copies: raise the version`
  ])
  assert.equal(await after(desk, {[mail]: edit, [manifest]: {name: 'desk', version: '1.0.1'}}), [])
  assert.equal(await after(desk, {'plugins/desk/README.md': 'Notes.\n', 'src/a.ts': ''}), [])
})

test('the version may stand in the marketplace, and a plugin at the root counts only its parts', async () => {
  const plugins = [{name: 'desk', source: './plugins/desk', version: '1.0.0'}]
  const listed = {
    ...desk,
    [manifest]: {name: 'desk'},
    '.claude-plugin/marketplace.json': {name: 'a', owner: {name: 'A'}, plugins}
  }
  assert.match(
    (await after(listed, {[mail]: edit})).join(),
    /^\.claude-plugin\/marketplace\.json:10 .*the version has not/
  )
  const atRoot = {'.claude-plugin/plugin.json': desk[manifest], 'skills/mail/SKILL.md': skill('mail')}
  assert.equal(await after(atRoot, {'src/a.ts': ''}), [])
  for (const part of [{'skills/mail/SKILL.md': edit}, {'hooks/a.sh': ''}])
    assert.is((await after(atRoot, part)).length, 1)
})

test.run()
