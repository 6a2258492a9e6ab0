import path from 'node:path'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {TextDocument} from 'vscode-languageserver-textdocument'
import {startEditor} from '../../../scripts/language-client.ts'
import {check, skillfence} from '../../../test/support/run.js'
import {checkout, config, docs, shipped, skill, tree, write} from '../../../test/support/trees.js'

const server = ['--import', import.meta.resolve('tsx'), path.join(checkout, 'packages/cli/src/bin.ts'), 'lsp']
const mail = '.claude/skills/mail/SKILL.md'
const settings = '.claude/settings.json'
const root = tree({
  ...shipped('recommended'),
  [mail]: skill('mail'),
  'docs/plan.md': 'Hi.\n\n## Goal\n',
  'CLAUDE.md': '[a](old.md)\n'
})
const other = tree({...docs({V5: {maxLines: 1}}), 'docs/a.md': ''})
const withPlugin = tree({
  ...config({plugins: {own: './own.mjs'}, kinds: {doc: {match: ['*.md'], rules: {own: {}}}}}),
  'own.mjs':
    "import {defineRule} from 'skillfence/rule'\nexport default defineRule({description: 'A.', reads: 'text', check: ({report}) => report({problem: 'no', advice: 'yes', about: 'a'})})\n",
  'a.md': ''
})
const codes = (diagnostics) => diagnostics.map(({code}) => code)
let editor

test.before(async () => {
  await skillfence(root, ['baseline', 'init'])
  const workspaceFolders = [root, other, withPlugin].map((folder) => ({uri: `file://${folder}`, name: folder}))
  editor = await startEditor(server, root, {initialize: {workspaceFolders}})
})
test.after(() => editor.close())

/** Types a text in which ¦ marks the cursor, and asks about that place. */
async function askAt(method, file, marked) {
  const text = marked.replace('¦', '')
  await editor.type(file, text)
  const position = TextDocument.create('', '', 0, text).positionAt(marked.indexOf('¦'))
  return editor.ask(`textDocument/${method}`, file, {position})
}

/** The text after each action on the first diagnostic, by its title. */
async function actionsOn(file, text) {
  const [diagnostic] = await editor.type(file, text)
  const actions = await editor.ask('textDocument/codeAction', file, {
    range: diagnostic.range,
    context: {diagnostics: [diagnostic]}
  })
  const applied = ({edit}) =>
    TextDocument.applyEdits(TextDocument.create('', '', 0, text), edit.changes[editor.uriOf(file)])
  return Object.fromEntries(actions.map((action) => [action.title, applied(action)]))
}

test('unsaved text in any language gets the findings of the command, less the baseline', async () => {
  const texts = {
    'CLAUDE.md': '[a](old.md) [b](new.md)\n',
    [settings]: '{"hooks": {"Stopp": []}}',
    '.codex/config.toml': 'model = 1\n'
  }
  const told = []
  for (const [file, text] of Object.entries(texts))
    for (const {code, range, message, source, codeDescription} of await editor.type(file, text)) {
      told.push(`${file}:${range.start.line + 1} ${code} ${message}`)
      assert.equal([source, codeDescription.href.endsWith('.md')], ['skillfence', true])
    }
  const saved = await check(tree({...texts, 'CLAUDE.md': '[b](new.md)\n'}))
  assert.equal(told.sort(), saved)
  assert.is(saved.length, 3)
})

test('columns are right after an emoji, and with CRLF', async () => {
  const [{range}] = await editor.type('CLAUDE.md', '[a](old.md)\r\n\r\n😀 [b](new.md)\r\n')
  assert.equal(range, {start: {line: 2, character: 7}, end: {line: 2, character: 13}})
})

test('an edit, a creation and a deletion refresh the other open files', async () => {
  assert.equal(await editor.type('CLAUDE.md', '[a](old.md) [b](docs/plan.md#goal)\n'), [])
  const [afterEdit] = await Promise.all([editor.next('CLAUDE.md'), editor.type('docs/plan.md', '## Aim\n')])
  assert.equal(codes(afterEdit), ['V10'])
  await editor.type('docs/plan.md', 'Hi.\n\n## Goal\n')
  await editor.type('CLAUDE.md', '[a](old.md) [b](docs/new.md)\n')
  for (const [text, wanted] of [
    ['', []],
    [null, ['V10']]
  ]) {
    const next = editor.next('CLAUDE.md')
    write(root, {'docs/new.md': text})
    assert.equal(codes(await next), wanted)
  }
})

