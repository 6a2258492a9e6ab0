import path from 'node:path'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {node} from './support/run.js'
import {checkout, tree} from './support/trees.js'

function runSuites(source) {
  const suite = source === undefined ? {} : {'a.test.mjs': `import {test} from 'uvu'\n${source}\n`}
  const root = tree({...suite, 'node_modules/uvu': {link: path.join(checkout, 'node_modules/uvu')}})
  const folder = source === undefined ? tree() : path.join(root, 'a.test.mjs')
  const env = {SUITE_TIMEOUT_SECONDS: source?.includes('setInterval') ? '2' : '600'}
  return node(checkout, ['--import', 'tsx', 'scripts/test.ts', folder], {env}).status
}

const passing = "test('a', () => {})\n"
const red = {
  fails: "test('a', () => { throw new Error('no') })\ntest.run()",
  'does not load': `import 'gone'\n${passing}test.run()`,
  'is never run': passing,
  'has a test after its run': `${passing}test.run()\n${passing}`,
  'has no test': 'test.run()',
  'is left waiting': `${passing}test('b', () => new Promise(() => {}))\ntest.run()`,
  'never ends': "test('a', () => new Promise(() => setInterval(() => {}, 100)))\ntest.run()",
  'exits early': `${passing}test('b', () => process.exit(0))\ntest.run()`,
  'is not there': undefined
}

test('a passing suite is green', () => assert.is(runSuites(`${passing}test.run()`), 0))

for (const [fault, source] of Object.entries(red))
  test(`a suite that ${fault} is red`, () => assert.is(runSuites(source), 1))

test.run()
