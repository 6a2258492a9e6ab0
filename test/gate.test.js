import fs from 'node:fs'
import path from 'node:path'
import {isError} from '@skillfence/core'
import fc from 'fast-check'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {holdsInTurn} from './support/properties.js'
import {cli, commit, engine, git, places, save} from './support/run.js'
import {config, docs, filesIn, lines, read, skill, tree, write} from './support/trees.js'

const since = (root, ...args) => cli(root, ['--since', 'HEAD', ...args])
const baseline = (root, ...args) => cli(root, ['baseline', ...args])
const against = ['--against', 'HEAD']
const dead = `${lines(10)}\n[a](gone.md)\n`
const linked = docs({V10: {}})

function recorded(files) {
  const root = tree(files)
  baseline(root, 'init')
  return commit(root)
}

test('--since reports what is new, in any file, through renames, and touches nothing', () => {
  const root = commit(tree({...linked, 'docs/old.md': dead, 'docs/a.md': '[b](b.md#b)\n', 'docs/b.md': '# B\n'}))
  fs.renameSync(path.join(root, 'docs/old.md'), path.join(root, 'docs/new.md'))
  assert.is(since(root).status, 0)
  const before = filesIn(write(root, {'docs/b.md': '# C\n'}))
  assert.equal(places(since(root).stdout), ['docs/a.md:1 V10'])
  assert.equal(filesIn(root), before)
})

test('a path or script that the change took away is an error, and fix follows a rename', () => {
  const text = 'See `src/db.ts`, `src/never.ts`, `out/a.js` and [db](src/db.ts). Run `npm run seed`.\n'
  const root = commit(
    tree({'AGENTS.md': text, 'src/db.ts': lines(9), 'out/a.js': 'a', 'package.json': {scripts: {seed: 'a'}}})
  )
  git(root, 'mv', 'src/db.ts', 'src/store.ts')
  write(root, {'package.json': {scripts: {}}, out: null, '.gitignore': 'out/\n'})
  const found = since(root)
    .stdout.split('\n')
    .filter((line) => line.includes('V36'))
  assert.equal(
    found.map((line) => /moved "src\/db.ts": write "src\/store.ts"|removed "seed"/.test(line)),
    [true, true]
  )
  cli(root, ['fix', '--since', 'HEAD'])
  assert.is(read(root, 'AGENTS.md'), text.replaceAll('src/db.ts', 'src/store.ts'))
})

test('a ref that cannot be read is exit 2, and never an option of git', () => {
  const root = commit(tree({...linked, 'docs/a.md': dead}))
  for (const ref of ['nowhere', '--output=made', '$(touch made)']) assert.is(cli(root, [`--since=${ref}`]).status, 2)
  assert.not.ok(fs.existsSync(path.join(root, 'made')))
  commit(write(root, {'docs/b.md': '# B\n'}))
  const shallow = tree()
  git(shallow, 'clone', '--quiet', '--depth=1', `file://${root}`, '.')
  const {status, stderr} = cli(shallow, ['--since', 'HEAD~1'])
  assert.equal([status, /fetch/.test(stderr)], [2, true])
})

test('prune keeps the entry of a renamed file, and update moves it', () => {
  const root = recorded({...linked, 'docs/old.md': dead})
  git(root, 'mv', 'docs/old.md', 'docs/new.md')
  assert.match(cli(root).stdout, 'baseline update')
  baseline(root, 'prune')
  assert.match(read(root, 'baseline/V10.json'), 'docs/old.md')
  baseline(root, 'update')
  assert.equal([cli(root).status, baseline(root, 'check', ...against).status], [0, 0])
})

test('update records a first limit for the old text, and never for new text', () => {
  const root = commit(tree({...linked, 'docs/a.md': lines(20)}))
  write(root, {...docs({V5: {maxLines: 10}}), 'docs/b.md': lines(30).toUpperCase()})
  baseline(root, 'update')
  assert.equal(places(cli(root).stdout), ['docs/b.md:1 V5'])
  assert.is(baseline(root, 'check', ...against).status, 0)
})

