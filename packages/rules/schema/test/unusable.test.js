import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {skillfence} from '../../../../test/support/run.js'
import {docs, tree} from '../../../../test/support/trees.js'

const schemas = {
  'is no object': [[], 'a.json is not a JSON or YAML object in this project'],
  'refers to a file that is gone': [{$ref: 'gone.json'}, 'gone.json is not a JSON or YAML object in this project'],
  'refers to the network': [{$ref: 'https://example.com/a.json'}, "can't resolve reference https://example.com/a.json"],
  'refers to a part that it lacks': [{$ref: '#/$defs/gone'}, "can't resolve reference #/$defs/gone"],
  'is invalid': [{type: 'word'}, 'schema is invalid']
}
for (const [fault, [schema, reason]] of Object.entries(schemas))
  test(`a schema that ${fault} stops the run`, async () => {
    const root = tree({...docs({V33: {file: 'a.json'}}), 'a.json': JSON.stringify(schema), 'docs/a.md': 'Text.\n'})
    const {status, stderr} = await skillfence(root)
    assert.is(status, 2)
    assert.match(stderr, `the schema a.json cannot be used: ${reason}`)
    assert.match(stderr, 'correct it, and keep what it refers to in the project')
  })

test.run()
