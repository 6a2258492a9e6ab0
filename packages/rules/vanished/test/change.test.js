import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {check, commit, skillfence} from '../../../../test/support/run.js'
import {lines, read, tree, write} from '../../../../test/support/trees.js'

const changed = (notes, change) =>
  write(
    commit(
      tree({
        'CLAUDE.md': notes,
        'src/a.ts': lines(20),
        'bin/b.sh': 'b\n',
        'package.json': {scripts: {lint: 'a', test: 'b'}}
      })
    ),
    change
  )
const since = (root) => check(root, '--since', 'HEAD')

test('a path or a script that the change removed is an error, also inside a command', async () => {
  const notes =
    'See `src/a.ts`.\n\nRun `sh bin/b.sh --all`.\n\nRun `npm run lint`, `npm run test` and `npm run never`.\n'
  assert.equal(
    await since(changed(notes, {'src/a.ts': null, 'bin/b.sh': null, 'package.json': {scripts: {test: 'b'}}})),
    [
      'CLAUDE.md:1 V36 this change removed "src/a.ts": name what takes its place, or remove the mention',
      'CLAUDE.md:3 V36 this change removed "bin/b.sh": name what takes its place, or remove the mention',
      'CLAUDE.md:5 V36 "npm run lint" would fail, since this change removed "lint": name what takes its place, or remove the line'
    ]
  )
})

test('a fix follows a move that is beyond doubt', async () => {
  const root = changed('See `src/a.ts`.\n', {'src/a.ts': null, 'lib/a.ts': lines(20)})
  assert.equal(await since(root), ['CLAUDE.md:1 V36 this change moved "src/a.ts": write "lib/a.ts"'])
  await skillfence(root, ['fix', '--since', 'HEAD'])
  assert.is(read(root, 'CLAUDE.md'), 'See `lib/a.ts`.\n')
})

test('a fix does not follow a file that is only somewhat alike', async () => {
  const root = changed('See `src/a.ts`.\n', {'src/a.ts': null, 'lib/b.ts': lines(12) + 'Other.\n'.repeat(8)})
  await skillfence(root, ['fix', '--since', 'HEAD'])
  assert.is(read(root, 'CLAUDE.md'), 'See `src/a.ts`.\n')
  assert.match((await since(root))[0], /removed "src\/a\.ts": .*lib\/b\.ts/)
})

test('a mention that the change wrote, or a path that never was, is left alone', async () => {
  const root = changed('See `src/never.ts`.\n', {
    'src/a.ts': null,
    'CLAUDE.md': 'See `src/never.ts`.\n\nWe removed `src/a.ts`.\n'
  })
  assert.equal(await since(root), [])
})

test.run()
