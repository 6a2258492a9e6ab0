import fs from 'node:fs'
import nodePath from 'node:path'
import {CannotRun, configName, type Finding, inTurn, isError, nameOf, type Rule} from '@skillfence/core'
import type {Laid, Overlay} from '@skillfence/project'
import {type Checked, presented, runOnAll, runRules} from './check.js'
import {gained} from './compare.js'
import {configFilesOf, type Run} from './open.js'
import type {Past} from './rewind.js'
import {findTargets, type Target} from './target.js'

interface Today {
  target: Target
  checked: Checked[]
}

/** The errors that today's files have and that only a change of config, or a new comment, keeps out of sight. */
export async function findHidden(today: Today[], past: Past): Promise<Finding[]> {
  const byComment: Finding[][] = []
  for (const {target, checked} of today) {
    for (const {subject, silenced} of checked.filter((one) => one.silenced.some(isError))) {
      const former = past.formerPlace(target.run, subject)
      const was = (await runRules(former.run, former.subject)).silenced.map((finding) => ({...finding, subject}))
      byComment.push(
        presented(target, hiddenBy('a comment', gained({findings: silenced.filter(isError)}, {findings: was})))
      )
    }
  }
  return [...byComment.flat(), ...hiddenBy('the config', await hiddenByConfig(today, past))]
}

function hiddenBy(means: string, findings: Finding[]): Finding[] {
  return findings.map((finding) => ({...finding, problem: `hidden by ${means} in this change: ${finding.problem}`}))
}

/** Runs the ref's configs on today's files. The ref's plugins are not run: today's of the same id stand in. */
async function hiddenByConfig(today: Today[], past: Past): Promise<Finding[]> {
  const [first] = today
  const overlay = formerConfigs(
    today.map(({target}) => target.run),
    past
  )
  if (!first || overlay.size === 0) return []
  const {parts, options} = first.target.run
  const plugins = today.flatMap(({target}) => target.run.plugins.rules)
  const plugin = (id: string): Rule | 'skip' => plugins.find((rule) => rule.id === id) ?? 'skip'
  const targets = await findTargets(parts, [], {
    ...options,
    overlay,
    plugin,
    allowEmptyKinds: true,
    countKindsOf: [],
    takesConflicts: true
  }).catch((error) => {
    // A config that did not load then enforced nothing.
    if (error instanceof CannotRun) return []
    throw error
  })
  const errorsOf = (target: Target, findings: Finding[]): Finding[] => presented(target, findings.filter(isError))
  const visible = today.flatMap(({target, checked}) =>
    errorsOf(
      target,
      checked.flatMap(({findings, silenced}) => [...findings, ...silenced])
    )
  )
  const then = await inTurn(targets, async (target) =>
    errorsOf(
      target,
      (await runOnAll(target)).flatMap(({findings}) => findings)
    )
  )
  return gained({findings: then.flat()}, {findings: visible})
}

/** The config files that differ, as they were, each at the place where it is today. */
function formerConfigs(runs: Run[], {commit}: Past): Overlay {
  const read = new Set(
    runs.flatMap((run) => [
      ...run.config.files,
      ...configFilesOf(run.ruleMap).map(({path}) => nodePath.join(run.root, path))
    ])
  )
  const overlay = new Map<string, Laid>()
  for (const [path, laid] of commit.overlay) {
    const absolute = nodePath.join(commit.top, path)
    if (
      !read.has(absolute) &&
      ![configName, '.remarkignore'].includes(nameOf(path)) &&
      !(laid && path.endsWith('.json') && !fs.existsSync(absolute) && readsAsConfig(laid))
    )
      continue
    const former = commit.renames.formerPath(path)
    if (commit.renames.renamedTo(path) === undefined)
      overlay.set(absolute, former === undefined ? laid : (commit.overlay.get(former) ?? null))
  }
  return overlay
}

/** A file that the old config extended may be gone today. */
function readsAsConfig(laid: NonNullable<Laid>): boolean {
  return typeof laid === 'object' && 'read' in laid && /"(?:kinds|extends)"\s*:/.test(laid.read().text)
}
