import path from 'node:path'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {pinned} from '../../../test/support/pinned.js'
import {check, skillfence} from '../../../test/support/run.js'
import {config, read, tree} from '../../../test/support/trees.js'

const types = {count: 'integer', size: 'number', open: 'boolean', flag: 'flag', tags: 'list', meta: 'map'}
const fields = {
  ...Object.fromEntries(Object.entries(types).map(([key, type]) => [key, {type}])),
  tone: {enum: ['calm', 'loud']},
  owner: {}
}
const rules = {
  V1: {required: ['name', 'title', ...Object.keys(fields)], fields},
  V2: {maxChars: 200},
  V3: {required: ['Output'], order: ['Process', 'Output']},
  V4: {},
  V7: {},
  V17: [
    {tier: 'wide', section: 'Commands', rows: ['Test', 'Lint'], columns: ['Task', 'Command', 'Notes']},
    {tier: 'named', section: 'Ports', rows: ['Web'], columns: ['Port']},
    {tier: 'plain', section: 'Limits', rows: ['Size']}
  ]
}

test('a new skill has what each of its rules asks for, and so passes them', async () => {
  const root = tree(config({kinds: {skill: {match: ['skills/*/SKILL.md'], rules}}}))
  const {status, stderr} = await skillfence(root, ['new', 'skill', 'skills/mail', '--description', 'Sorts mail.'])
  assert.is(status, 0, stderr)
  pinned(path.join(import.meta.dirname, 'expected/skill.txt'), read(root, 'skills/mail/SKILL.md'))
  assert.equal(await check(root), [])
})

test.run()
