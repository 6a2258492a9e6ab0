// One project as plain data, with nothing in it that keeps the project's files in memory.

import {
  compareCodePoints,
  digestOf,
  type Finding,
  groupsOf,
  isError,
  isFolder,
  type Project,
  parentOf,
  type Severity,
  unique,
  walkOf
} from '@skillfence/core'
import {
  holdsSamples,
  hostsOf,
  hostsShown,
  type Item,
  type ItemType,
  inventoryOf,
  isActive,
  isUsed,
  type Power,
  pluginAt,
  riskyActions,
  tidy,
  viewpointsOf
} from '@skillfence/model'
import {type Answer, canReport} from '../can/answers.js'
import {startupCost} from '../cost.js'
import {textOf} from '../diff/describe.js'
import {shownName} from '../layout.js'

export interface ReportedFinding {
  path: string
  line: number | undefined
  rule: string
  ruleName: string
  severity: Severity
  problem: string
  advice: string
}

/** Something that an item runs or allows with no question asked, or that is not understood. */
export interface ReportedPower {
  does: 'runs' | 'connects' | 'allows' | 'unknown'
  text: string
  /** When it runs, or what it means. */
  means: string
  /** Whether it lets any command run, or turns the prompts off. */
  wide?: true | undefined
  hosts: string[]
}

export interface ReportedItem {
  type: ItemType
  name: string
  path: string
  hosts: string[]
  /** Whether it counts only once its plugin or skill is installed. */
  onceInstalled?: true | undefined
  /** For a skill: the same for two that have the same text and files. */
  digest?: string | undefined
  powers: ReportedPower[]
}

export interface ProjectSummary {
  path: string
  /** Why it could not be read. All else is then empty, and says nothing of the project. */
  problem?: string
  hosts: string[]
  errors: number
  warnings: number
  /** The errors that its baseline holds. */
  baselined: number
  /** What was not checked. */
  notes: string[]
  /** What each host sends from the start. */
  tokens: Record<string, number>
  /** What `can` says of the common risky actions. */
  answers: Answer[]
  findings: ReportedFinding[]
  items: ReportedItem[]
}

export interface Checked {
  findings: Finding[]
  baselined: number
  notices: string[]
  /** The paths that have a kind, from the root of `project`. */
  paths: string[]
}

export function unreadProject(path: string, problem: string): ProjectSummary {
  const counts = {errors: 0, warnings: 0, baselined: 0}
  return {path, problem, hosts: [], ...counts, notes: [], tokens: {}, answers: [], findings: [], items: []}
}

/** `folder` is where hosts are started, which is below the root for a package that has no config of its own. */
export function summarise(path: string, project: Project, folder: string, checked: Checked): ProjectSummary {
  const viewpoints = [
    {folder},
    ...viewpointsOf({before: project, after: project, changed: checked.paths}).filter(
      (one) =>
        one.folder.startsWith(folder) &&
        (one.isInstalled || one.folder !== folder) &&
        !holdsSamples(one.folder.slice(folder.length))
    )
  ]
  const used = hostsOf(project).filter((host) =>
    viewpoints.some(
      (one) =>
        isUsed(project, host, one.folder) ||
        (!project.hosts.named && pluginAt(project, one.folder)?.owners.includes(host))
    )
  )
  // With no sign of a host, the shared files are there for any, and the recorded ones stand for all.
  const asked = used.length > 0 ? used : hostsShown(project, folder).filter(({observedOn}) => observedOn)
  const taken = asked.flatMap((host) =>
    viewpoints.flatMap((viewpoint, index) => {
      const onceInstalled = ('isInstalled' in viewpoint && viewpoint.isInstalled) || undefined
      if (onceInstalled && pluginAt(project, viewpoint.folder)?.installers.includes(host) === false) return []
      return inventoryOf(project, host, viewpoint)
        .items.filter((item) => isActive(item) && (index === 0 || item.path.startsWith(viewpoint.folder)))
        .map((item) => ({item, host, onceInstalled}))
    })
  )
  const keyOf = ({item: {type, name, path, powers}}: (typeof taken)[number]): string =>
    [type, project.realPath(path), type === 'instructions' ? '' : name, type === 'hook' && powers[0]?.at.start].join(
      '\0'
    )
  const items = groupsOf(taken, keyOf).map((same): ReportedItem => {
    const [{item, onceInstalled}] = same
    const powers = same.flatMap(({item: {powers}, host}) => powers.flatMap((power) => reportedPower(power, host.id)))
    return {
      type: item.type,
      name: shownName(item),
      path: project.realPath(item.path),
      hosts: unique(same.map(({host}) => host.id)),
      onceInstalled,
      digest: item.type === 'skill' ? digestOfSkill(project, item) : undefined,
      powers: groupsOf(powers, ({does, text}) => `${does} ${text}`).map((alike) => ({
        ...(alike.find(({wide}) => wide) ?? alike[0]),
        hosts: unique(alike.flatMap(({hosts}) => hosts))
      }))
    }
  })
  const errors = checked.findings.filter(isError).length
  // A piece of a string keeps the whole alive, and a copy does not.
  return structuredClone({
    path,
    hosts: used.map(({id}) => id),
    errors,
    warnings: checked.findings.length - errors,
    baselined: checked.baselined,
    notes: checked.notices,
    tokens: Object.fromEntries(
      asked.map((host) => [host.id, startupCost(project, inventoryOf(project, host, {folder})).tokens])
    ),
    answers: canReport(project, asked, riskyActions, {folder}).answers,
    findings: checked.findings.map(({subject, position, rule, ruleInfo, severity, problem, advice = ''}) => ({
      path: subject,
      line: position?.start.line,
      rule,
      ruleName: ruleInfo?.name ?? rule,
      severity,
      problem,
      advice
    })),
    items
  })
}

function reportedPower(power: Power, host: string): ReportedPower[] {
  const {does, words, risk} = power
  return does === 'restricts' || does === 'limits'
    ? []
    : [{does, text: textOf(power), means: words, wide: risk && true, hosts: [host]}]
}

function digestOfSkill(project: Project, {path, meaning}: Item): string {
  const folder = parentOf(path)
  const bundled = walkOf(project, folder)
  const files = bundled
    .filter((other) => !isFolder(other) && other !== path)
    .sort(compareCodePoints)
    .map((other) => `\0${other.slice(folder.length)}\0${tidy(project.file(other).text)}`)
  return digestOf(meaning, ...files).slice(0, 12)
}