test('a fix keeps the quotes of JSON, and a comment silences a finding', async () => {
  assert.is((await actionsOn(settings, '{"hooks": {"Stopp": []}}'))['Write "Stop"'], '{"hooks": {"Stop": []}}')
  const actions = await actionsOn('CLAUDE.md', '[a](old.md)\n\n[b](docs/Plan.md) [c](Docs/plan.md)\n')
  assert.is(
    actions['Make all safe Skillfence fixes in this file'],
    '[a](old.md)\n\n[b](docs/plan.md) [c](docs/plan.md)\n'
  )
  assert.equal(await editor.type('CLAUDE.md', actions['Silence links here, with a comment']), [])
})

test('completion offers keys, values, events, tools, names and paths, and says who reads each', async () => {
  const agent = '.claude/agents/a.md'
  for (const [file, marked, label] of [
    [mail, skill('mail', {fields: 'argu¦\n'}), 'argument-hint'],
    [agent, skill('a', {fields: 'permissionMode: ¦\n'}), 'acceptEdits'],
    [agent, skill('a', {fields: 'tools: Read, Gr¦\n'}), 'Grep'],
    [agent, skill('a', {fields: 'skills: [¦]\n'}), 'mail'],
    [settings, '{"hooks": {"Pre¦"}}', 'PreToolUse'],
    [settings, '{"hooks": {"PreToolUse": [{"matcher": "¦"}]}}', 'Bash'],
    ['.codex/config.toml', 'sandbox_m¦\n', 'sandbox_mode'],
    ['CLAUDE.md', 'See @docs/¦\n', 'plan.md'],
    ['CLAUDE.md', '[a](docs/p¦)\n', 'plan.md']
  ]) {
    const offer = (await askAt('completion', file, marked)).find((item) => item.label === label)
    assert.ok(offer, marked)
    if (label !== 'plan.md') assert.match(offer.detail, /Claude Code|Codex/)
  }
})

test('hover tells of a key, a skill and an import', async () => {
  const hover = async (file, marked) => (await askAt('hover', file, marked)).contents.value
  assert.match(await hover(mail, skill('mail', {fields: 'argument¦-hint: a\n'})), 'Claude Code')
  assert.match(await hover(mail, skill('ma¦il', {description: 'Sorts.'})), /Claude Code[\s\S]*token/)
  assert.match(await hover('CLAUDE.md', '@docs/pl¦an.md\n'), /\d+ tokens/)
})

test('a link, an import and a named skill lead to their files', async () => {
  const goTo = async (file, marked) => askAt('definition', file, marked).then(({uri, range}) => [uri, range.start.line])
  assert.equal(await goTo('CLAUDE.md', '[a](docs/pl¦an.md#goal)\n'), [editor.uriOf('docs/plan.md'), 2])
  assert.equal(await goTo('CLAUDE.md', '@docs/pl¦an.md\n'), [editor.uriOf('docs/plan.md'), 0])
  assert.equal(await goTo('.claude/agents/a.md', skill('a', {fields: 'skills: [ma¦il]\n'})), [editor.uriOf(mail), 0])
})

test('each folder has its own config, and a broken one is one diagnostic', async () => {
  const [page, own] = ['docs/a.md', 'rules.config.json'].map((name) => path.join(other, name))
  assert.equal(codes(await editor.type(page, 'a\nb\n')), ['V5'])
  assert.is((await editor.type(own, '{')).length, 1)
  assert.is((await editor.type(page, 'a\n')).length, 1)
  await editor.type(own, JSON.stringify(docs({V5: {maxLines: 1}})['rules.config.json']))
  assert.equal(await editor.type(page, 'b\n'), [])
})

test('plugins run only in a workspace that is trusted', async () => {
  assert.equal(await editor.type(path.join(withPlugin, 'a.md'), 'Hi.\n'), [])
  const built = [path.join(checkout, 'dist/skillfence.cjs'), 'lsp']
  const trusting = await startEditor(built, withPlugin, {initialize: {initializationOptions: {trusted: true}}})
  assert.equal(codes(await trusting.type('a.md', 'Hi.\n').finally(trusting.close)), ['own'])
})

test.run()
