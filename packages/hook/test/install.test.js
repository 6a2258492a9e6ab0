import {writeOrRefuse} from '@skillfence/project'
import fc from 'fast-check'
import {applyEdits, modify, parse} from 'jsonc-parser'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {holds} from '../../../test/support/properties.js'
import {read, tree, write} from '../../../test/support/trees.js'
import {planInstall, planUninstall} from '../src/install.ts'

const file = '.gemini/settings.json'
const own = {hooks: [{type: 'command', command: 'echo skillfence hook'}]}
const settings = fc
  .tuple(
    fc.record(
      {
        general: fc.constant({vimMode: true}),
        hooks: fc.record(
          {AfterTool: fc.subarray([own, {matcher: 'a', ...own}]), AfterAgent: fc.constant([own])},
          {requiredKeys: []}
        )
      },
      {requiredKeys: []}
    ),
    fc.constantFrom(0, 2, 4, '\t'),
    fc.constantFrom('', ' // Mine.\n', ' /* } */ '),
    fc.constantFrom(/\{/, /\[/, /(?=\}$)/),
    fc.constantFrom('', '\n'),
    fc.constantFrom('\n', '\r\n')
  )
  .map(([value, indent, comment, place, last, end]) =>
    (JSON.stringify(value, null, indent).replace(place, `$&${comment}`) + last).replaceAll('\n', end)
  )

const root = tree()
const apply = (plan) => writeOrRefuse(plan(root, ['gemini'], false).flatMap(({write}) => write ?? []))

test('install and then uninstall gives the same bytes', () => {
  holds(300, settings, (text) => {
    write(root, {[file]: text})
    apply(planInstall)
    assert.match(JSON.stringify(parse(read(root, file)).hooks.AfterTool), 'skillfence/hook')
    apply(planUninstall)
    assert.is(read(root, file), text)
  })
})

test('a handler that was added in between stays, even in the same group', () => {
  holds(100, settings, fc.boolean(), (text, isInside) => {
    write(root, {[file]: text})
    apply(planInstall)
    const installed = read(root, file)
    const group = parse(installed).hooks.AfterTool.findIndex((one) => JSON.stringify(one).includes('skillfence/hook'))
    const added = {type: 'command', command: 'echo added'}
    const edit = isInside
      ? [['hooks', 'AfterTool', group, 'hooks', -1], added]
      : [['hooks', 'AfterTool', -1], {hooks: [added]}]
    write(root, {[file]: applyEdits(installed, modify(installed, ...edit, {}))})
    apply(planUninstall)
    const errors = []
    const left = JSON.stringify(parse(read(root, file), errors))
    assert.equal([errors, left.includes('echo added'), left.includes('skillfence/hook')], [[], true, false])
  })
})

test.run()
