import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {commandsIn} from '../src/shell.js'

test('a script with CRLF gives the commands of one without, at their own places', () => {
  const script = 'input=$(cat)\njq -r \\\n  .path <<< "$input"\ncat <<END\nnot a command\nEND\nls |\n  sort\n'
  const saved = script.replaceAll('\n', '\r\n')
  for (const text of [script, saved])
    assert.equal(
      commandsIn(text).map(({words, places}) => [words.join(' '), text.slice(places[0].start, places[0].end)]),
      [
        ['cat', 'cat'],
        ['jq -r .path', 'jq'],
        ['cat', 'cat'],
        ['ls', 'ls'],
        ['sort', 'sort']
      ]
    )
})

test.run()