test('update resolves merge markers', () => {
  const root = recorded({...linked, 'docs/a.md': dead, 'docs/b.md': dead})
  const clean = read(root, 'baseline/V10.json')
  write(root, {'baseline/V10.json': clean.replace(/^.*docs\/a.*\n/m, '<<<<<<< ours\n$&=======\n>>>>>>> theirs\n')})
  assert.match(cli(root).stderr, 'baseline update')
  baseline(root, 'update')
  assert.is(read(root, 'baseline/V10.json'), clean)
})

test("a nested project's baseline may not grow", () => {
  const root = commit(
    tree({
      ...linked,
      'docs/a.md': '# A\n',
      'in/rules.config.json': linked['rules.config.json'],
      'in/docs/a.md': '# A\n'
    })
  )
  baseline(path.join(write(root, {'in/docs/a.md': dead}), 'in'), 'init')
  assert.equal([cli(root).status, baseline(root, 'check', ...against).status], [0, 1])
})

test('check lists what the change hid, and --strict fails on it', () => {
  const root = commit(tree({...linked, 'docs/a.md': dead}))
  write(root, {'docs/a.md': `<!--lint disable links-->\n\n${dead}`})
  const {status, stdout, stderr} = baseline(root, 'check', ...against)
  assert.equal([status, baseline(root, 'check', ...against, '--strict').status], [0, 1])
  assert.match(stdout + stderr, 'gone.md')
})

test('an entry whose finding has become a warning is not stale', () => {
  const root = recorded({...linked, 'docs/a.md': dead})
  assert.is(cli(write(root, docs({V10: {severity: 'warning'}}))).status, 0)
})

test('no history and no sequence of commands passes an error that the ref did not have', async () => {
  const name = fc.constantFrom('docs/a.md', 'docs/b.md', 'docs/c.md')
  const step = fc.tuple(
    fc.constantFrom('break', 'break', 'repair', 'move', 'copy', 'init', 'prune', 'update'),
    name,
    name
  )
  const verdicts = new Set()
  await holdsInTurn(40, fc.boolean(), fc.array(step, {maxLength: 7, size: 'max'}), async (hasBaseline, steps) => {
    const text = (word) => `${lines(12).replaceAll('line', word)}\n[a](${word}.md)\n`
    const root = tree({...linked, 'docs/keep.md': '# Keep\n', 'docs/a.md': text('first'), 'docs/b.md': text('second')})
    const options = {cwd: root}
    if (hasBaseline) save(await engine.baseline.init(options))
    commit(root)
    for (const [index, [act, from, to]] of steps.entries()) {
      const exists = fs.existsSync(path.join(root, from))
      if (['init', 'prune'].includes(act)) save(await engine.baseline[act](options))
      else if (act === 'update') save(await engine.baseline.update('HEAD', options))
      else if (exists && act === 'break') write(root, {[from]: `${read(root, from)}\n[a](new${index}.md)\n`})
      else if (exists && act === 'repair') write(root, {[from]: read(root, from).replace(/\[a\].*/, '')})
      else if (exists && from !== to) write(root, {[to]: read(root, from), ...(act === 'move' && {[from]: null})})
    }
    // Each dead link has a target of its own, so a new target, or an old one twice, is an error that the ref lacked.
    const targets =
      Object.values(filesIn(path.join(root, 'docs')))
        .join()
        .match(/\(\w+\.md\)/g) ?? []
    const isWorse = targets.some((target) => target.includes('new')) || new Set(targets).size < targets.length
    const passes = async (result) => !(await result).findings.some(isError)
    const gate =
      (await passes(engine.checkPaths([], options))) && (await passes(engine.baseline.check('HEAD', options)))
    verdicts.add(`${isWorse} ${gate}`)
    if (isWorse) assert.not.ok(gate)
    fs.rmSync(path.join(root, 'baseline'), {recursive: true, force: true})
    if (isWorse) assert.not.ok(await passes(engine.checkChange([], 'HEAD', options)))
  })
  assert.ok(verdicts.has('true false') && verdicts.has('false true'))
})

test('a project that moves into a folder keeps its history', () => {
  const root = recorded({...config({extends: 'skillfence:recommended'}), 'skills/a/SKILL.md': skill('a', {body: dead})})
  fs.mkdirSync(path.join(root, 'tools'))
  git(root, 'mv', 'rules.config.json', 'baseline', 'skills', 'tools')
  assert.is(baseline(path.join(root, 'tools'), 'check', ...against).status, 0)
})

test.run()
