import fc from 'fast-check'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {holds} from '../../../test/support/properties.js'
import {opensTooManyContainers} from '../src/index.ts'
import {parseFallback} from '../src/parsers/fallback.ts'
import {parseNative} from '../src/parsers/native.ts'
import {parseSimpleYaml} from '../src/simple-yaml.ts'
import {parseAnyYaml} from '../src/yaml.ts'

test('the quick YAML reader agrees with the library wherever it answers', () => {
  const word = fc.oneof(
    fc.constantFrom(
      ...'a b name true True null NULL 01- 1.0. 1.0 < 1e 0x 2024-01 e5 : # " \' \\ , [ { & * ! | > % - ~ é \u00A0 \u2028 \t \r'.split(
        ' '
      ),
      ' ',
      ' ',
      'a #b'
    ),
    fc.string({unit: 'binary', maxLength: 1})
  )
  const entry = fc.tuple(
    fc.constantFrom('a', 'b-c', 'name', 'null', 'constructor'),
    fc.constantFrom(': ', ':  ', ':'),
    fc.constantFrom('', '', '"', "'"),
    fc.array(word, {maxLength: 4}),
    fc.constantFrom('\n', '\r\n')
  )
  let answered = 0
  holds(5000, fc.array(entry, {maxLength: 2}), (entries) => {
    const source = entries
      .map(([key, colon, quote, words, end]) => key + colon + quote + words.join('') + quote + end)
      .join('')
    const span = {start: 0, end: source.length}
    const quick = parseSimpleYaml(source, span)
    if (!quick) return
    answered++
    const {root} = parseAnyYaml(source, span)
    assert.equal([quick.root.value, quick.root.children], [root.value, root.children])
  })
  assert.ok(answered > 200)
})

test('a line of too many containers is spotted at any offset', () => {
  holds(200, fc.nat(800), fc.constantFrom('>', '> ', '- ', '1. '), (offset, marker) => {
    assert.ok(opensTooManyContainers(`${'a'.repeat(offset)}\n${marker.repeat(501)}a`))
    assert.not.ok(opensTooManyContainers(`${'a'.repeat(offset)}\n${marker.repeat(500)}a`))
  })
})

test('the parsers agree where satteri alone would not', () => {
  for (const text of [
    '+++\na = 1\n+++\n',
    '---\na: 1\n...\n\ntext\n',
    '---\r\na: 1\r\n---  \r\n# A\r\n',
    '\uFEFF---\n---\ntext',
    '---\na: 1\n'
  ]) {
    const outline = (parse) => parse(text).children.map(({type, value, position}) => ({type, value, position}))
    assert.equal(outline(parseNative), outline(parseFallback), text)
  }
})

test.run()
