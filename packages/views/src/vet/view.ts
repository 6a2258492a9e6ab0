import {type Finding, groupBy, type Project, unique} from '@skillfence/core'
import {hostsOf} from '@skillfence/model'
import {jsonOfFindings, lineOf, toJson} from '@skillfence/reporters'
import {tell} from '../diff/describe.js'
import {escaped, hostNames, page, type ViewFormat} from '../layout.js'
import {type Survey, surveyOf} from './survey.js'

const disclaimer =
  'This does not check what the prose tells the model to do. Read the skills and instructions yourself.'

/** In the text format, the findings are the caller's to print first. */
export function vetView(project: Project, findings: Finding[], format: ViewFormat): string {
  const survey = surveyOf(project, findings)
  if (format === 'json') return toJson({...jsonOfFindings(findings), ...survey})
  const sections = sectionsOf(project, survey).filter(([, lines]) => lines.length > 0)
  const ending = [...verdictOf(survey), disclaimer]
  if (format === 'text')
    return page([
      ...(findings.length > 0 ? [''] : []),
      ...sections.flatMap(([title, lines]) => [title, ...lines.map((line) => `  ${line}`), '']),
      ...ending
    ])
  const all: Section[] = [...(findings.length > 0 ? [['Findings', findings.map(lineOf)] as Section] : []), ...sections]
  const blocks = all.map(([title, lines]) => `#### ${title}\n\n${lines.map((line) => `- ${escaped(line)}`).join('\n')}`)
  return `${['### What this download would do', ...blocks, ...ending].join('\n\n')}\n`
}

function verdictOf({items, unknown}: Survey): string[] {
  if (unknown.length > 0) return ['It may run or allow more than is shown, since some of it was not understood.']
  return items.length === 0 ? ['It runs nothing without being asked, and turns off no approval.'] : []
}

type Section = [title: string, lines: string[]]

function sectionsOf(project: Project, {items, comments, unknown, unread}: Survey): Section[] {
  const powers = items.flatMap((item) => item.powers.map((power) => ({...power, item})))
  const taken = powers.filter(({isTaken}) => isTaken)
  const told = ({item: {path, type, name}, ...power}: (typeof powers)[number]): string => {
    const losses = Array.from(
      groupBy(power.droppedBy, ({why}) => why),
      ([why, same]) =>
        `. Not in ${hostNames(hostsOf(project).filter(({id}) => same.some(({host}) => host === id)))}: ${why}`
    )
    return `${path}: ${type}${type === 'hook' || type === 'permission' ? '' : ` ${name}`} ${tell(power, power.text)}${losses.join('')}`
  }
  const allowed = groupBy(
    taken.filter(({does}) => does === 'allows'),
    ({item: {path, type, name}, words}) => `${path}${type === 'server' ? `, server ${name}` : ''} (it ${words})`
  )
  const doubted = new Set(unknown.map(({path}) => path))
  return [
    ['Runs without being asked', taken.filter(({does}) => does !== 'allows').map(told)],
    ['Dropped as the files stand, and one edit from taking effect', powers.filter(({isTaken}) => !isTaken).map(told)],
    ['Its own code that those run', unique(powers.flatMap(({scripts}) => scripts))],
    ['Addresses that those name', unique(powers.flatMap(({addresses}) => addresses))],
    ['Allowed without asking', [...allowed].map(([lead, same]) => `${lead}: ${same.map(({text}) => text).join(', ')}`)],
    ['Not understood', unknown.map(({path, why}) => `${path}: ${why}`)],
    [
      'Comments that a host passes on, and that rendered Markdown hides',
      comments.map(({path, line, text}) => `${path}:${line}: ${text}`)
    ],
    ['Not read', unread.filter(({path}) => !doubted.has(path)).map(({path, why}) => `${path}: ${why}`)]
  ]
}
