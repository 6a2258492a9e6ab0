// The report as tables, which the three formats for people then lay out.

import {compareCodePoints, groupBy, groupsOf, type NonEmpty, plural, sum, unique, withCommas} from '@skillfence/core'
import type {Host} from '@skillfence/hosts'
import type {HostAnswer} from '../can/answers.js'
import type {ProjectSummary, ReportedItem} from './summary.js'

export interface TableCell {
  text: string
  /** What it sorts by, where that is not its text. */
  number?: number
  /** Its length as a bar, from 0 to 1. */
  share?: number
  tone?: 'bad' | 'doubt' | 'good' | undefined
  isCode?: boolean
  /** What its text lists, for a format that can give each a line. */
  places?: {projects: string[]; files: string[]}[]
}

export interface Table {
  id: string
  title: string
  /** What the reader needs to know to read it. */
  lead: string
  columns: string[]
  rows: TableCell[][]
  /** What stands in place of no rows. */
  empty: string
  /** How it fits a terminal: as it is, or with the columns that have one value on one line. Left out, each cell has a line. */
  onTerminal?: 'columns' | 'by value'
}

export interface TableSet {
  title: string
  totals: {label: string; count: number}[]
  tables: Table[]
}

/** An item, and the project that has it. */
interface Use {
  project: string
  item: ReportedItem
}

const plain = (text: string): TableCell => ({text})
const code = (text: string): TableCell => ({text, isCode: true})
const count = (number: number, tone?: TableCell['tone']): TableCell => ({
  text: withCommas(number),
  number,
  tone: number > 0 ? tone : undefined
})

export function reportOf(projects: ProjectSummary[], hosts: readonly Host[]): TableSet {
  const namesOf = (ids: string[]): string => hosts.flatMap(({id, name}) => (ids.includes(id) ? name : [])).join(', ')
  const uses = projects.flatMap(({path, items}) => items.map((item) => ({project: path, item})))
  const [servers, hooks] = [programs(uses, 'server', namesOf), programs(uses, 'hook', namesOf)]
  const unread = projects.filter(({problem}) => problem).length
  return {
    title: `Agent files in ${plural(projects.length, 'project')}`,
    totals: [
      {label: 'error', count: sum(projects.map(({errors}) => errors))},
      {label: 'warning', count: sum(projects.map(({warnings}) => warnings))},
      {label: 'server', count: servers.rows.length},
      {label: 'hook', count: hooks.rows.length},
      ...(unread > 0 ? [{label: 'unread project', count: unread}] : [])
    ],
    tables: [
      overview(projects, namesOf),
      ...leftOut(projects),
      tokens(projects, namesOf),
      riskyActions(projects, namesOf),
      servers,
      hooks,
      unasked(uses, namesOf),
      differingSkills(uses),
      findings(projects)
    ]
  }
}

type Names = (ids: string[]) => string

function overview(projects: ProjectSummary[], namesOf: Names): Table {
  return {
    id: 'projects',
    title: 'Projects',
    lead: 'Each is checked under its own config. Errors in its baseline are old ones that it has recorded, and fail no check.',
    columns: ['Project', 'Errors', 'Warnings', 'In the baseline', 'Hosts'],
    rows: projects.map(({path, problem, hosts, errors, warnings, baselined}) =>
      problem
        ? [plain(path), ...Array<TableCell>(3).fill({text: '?', number: -1}), {text: 'could not be read', tone: 'bad'}]
        : [
            plain(path),
            count(errors, 'bad'),
            count(warnings, 'doubt'),
            count(baselined),
            plain(namesOf(hosts) || 'no sign of any')
          ]
    ),
    empty: '',
    onTerminal: 'columns'
  }
}

function leftOut(projects: ProjectSummary[]): Table[] {
  const rows = projects.flatMap(({path, problem, notes}) => [
    ...(problem ? [[plain(path), {text: problem, tone: 'bad' as const}]] : []),
    ...notes.map((note) => [plain(path), plain(note)])
  ])
  const lead = 'The other tables say nothing of what is listed here.'
  return rows.length > 0
    ? [{id: 'left-out', title: 'Not checked', lead, columns: ['Project', 'Why'], rows, empty: ''}]
    : []
}

