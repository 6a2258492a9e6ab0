import path from 'node:path'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {cli} from './support/run.js'
import {checkout, config, docs, filesIn, lines, read, tree, write} from './support/trees.js'

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]))
const contract = docs({V5: {maxLines: 1}, V10: {}})

test('it goes red when a rule is dropped from a contract', () => {
  const {'rules.config.json': tasks, ...cases} = filesIn(path.join(checkout, 'fixtures/contracts/tasks'))
  const root = tree({...config(tasks), ...under('fixtures', cases)})
  assert.is(cli(root, ['test']).status, 0)
  write(root, config({extends: ['skillfence:tasks'], kinds: {task: {rules: {V16: false}}}}))
  const {status, stdout} = cli(root, ['test'])
  assert.is(status, 1)
  assert.match(stdout, 'FAIL fixtures/illegal-placeholder\n  - .agents/tasks/retry.md:10 V16 unknown placeholder')
})

test('a new case fails until --update writes its expectations', () => {
  const root = tree({...contract, 'fixtures/long/docs/a.md': lines(2), 'fixtures/fine/docs/a.md': lines(1)})
  assert.match(cli(root, ['test']).stdout, '0 passed, 2 failed')
  assert.is(cli(root, ['test', '--update']).status, 0)
  assert.match(read(root, 'fixtures/long/expected.txt'), 'docs/a.md:1 V5 2 lines')
  assert.is(cli(root, ['test']).status, 0)
})

test('a rule that no case makes fire is reported, and fails on request', () => {
  const root = tree({
    ...contract,
    'fixtures/long/docs/a.md': lines(2),
    'fixtures/long/expected.txt': 'docs/a.md:1 V5\r\n'
  })
  assert.equal(cli(root, ['test']), {status: 0, stdout: 'no case makes doc V10 fire\n1 passed, 0 failed\n', stderr: ''})
  assert.is(cli(root, ['test', '--require-coverage']).status, 1)
})

test('a short expectation must still have the right line, rule and severity', () => {
  for (const expected of [
    'docs/a.md',
    'docs/a.md:1 V',
    'docs/a.md:2 V5',
    'docs/a.md:1 V5 warning',
    'docs/a.md:1 V5 3 lines',
    ''
  ]) {
    const root = tree({...contract, 'fixtures/long/docs/a.md': lines(2), 'fixtures/long/expected.txt': expected})
    assert.is(cli(root, ['test']).status, 1, expected)
  }
})

test('no cases, or a broken config, exits 2', () => {
  assert.is(cli(tree(contract), ['test']).status, 2)
  assert.match(
    cli(tree({...docs({V99: {}}), 'fixtures/a/expected.txt': ''}), ['test']).stderr,
    'in the case fixtures/a:\nconfig doc: unknown rule'
  )
})

test.run()
