import nodePath from 'node:path'
import {
  baselineFolder,
  Commit,
  compare,
  type Past,
  parseBaseline,
  prune,
  readBaseline,
  writeBaseline
} from '@skillfence/baseline'
import {blockingRules, type Read, readLayout} from '@skillfence/config'
import {configName, Disk, readContentAt, toProjectPath} from '@skillfence/project'
import {nothingToCheck} from '@skillfence/remark-preset-lint/engine'
import {format} from '@skillfence/reporters/line'
import {compareFindings, groupBy, isError, plural} from '@skillfence/rule-kit'
import {parse, usageError} from '../arguments.js'
import {note, print} from '../output.js'
import {countEntries, newBaselineFiles, survey} from '../survey.js'
import {openRoot, workingRoot} from '../targets.js'

export function run([action, ...args]: string[]): Promise<number> | number {
  if (action === 'init') return init(args)
  if (action === 'prune') return pruneEntries(args)
  if (action === 'check') return checkAgainst(args)
  throw usageError('baseline takes init, prune or check')
}

async function init(args: string[]): Promise<number> {
  parse(args, {}, 0)
  const project = await openRoot()
  const found = survey(project)
  if (found.subjects.length === 0) throw nothingToCheck(project)
  const files = newBaselineFiles(project, found)
  writeBaseline(project.root, files)
  note(`Recorded ${plural(countEntries(files), 'error')} in ${plural(files.size, 'new file')} under ${baselineFolder}`)
  const unrecorded = [...groupBy(found.findings, ({subject}) => subject)].flatMap(([subject, own]) =>
    project.postprocessor.apply(subject, own, () => false)
  )
  const passedOver = new Set(
    unrecorded.filter((finding) => isError(finding) && !files.has(finding.rule)).map(({rule}) => rule)
  )
  if (passedOver.size > 0)
    note(
      `Left the files of ${[...passedOver].join(', ')} as they are, though they lack some errors: a baseline may only shrink`
    )
  return 0
}

async function pruneEntries(args: string[]): Promise<number> {
  parse(args, {}, 0)
  const project = await openRoot()
  const {findings, unread} = survey(project)
  const files = prune(project.baseline, findings, unread)
  writeBaseline(project.root, files)
  const left = countEntries(new Map([...project.baseline, ...files]))
  note(
    `Removed ${plural(countEntries(project.baseline) - left, 'entry')} and rewrote ${plural(files.size, 'file')}, leaving ${plural(left, 'entry')}`
  )
  return 0
}

function checkAgainst(args: string[]): number {
  const {against} = parse(args, {against: {type: 'string'}}, 0).values
  if (!against) throw usageError('baseline check needs --against <git ref>')
  const root = workingRoot()
  const baseline = readBaseline(new Disk(root))
  const findings = compare(baseline, readPast(root, against)).sort(compareFindings)
  print(format(findings))
  note(`${plural(findings.length, 'entry')} gained or loosened since ${against}, of ${countEntries(baseline)}`)
  return findings.length > 0 ? 1 : 0
}

function readPast(root: string, ref: string): Past {
  const commit = new Commit(root, ref)
  const baseline = parseBaseline(commit.list(baselineFolder), (path) => commit.read(path))
  // A config from a package is not in git, so today's copy stands in for it.
  const read: Read = (absolute) => {
    const path = toProjectPath(root, absolute)
    return path === undefined || path.includes('node_modules/') ? readContentAt(absolute) : commit.read(path)
  }
  const hadConfig = commit.list(configName).length > 0
  const layout = readLayout(root, {
    read,
    config: hadConfig ? nodePath.join(root, configName) : 'skillfence:recommended'
  })
  const wasGated = hadConfig || baseline.size > 0
  return {
    ref,
    baseline,
    blockingRules: new Set(wasGated ? [...blockingRules(layout), 'input'] : []),
    ...commit.changes()
  }
}
