import {spawnSync} from 'node:child_process'
import path from 'node:path'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {parse} from 'yaml'
import {cli, commit, git} from './support/run.js'
import {checkout, read, shipped, skill, tree, write} from './support/trees.js'

const action = parse(read(checkout, 'action.yml'))
const broken = (name) => ({[`.claude/skills/${name}/SKILL.md`]: skill(name, {body: '[a](gone.md)\n'})})

/** Runs the steps as a runner does, and gives the names of those that failed. */
function runAction(cwd, given) {
  const scratch = tree({output: '', summary: ''})
  const inputs = {'working-directory': '.', strict: 'false', ...given}
  const fill = (text) =>
    text.replace(/\$\{\{ (\S+) \}\}/g, (_, name) =>
      name.startsWith('inputs.') ? inputs[name.slice(7)] : read(scratch, 'output').trim().replace('command=', '')
    )
  const failed = []
  let log = ''
  for (const {name, run, env = {}, if: condition = ''} of action.runs.steps) {
    if (
      (condition.includes('inputs.since') && !inputs.since) ||
      (failed.length > 0 && !condition.includes('!cancelled()'))
    )
      continue
    const {status, stdout, stderr} = spawnSync('bash', ['-eo', 'pipefail', '-c', run], {
      cwd,
      encoding: 'utf8',
      env: {
        ...process.env,
        ...Object.fromEntries(Object.entries(env).map(([key, value]) => [key, fill(value)])),
        GITHUB_ACTION_PATH: checkout,
        GITHUB_OUTPUT: path.join(scratch, 'output'),
        GITHUB_STEP_SUMMARY: path.join(scratch, 'summary')
      }
    })
    log += stdout + stderr
    if (status !== 0) failed.push(name)
  }
  return {failed, log, summary: read(scratch, 'summary')}
}

/** A shallow clone of a branch, as a runner has it. */
function pullRequest(change) {
  const origin = commit(tree({...shipped('recommended'), ...broken('old'), 'CLAUDE.md': 'Be brief.\n'}))
  const since = git(origin, 'rev-parse', 'HEAD').trim()
  git(origin, 'switch', '--quiet', '--create', 'change')
  change(origin)
  commit(origin)
  const clone = tree()
  git(clone, 'clone', '--quiet', '--depth=1', `file://${origin}`, '.')
  return [clone, {since}]
}

test('a pull request fails on its own errors alone, and still gets a summary', () => {
  const {failed, log, summary} = runAction(...pullRequest((root) => write(root, broken('new'))))
  assert.equal(failed, ['Check'], log)
  assert.equal(log.match(/::error file=[^,]+/g), ['::error file=.claude/skills/new/SKILL.md'])
  assert.match(summary, /\| Claude Code \|.*\+\d/)
})

test('a clean pull request passes, and a push is checked whole', () => {
  const [clone, inputs] = pullRequest((root) => write(root, {'CLAUDE.md': 'Be kind.\n'}))
  assert.equal([runAction(clone, inputs).failed, runAction(clone, {since: ''}).failed], [[], ['Check']])
})

test('a pull request may not record its own errors', () => {
  const {failed} = runAction(...pullRequest((root) => cli(write(root, broken('new')), ['baseline', 'init'])))
  assert.ok(failed.includes('Check that the baseline has not grown'))
})

test('no input is pasted into a script', () => {
  assert.equal(
    action.runs.steps.filter(({run}) => run.includes('${{')),
    []
  )
})

test.run()
