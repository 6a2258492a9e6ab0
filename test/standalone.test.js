import {rules} from '@skillfence/remark-preset-lint/built-in'
import {remark} from 'remark'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {casesOf} from './support/cases.js'
import {read, tree} from './support/trees.js'

const pluginOf = async (name) => (await import(`skillfence/rules/${name}`)).default

/** The first breaking case of a rule whose first finding is on Markdown, with its kinds written as globs. */
function caseFor({id, name}) {
  for (const root of casesOf(name).filter((root) => root.endsWith('-breaks'))) {
    const [, file, message] = /^(\S+\.md)(?::\d+)? V\d+ (?:warning: )?(.*)/.exec(read(root, 'expected.txt')) ?? []
    const {kinds, namespaces, hosts} = JSON.parse(
      read(root, 'rules.config.json').replace('"kind": "skill"', '"kind": "**/SKILL.md"')
    )
    // A rule that is alone has no config that could name hosts.
    if (file && !hosts) return {root, file, message, options: {...Object.values(kinds)[0].rules[id], namespaces}}
  }
}

const hasMarkdownCase = caseFor

test('every rule is exported as a plugin', async () => {
  for (const {name} of rules) assert.type(await pluginOf(name), 'function')
  assert.ok(rules.filter(hasMarkdownCase).length > 25)
})

for (const {id, name} of rules.filter(hasMarkdownCase)) {
  test(`${id} works alone under remark`, async () => {
    const {root, file, message, options} = caseFor({id, name})
    const result = await remark()
      .use(await pluginOf(name), options)
      .process({cwd: root, path: file, value: read(root, file)})
    const found = result.messages.find(({reason}) => reason === message)
    assert.equal([found?.source, found?.ruleId, found?.fatal], ['remark-lint', id, false])
  })
}

test('V22 works alone on a manifest that is handed to remark', async () => {
  const {messages} = await remark()
    .use(await pluginOf('manifests'))
    .process({cwd: tree(), path: '.claude-plugin/plugin.json', value: '{}'})
  assert.equal(
    messages.map(({reason}) => reason),
    ['"name" is missing: add it']
  )
})

test('it takes the severities of remark-lint, and gives exact places without a path', async () => {
  const mentions = await pluginOf('mentions')
  const options = {forbidden: [{text: 'TODO'}]}
  const run = async (setting) => (await remark().use(mentions, setting).process('# A\n\nA TODO here.\n')).messages
  const [{fatal, place}] = await run(['error', options])
  assert.equal([fatal, place.start.line, place.start.column, place.end.column], [true, 3, 3, 7])
  assert.is((await run({...options, severity: 'error'}))[0].fatal, true)
  assert.equal(await run(['off', options]), [])
})

test('a wrong option is refused by name', async () => {
  const size = await pluginOf('size')
  assert.throws(() => remark().use(size, {maxLine: 3}).freeze(), /V5: unknown key "maxLine"/)
})

test.run()