function tokens(projects: ProjectSummary[], namesOf: Names): Table {
  const costs = projects.flatMap(({path, tokens}) =>
    Object.entries(tokens).flatMap(([id, cost]) => (cost > 0 ? {path, id, cost} : []))
  )
  costs.sort((left, right) => right.cost - left.cost)
  return {
    id: 'tokens',
    title: 'Cost in tokens',
    lead: 'An estimate of what a host sends to its model at the start of each session: instructions, and the listing of skills and agents.',
    columns: ['Project', 'Host', 'Tokens'],
    rows: costs.map(({path, id, cost}) => [
      plain(path),
      plain(namesOf([id])),
      {...count(cost), share: cost / (costs[0]?.cost ?? cost)}
    ]),
    empty: 'No host sends anything from the start.',
    onTerminal: 'columns'
  }
}

const verbs = {allow: 'allows', ask: 'asks', deny: 'denies'}

function verdictOf({decision, could = [], sandboxed, looser}: HostAnswer): TableCell {
  if (decision === 'unknown')
    return {text: could.length === 2 ? could.map((one) => verbs[one]).join(' or ') : 'unknown', tone: 'doubt'}
  if (decision === 'allow')
    return sandboxed ? {text: 'allows, in a sandbox', tone: 'doubt'} : {text: 'allows', tone: 'bad'}
  return looser.length > 0
    ? {text: `${verbs[decision]}, not always`, tone: 'doubt'}
    : {text: verbs[decision], tone: decision === 'deny' ? 'good' : undefined}
}

function riskyActions(projects: ProjectSummary[], namesOf: Names): Table {
  const questions = projects.find(({answers}) => answers.length > 0)?.answers ?? []
  return {
    id: 'risky',
    title: 'Risky actions',
    lead: 'What each host would do if its model tried these in a trusted project. "Not always" means that another everyday spelling gets a looser answer. Permission rules are a convenience, and no sandbox.',
    columns: [
      'Project',
      'Host',
      ...questions.map(({action, value}) => (action === 'run' ? value : `${action} ${value}`))
    ],
    rows: projects.flatMap(({path, answers}) =>
      Object.keys(answers[0]?.hosts ?? {}).map((id) => [
        plain(path),
        plain(namesOf([id])),
        ...answers.map(({hosts}) => verdictOf(hosts[id] as HostAnswer))
      ])
    ),
    empty: 'No project could be read.',
    onTerminal: 'by value'
  }
}

const whereOf = ({path, onceInstalled}: ReportedItem): string => (onceInstalled ? `${path} once installed` : path)

/** "a, b (.mcp.json); c (opencode.json, pkg/opencode.json)" */
function placesOf(uses: Use[]): TableCell {
  const byProject = groupsOf(uses, ({project}) => project).map((same) => ({
    project: same[0].project,
    files: unique(same.map(({item}) => whereOf(item)))
  }))
  const places = groupsOf(byProject, ({files}) => files.join('\0')).map((same) => ({
    projects: same.map(({project}) => project),
    files: same[0].files
  }))
  return {places, text: places.map(({projects, files}) => `${projects.join(', ')} (${files.join(', ')})`).join('; ')}
}

const projectsOf = (uses: Use[]): string[] => unique(uses.map(({project}) => project))

/** The last two cells of a row: in how many projects it is, and where. */
const spreadOf = (uses: Use[]): TableCell[] => [count(projectsOf(uses).length), placesOf(uses)]

/** Groups, in the order of their keys. */
function sortedGroups<Item>(items: Item[], keyOf: (item: Item) => string): NonEmpty<Item>[] {
  return groupsOf(items, keyOf).sort(([left], [right]) => compareCodePoints(keyOf(left), keyOf(right)))
}

