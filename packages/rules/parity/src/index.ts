import {addsOrRemoves, type ContextOf, defineRule, groupBy, groupsOf, isMarkdown, option, quote} from '@skillfence/core'
import type {Host} from '@skillfence/hosts'
import {
  type Cell,
  comparedTypes,
  configReadersOf,
  driftBetween,
  hostNames,
  hostsShown,
  type ItemType,
  isGap,
  loadInstructions,
  parityOf,
  placeOfFile,
  pointsTo
} from '@skillfence/model'
import * as v from 'valibot'
import {checkInstructionCopies, checkSkillCopies} from './copies.js'

const options = {
  types: option(
    'The types of item that each named host must get: `instructions` and `skill`, and these too.',
    v.array(v.picklist(comparedTypes)),
    []
  )
}

type ParityContext = ContextOf<typeof options>

export const rule = defineRule({
  id: 'V38',
  name: 'parity',
  description: 'Every named host gets the same instructions and skills, once, and copies have not drifted apart.',
  reads: 'path',
  options,
  affectedBy: ({change, project}) =>
    isMarkdown(change.path) || configReadersOf(project, change.path).length > 0 || addsOrRemoves(change)
      ? {under: ''}
      : undefined,
  check(context) {
    const {file, project} = context
    const place = placeOfFile(project, file.path)
    if (place?.type === 'skill') checkSkillCopies(context, place)
    else if (place?.type === 'instructions') checkInstructionCopies(context)
    if (project.hosts.named) checkGaps(context)
  }
})

/** A gap is reported on the file that the other hosts get. */
function checkGaps(context: ParityContext): void {
  const {file, options, project, report} = context
  const bySource = project.index(['V38 rows'], () =>
    groupBy(parityOf(project, hostsShown(project)), ({source}) => project.realPath(source))
  )
  for (const {type, name, cells} of bySource.get(file.path) ?? []) {
    if (!['instructions', 'skill', ...options.types].includes(type)) continue
    const gaps = [...cells].filter(([host, cell]) => isUntold(context, type, host, cell))
    for (const same of groupsOf(gaps, ([, {state, why}]) => `${state} ${why}`)) {
      const [[host, {state, why, advice, glue}]] = same
      const what = type === 'instructions' ? 'these instructions' : `the ${type} ${quote(name)}`
      const names = hostNames(same.map(([one]) => one))
      // One link may give a skill to several hosts, each of which lacks it for a reason of its own.
      const helped = gaps.filter(([, cell]) => cell.state === state && cell.advice === advice).map(([one]) => one)
      const others = helped.filter((one) => !same.some(([named]) => named === one))
      const isFirst = helped[0] === host
      const likewise = isFirst && others.length > 0 ? ` (and likewise for ${hostNames(others)})` : ''
      const isOther = state === 'differs' && type !== 'instructions'
      const [verb, rest] =
        state === 'twice' ? ['pay', ' twice for'] : isOther ? ['get', ' another version of'] : ['lack', '']
      report({
        id: state,
        problem: `${names} ${same.length > 1 ? `each ${verb}` : `${verb}s`}${rest} ${what}, since ${why}${likewise}`,
        advice: `${advice}${glue === 'safe' ? ', or run `skillfence parity --fix`' : ''}`,
        about: `${state} ${host.id} ${type} ${name}`,
        isPedantic: !isFirst
      })
    }
  }
}

/** One cause gives one finding, so this leaves out what a fault, a drifted copy or the rule `context` already tells. */
function isUntold({project, file}: ParityContext, type: ItemType, host: Host, cell: Cell): boolean {
  const {state, path, isDropped} = cell
  if (!isGap(cell) || isDropped) return false
  if (hostsShown(project).length === 1) return type === 'instructions' && state === 'missing'
  if (state !== 'differs' || path === undefined) return true
  if (type !== 'instructions') return type !== 'skill'
  const isHidden = loadInstructions(project, host, {folder: '', startOnly: true}).some(
    (other) => other.path === file.path && (other.cause === 'hidden' || other.cutFrom)
  )
  return (
    !isHidden &&
    !pointsTo(project, project.file(path), file.path) &&
    !driftBetween(project, project.file(path).text, file.text)
  )
}
