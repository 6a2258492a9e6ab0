import fs from 'node:fs'
import nodePath from 'node:path'
import {writeFiles} from '@skillfence/baseline'
import {Config, type Layout, readLayout} from '@skillfence/config'
import {CannotRun, findRoot, type Parse, realFolder} from '@skillfence/project'
import {loadParser, type Run, rules} from '@skillfence/remark-preset-lint/engine'
import {lineOf} from '@skillfence/reporters/line'
import type {Finding} from '@skillfence/rule-kit'
import {parse, usageError} from '../arguments.js'
import {expectedName, findCases, readExpected, runCase} from '../fixtures/cases.js'
import {contractOf, firedIn} from '../fixtures/coverage.js'
import {differences} from '../fixtures/differences.js'
import {say} from '../output.js'
import {workingFolder, workingRoot} from '../targets.js'

export async function run(args: string[]): Promise<number> {
  const {values, positionals} = parse(args, {update: {type: 'boolean'}, 'require-coverage': {type: 'boolean'}}, 1)
  const [typed = nodePath.join(workingRoot(), 'fixtures')] = positionals
  const folder = realFolder(nodePath.resolve(typed))
  const cases = fs.statSync(folder, {throwIfNoEntry: false})?.isDirectory() ? findCases(folder) : []
  if (cases.length === 0)
    throw usageError(`no cases in ${typed}`, `a case is a folder with a small tree and an ${expectedName}`)

  const parseMarkdown = await loadParser()
  const contract = readLayout(findRoot(folder, workingFolder()))
  const results = cases.map((path) => ({path, ...runNamed(path, parseMarkdown)}))
  let failed = 0
  for (const {path, findings} of results) {
    const lines = findings.map(lineOf)
    const expected = readExpected(path)
    const changes = differences(expected ?? [], lines)
    if (expected && changes.length === 0) continue
    if (values.update) writeFiles(path, [[expectedName, lines.map((line) => `${line}\n`).join('')]])
    else failed++
    const remark = expected || values.update ? '' : `: no ${expectedName}, which --update writes`
    say(`${values.update ? 'updated' : 'FAIL'} ${nameOf(path)}${remark}`, ...changes.map((line) => `  ${line}`))
  }
  if (failed > 0) say('', '- is expected and not found, + is found and not expected')

  const bound = results.filter(({run}) => isBoundBy(run, contract))
  const fired = new Set(bound.flatMap(({run, findings}) => firedIn(run, findings)))
  const dead = bound.length > 0 || values['require-coverage'] ? deadParts(contract, fired) : []
  say(...dead.map((part) => `no case makes ${part} fire`), `${cases.length - failed} passed, ${failed} failed`)
  return failed > 0 || (values['require-coverage'] && dead.length > 0) ? 1 : 0
}

function nameOf(path: string): string {
  return nodePath.relative(workingFolder(), path).replaceAll(nodePath.sep, '/') || '.'
}

function runNamed(path: string, parseMarkdown: Parse): {run: Run; findings: Finding[]} {
  try {
    return runCase(path, parseMarkdown)
  } catch (error) {
    throw error instanceof CannotRun
      ? new CannotRun([{text: `in the case ${nameOf(path)}:`}, ...error.problems])
      : error
  }
}

/** Only a case that uses the config, or extends it, is evidence that its rules fire. */
function isBoundBy({config}: Run, {files: [file]}: Layout): boolean {
  return file === undefined ? config.layout.files.length === 0 : config.layout.files.includes(file)
}

function deadParts(contract: Layout, fired: Set<string>): string[] {
  const {layout} = new Config(contract, rules, {allowEmptyKinds: true, countKindsOf: []})
  return contractOf(layout).filter((part) => !fired.has(part))
}
