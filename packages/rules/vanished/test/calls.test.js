import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {check, commit, skillfence} from '../../../../test/support/run.js'
import {lines, read, skill, tree, write} from '../../../../test/support/trees.js'

const named = (name) => skill(name, {description: 'Sorts a queue.', body: lines(60)})
const renamed = (folder) => ({[`${folder}mail`]: null, [`${folder}post/SKILL.md`]: named('post')})
const since = (root) => check(root, '--since', 'HEAD')

test('a renamed skill is followed to its callers, and no path or longer name is taken for a call', async () => {
  const others = 'See docs/mail, /mail/inbox, /mail.html, /mail-room and https://seeds.example/mail.\n'
  const before = {'.claude/skills/mail/SKILL.md': named('mail'), 'CLAUDE.md': `Use \`/mail\`, or /mail.\n\n${others}`}
  const root = write(commit(tree(before)), renamed('.claude/skills/'))
  const line = 'CLAUDE.md:1 V36 this change renamed "/mail": write "/post"'
  assert.equal(await since(root), [line, line])
  await skillfence(root, ['fix', '--since', 'HEAD'])
  assert.is(read(root, 'CLAUDE.md'), `Use \`/post\`, or /post.\n\n${others}`)
})

test("a plugin's skill keeps its prefix, and follows a new name of the plugin too", async () => {
  const before = {
    'desk/.claude-plugin/plugin.json': {name: 'p'},
    'desk/skills/mail/SKILL.md': named('mail'),
    'desk/skills/plan/SKILL.md': skill('plan', {body: 'Use p:mail first.\n'})
  }
  const caller = 'desk/skills/plan/SKILL.md:6 V36 this change renamed "p:mail"'
  assert.equal(await since(write(commit(tree(before)), renamed('desk/skills/'))), [`${caller}: write "p:post"`])
  const newName = {'desk/.claude-plugin/plugin.json': {name: 'q'}}
  assert.equal(await since(write(commit(tree(before)), newName)), [`${caller}: write "q:mail"`])
})

test('a removed command goes by its folder too, and a name that another file still has is no loss', async () => {
  const before = {
    '.claude/commands/seed/sow.md': 'Sow.\n',
    '.claude/commands/mail.md': 'Sort.\n',
    'CLAUDE.md': 'Run /seed:sow and /mail.\n'
  }
  const root = write(commit(tree(before)), {'.claude/commands': null, '.claude/skills/mail/SKILL.md': named('mail')})
  assert.equal(await since(root), [
    'CLAUDE.md:1 V36 this change removed "/seed:sow": name what takes its place, or remove the mention'
  ])
})

test('a short skill is surely the same one when only its name has changed', async () => {
  const short = (name, body) => ({
    [`.claude/skills/${name}/SKILL.md`]: skill(name, {description: 'Sorts a queue.', body})
  })
  const adviceAfter = async (body) => {
    const root = commit(tree({...short('mail', 'Sort it.\n'), 'CLAUDE.md': 'Use /mail.\n'}))
    return (await since(write(root, {'.claude/skills/mail': null, ...short('post', body)})))[0].split(': ')[1]
  }
  assert.is(await adviceAfter('Sort it.\n'), 'write "/post"')
  assert.is(await adviceAfter('Send it.\n'), 'did you mean "/post"?')
})

test('with two names to choose from, it asks and does not fix', async () => {
  const before = {'.claude/skills/mail/SKILL.md': named('mail'), 'CLAUDE.md': 'Use /mail.\n'}
  const after = {'.claude/skills/mail': null, '.claude/skills/parcel/SKILL.md': named('post')}
  const root = write(commit(tree(before)), after)
  assert.ok((await since(root)).includes('CLAUDE.md:1 V36 this change renamed "/mail": did you mean "/post"?'))
})

test.run()