function programs(uses: Use[], type: 'server' | 'hook', namesOf: Names): Table {
  const startOf = ({powers}: ReportedItem): string =>
    powers.flatMap(({does, text}) => (does === 'runs' || does === 'connects' ? text : [])).join('; ')
  const labelOf = ({name, powers}: ReportedItem): string => (type === 'hook' && powers[0]?.means) || name
  const ofType = uses.filter(({item}) => item.type === type)
  const rows = sortedGroups(ofType, ({item}) => `${labelOf(item)}\0${startOf(item)}`).map((same) => {
    const [{item}] = same
    const hosts = same.flatMap((use) => use.item.hosts)
    return [plain(labelOf(item)), code(startOf(item)), plain(namesOf(hosts)), ...spreadOf(same)]
  })
  const rest = ['Hosts', 'Projects', 'Where']
  return type === 'server'
    ? {
        id: 'servers',
        title: 'Servers',
        lead: 'MCP servers: programs that a host starts, or addresses that it connects to, to give its model more tools.',
        columns: ['Server', 'Command or address', ...rest],
        rows,
        empty: 'No host starts a server.'
      }
    : {
        id: 'hooks',
        title: 'Hooks',
        lead: 'Commands that a host runs by itself when something happens.',
        columns: ['When', 'Command', ...rest],
        rows,
        empty: 'No host runs a hook.'
      }
}

const kinds = {
  wide: {text: 'wide open', tone: 'bad'},
  runs: {text: 'runs'},
  connects: {text: 'connects'},
  allows: {text: 'allowed'},
  unknown: {text: 'not understood', tone: 'doubt'}
} satisfies Record<string, TableCell>

function unasked(uses: Use[], namesOf: Names): Table {
  const powers = uses.flatMap((use) =>
    use.item.powers
      .filter(({does}) => !['hook', 'server'].includes(use.item.type) || does === 'allows' || does === 'unknown')
      .map((power) => ({...use, power, kind: power.wide ? ('wide' as const) : power.does}))
  )
  const order = Object.keys(kinds)
  const groups = sortedGroups(powers, ({kind, power}) => `${order.indexOf(kind)} ${power.text}\0${power.means}`)
  return {
    id: 'unasked',
    title: 'Runs or is allowed unasked',
    lead: 'All but the servers and hooks above, the widest first. "Wide open" lets any command run, or turns the questions off.',
    columns: ['Kind', 'What', 'Meaning', 'Hosts', 'Projects', 'Where'],
    rows: groups.map((same) => {
      const [{kind, power}] = same
      const hosts = namesOf(same.flatMap((use) => use.power.hosts))
      return [kinds[kind], code(power.text), plain(power.means), plain(hosts), ...spreadOf(same)]
    }),
    empty: 'Nothing else was found in the files that were read.'
  }
}

function differingSkills(uses: Use[]): Table {
  const skills = uses.filter(({item}) => item.type === 'skill')
  const rows = sortedGroups(skills, ({item}) => item.name).flatMap((same) => {
    const versions = groupsOf(same, ({item}) => item.digest)
    // Copies that differ inside one project are a finding of that project.
    if (versions.every((version) => projectsOf(version).length === projectsOf(same).length)) return []
    return versions
      .sort((left, right) => projectsOf(right).length - projectsOf(left).length)
      .map((version, index) => [
        plain(same[0].item.name),
        plain(`${index + 1} of ${versions.length}`),
        ...spreadOf(version)
      ])
  })
  return {
    id: 'skills',
    title: 'Skills that differ',
    lead: 'Skills of one name whose text or files are not the same in every project. The commonest version comes first.',
    columns: ['Skill', 'Version', 'Projects', 'Where'],
    rows,
    empty: 'No skill differs from one of its name in another project.'
  }
}

function findings(projects: ProjectSummary[]): Table {
  const all = projects.flatMap(({path, findings}) => findings.map((finding) => ({project: path, ...finding})))
  const bySeverity = groupBy(all, ({severity}) => severity)
  return {
    id: 'findings',
    title: 'Errors and warnings',
    lead: "An error fails the project's check, and a warning does not.",
    columns: ['Project', 'Severity', 'File', 'Rule', 'Problem', 'What to do'],
    rows: [...(bySeverity.get('error') ?? []), ...(bySeverity.get('warning') ?? [])].map(
      ({project, severity, path, line, ruleName, problem, advice}) => [
        plain(project),
        {text: severity, tone: severity === 'error' ? 'bad' : 'doubt'},
        code(line === undefined ? path : `${path}:${line}`),
        plain(ruleName),
        plain(problem),
        plain(advice)
      ]
    ),
    empty: 'None in the projects that were read.'
  }
}
