import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {check, commit, lint, skillfence} from '../../../../test/support/run.js'
import {docs, lines, read, tree, write} from '../../../../test/support/trees.js'

const forms = docs({V10: {forms: ['markdown', 'include']}})
const changed = (files, change) => write(commit(tree({...forms, ...files})), change)
const since = (root) => check(root, '--since', 'HEAD')

test('a fix follows a target that moved, in each syntax', async () => {
  const files = {'docs/a.md': '[a](old.md#top)\n\n@./old.md\n', 'docs/old.md': lines(20)}
  const root = changed(files, {'docs/old.md': null, 'docs/sub/new.md': lines(20)})
  assert.equal(await since(root), [
    'docs/a.md:1 V10 "old.md#top" does not exist: it is now at docs/sub/new.md, so write "sub/new.md#top"',
    'docs/a.md:3 V10 "./old.md" does not exist: it is now at docs/sub/new.md, so write "./sub/new.md"'
  ])
  await skillfence(root, ['fix', '--since', 'HEAD'])
  assert.is(read(root, 'docs/a.md'), '[a](sub/new.md#top)\n\n@./sub/new.md\n')
})

test('a fix follows a page that moved away from its target', async () => {
  const page = `[a](index.md)\n\n@./index.md\n\n${lines(20)}`
  const root = changed({'docs/a.md': page, 'docs/index.md': 'Text.\n'}, {'docs/a.md': null, 'docs/sub/a.md': page})
  await skillfence(root, ['fix', '--since', 'HEAD'])
  assert.is(read(root, 'docs/sub/a.md'), `[a](../index.md)\n\n@../index.md\n\n${lines(20)}`)
})

test('a target that is gone, or never was, gets no guess from git', async () => {
  const files = {'docs/a.md': '[a](old.md)\n', 'docs/old.md': lines(20)}
  const root = changed(files, {'docs/old.md': null, 'docs/a.md': '[a](old.md)\n[b](never.md)\n'})
  assert.equal(await since(root), [
    'docs/a.md:1 V10 "old.md" does not exist: create the file, or correct the path',
    'docs/a.md:2 V10 "never.md" does not exist: create the file, or correct the path'
  ])
})

test('a move that is in doubt, or that an import cannot spell, is named and left', async () => {
  const page = '[a](old.md)\n\n@./other.md\n'
  const other = lines(20).replaceAll('line', 'something else')
  const root = changed(
    {'docs/a.md': page, 'docs/old.md': lines(40), 'docs/other.md': other},
    {
      'docs/old.md': null,
      'docs/new.md': `${lines(28)}${'- more\n'.repeat(12)}`,
      'docs/other.md': null,
      'docs/two words.md': other
    }
  )
  assert.equal(await since(root), [
    'docs/a.md:1 V10 "old.md" does not exist: if docs/new.md takes its place, name that, or else remove this',
    'docs/a.md:3 V10 "./other.md" does not exist: it is now at docs/two words.md, which an import cannot hold, so give it a plainer name'
  ])
  await skillfence(root, ['fix', '--since', 'HEAD'])
  assert.is(read(root, 'docs/a.md'), page)
})

test('a link to what git ignores is not judged, since a build may write it', () => {
  assert.equal(lint({...forms, '.gitignore': 'built/\n', 'docs/a.md': '[a](../built/a.md)\n[b](gone.md)\n'}), [
    'docs/a.md:2 V10 "gone.md" does not exist: create the file, or correct the path'
  ])
})

test.run()
