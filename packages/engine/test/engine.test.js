import path from 'node:path'
import {defineRule} from '@skillfence/core'
import {createEngine} from '@skillfence/engine'
import {lineOf} from '@skillfence/reporters'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {cli, commit, engine, git, lint, places, remarkLines} from '../../../test/support/run.js'
import {config, docs, installed, shipped, skill, tree, write} from '../../../test/support/trees.js'

const dead = '[a](gone.md)\n'

test('the engine knows only the rules that it is given, whatever their ids', async () => {
  const check = ({report}) => report({problem: 'is here', advice: 'move it', about: 'here'})
  const rules = [defineRule({id: 'here', name: 'here', description: 'A.', reads: 'path', check})]
  const own = createEngine({...engine, rules, hosts: []})
  const files = {'docs/a.md': dead}
  const {findings} = await own.checkPaths([], {cwd: tree({...docs({here: {}}), ...files})})
  assert.equal(findings.map(lineOf), ['docs/a.md:1 here is here: move it'])
  assert.throws(() => own.open(tree({...docs({V10: {}}), ...files})), /unknown rule "V10"/)
})

test('a long run gives way to the event loop now and then, also when it shows no progress', async () => {
  const turnsSeen = new Set()
  let turn = 0
  const check = () => {
    turnsSeen.add(turn)
    setImmediate(() => turn++)
  }
  const rules = [defineRule({id: 'turns', name: 'turns', description: 'A.', reads: 'path', check})]
  const files = Object.fromEntries(Array.from({length: 1200}, (_, index) => [`docs/${index}.md`, '']))
  await createEngine({...engine, rules, hosts: []}).checkPaths([], {cwd: tree({...docs({turns: {}}), ...files})})
  assert.is(turnsSeen.size, 3)
})

test("a rule's name works in a config and in a comment", () => {
  const found = lint({...docs({links: {}}), 'docs/a.md': dead, 'docs/b.md': `<!--lint disable links-->\n\n${dead}`})
  assert.equal(places(found), ['docs/a.md:1 V10'])
})

test('fields are read in every data language', () => {
  const files = {
    'a.toml': '# A\nname = 1\n',
    'a.jsonc': '{ // A\n"name": 1,}',
    'a.yaml': '# A\nname: 1\n',
    'a.mdc': '---\nname: 1\n---\n'
  }
  const kinds = {data: {match: ['a.*'], rules: {V1: {fields: {name: {type: 'string'}}}}}}
  assert.equal(
    places(lint({...config({kinds}), ...files})),
    Object.keys(files)
      .sort()
      .map((name) => `${name}:2 V1`)
  )
})

test("a rule that can read none of its kind's files says so", () => {
  const root = tree({
    ...config({kinds: {script: {match: ['*.sh'], rules: {V1: {required: ['name']}}}}}),
    'a.sh': 'true\n'
  })
  assert.match(cli(root).stderr, /V1.*script|script.*V1/)
})

for (const [name, prepare, env] of [
  ['in a checkout', commit],
  ['with no git', (root) => root],
  ['with no git program', commit, {PATH: '/nowhere'}]
]) {
  test(`linked folders and dangling links are checked ${name}`, () => {
    const root = tree({
      '.gitignore': 'tmp/\n',
      'tmp/CLAUDE.md': dead,
      'shared/prompts/a.md': dead,
      '.claude/commands': {link: '../shared/prompts'},
      '.claude/skills/gone': {link: '../../nowhere'}
    })
    assert.equal(places(cli(prepare(root), [], {env}).stdout), [
      '.claude/commands/a.md:1 V10',
      '.claude/skills/gone V23'
    ])
  })
}

test('in a checkout, what git lists is the project', () => {
  const {'rules.config.json': inner} = docs({V10: {}})
  const root = commit(
    tree({'.gitignore': 'kept.md\nouter.md\n', 'in/rules.config.json': inner, 'in/docs/kept.md': dead})
  )
  git(root, 'add', '--force', 'in/docs/kept.md')
  write(root, {'.git/info/exclude': 'mine.md\n', 'in/docs/mine.md': dead, 'in/docs/outer.md': dead})
  assert.equal(places(cli(path.join(root, 'in')).stdout), ['docs/kept.md:1 V10'])
})

test('remark reports a nested project that holds no Markdown', () => {
  const inner = {kinds: {data: {match: ['a.json'], rules: {V1: {required: ['name']}}}}}
  const root = tree({
    ...installed(),
    ...shipped('recommended'),
    'skills/a/SKILL.md': skill('a'),
    'in/rules.config.json': inner,
    'in/a.json': {}
  })
  assert.match(remarkLines(root).stderr, 'in/a.json:1 V1')
})

test.run()
