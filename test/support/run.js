import {execFileSync, spawnSync} from 'node:child_process'
import path from 'node:path'
import {readLayout} from '@skillfence/config'
import {check, loadParser, open, select, withConfig} from '@skillfence/remark-preset-lint/engine'
import {lineOf} from '@skillfence/reporters/line'
import {compareFindings} from '@skillfence/rule-kit'
import {checkout, tree} from './trees.js'

const defaultParser = await loadParser()
export const command = path.join(checkout, 'dist/skillfence.cjs')

export function node(cwd, args, {input = '', env = {}} = {}) {
  const {status, stdout, stderr} = spawnSync(process.execPath, args, {
    cwd,
    input,
    env: {...process.env, ...env},
    encoding: 'utf8',
    maxBuffer: Infinity
  })
  return {status, stdout, stderr}
}

/** The built command. */
export const cli = (cwd, args = [], options = {}) => node(cwd, [command, ...args], options)

export const remark = (cwd, args = ['.'], options = {}) =>
  node(cwd, [path.join(checkout, 'node_modules/remark-cli/cli.js'), ...args], options)

/** `remark .` with the line reporter, whose output is on stderr. */
export const remarkLines = (cwd, args = ['.'], options = {}) =>
  remark(cwd, [...args, '--no-stdout', '--report', 'skillfence/reporters/line'], options)

export function git(cwd, ...args) {
  const identity = [
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
    '-c',
    'init.defaultBranch=main'
  ]
  return execFileSync('git', [...identity, ...args], {cwd, encoding: 'utf8'})
}

export function commit(root) {
  git(root, 'init', '--quiet')
  git(root, 'add', '--all')
  git(root, 'commit', '--quiet', '--message', 'Save')
  return root
}

/** The engine, in this process. */
export function openTree(root, {parse = defaultParser, overlay, ...options} = {}) {
  return open(readLayout(root, {overlay}), parse, options)
}

export function findingsOf(run, subjects = withConfig(run, select(run, ''))) {
  return subjects.flatMap((subject) => check(run, subject)).sort(compareFindings)
}

/** The output lines for some files. */
export const lint = (files) => findingsOf(openTree(tree(files))).map(lineOf)

/** Output lines without their messages. */
export function places(output) {
  const all = Array.isArray(output) ? output : output.split('\n').filter(Boolean)
  return all.map((line) => /^.+? (?:V\d+|baseline|input)(?: warning)?/.exec(line)?.[0] ?? line)
}
