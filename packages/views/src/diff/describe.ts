// A change in plain words.

import {
  canonical,
  fewOf,
  groupBy,
  listed,
  masked,
  maskedCommand,
  maskedValue,
  oneLine,
  plural,
  unique
} from '@skillfence/core'
import {anyText, type Change, type Difference, type Doubt, type PermissionChange, type Power} from '@skillfence/model'
import {hostNames} from '../layout.js'

/** A text is masked first, since a credential that is cut is no longer recognised. */
function shown(text: string, most = 300): string {
  const characters = [...oneLine(masked(text)).slice(0, most * 2 + 2)]
  return characters.slice(0, most).join('') + (characters.length > most ? '…' : '')
}

/** A line break parts two commands, so it must not read as a space. */
const onOneLine = (command: string): string => oneLine(command.trim().replace(/\n\s*/g, ' ⏎ '))

/** A list of arguments comes with each in quotes, and most need none. */
function withFewerQuotes(command: string): string {
  return /^\S+(?: "[^"]*")+$/.test(command) ? command.replace(/"([\w@%+=:,./[\]-]+)"/g, '$1') : command
}

/** What a power is about, fit to show. A command is never cut, since its end may be what matters. */
export function textOf({does, text, setting, value}: Power): string {
  if (value !== undefined) return `${setting} = ${shown(canonical(maskedValue(setting ?? '', value)))}`
  const safe = does === 'runs' && setting ? String(maskedValue(setting, text)) : maskedCommand(text)
  return onOneLine(withFewerQuotes(safe)) || 'nothing'
}

export function tell({does, words}: Pick<Power, 'does' | 'words'>, text: string): string {
  const when = masked(words)
  if (does === 'runs') return `runs \`${text}\` ${when}`
  return does === 'connects' ? `connects to ${text} ${when}` : `${text} ${when}`
}

const doubts = {
  case: "it has the name of a host's file in another case, so macOS and Windows may load it",
  unlisted: "it lies in a host's place, and what the host does with it is not known",
  broken: 'it cannot be parsed',
  repaired: 'its frontmatter is now valid YAML, so a host that skipped it may now run or allow what it says',
  renamed: 'a permission rule or a hook goes by its old name or its new one'
}

export function tellDoubt(doubt: Doubt): string {
  return 'words' in doubt ? `it ${doubt.words}` : doubts[doubt.cause]
}

type PowerDifference = Extract<Difference, {kind: 'power'}>
type Status = Extract<Difference, {kind: 'status'}>['item']

const isCode = ({does}: Power): boolean => does === 'runs' || does === 'connects'
const inCode = (text: string): string => `\`${text}\``

/** For a setting that has one value. */
function settingSentence({was, now, values, grants}: PowerDifference, name: string): string {
  const {does, setting = '', words, level} = (now ?? was) as Power
  const told = valueSentence(
    setting === name ? '' : setting,
    was?.value ?? values?.was,
    now?.value ?? values?.now,
    name
  )
  if (does === 'unknown') return `${told}, and what a host does with that is not known`
  if (level === undefined) return now ? `${told}, which ${words}` : `${told}, which undoes a setting that ${words}`
  if (now?.risk === 'unguarded') return `${told}, which turns the prompts or the sandbox off`
  return `${told}, which is ${grants ? 'looser' : 'no looser'} (it ${words})`
}

/** For a command or an address. */
function commandSentence({was, now, weakensGuard}: PowerDifference): string {
  const [from, to] = [was, now].map((power) => power && tell(power, textOf(power)))
  if (!now) return `it no longer ${from}${weakensGuard ? ', which could stop the agent' : ''}`
  if (!was) return `it ${to}`
  if (was.text !== now.text)
    return from === to ? `it ${to}, with other hidden values` : `it ${to} (before: ${inCode(textOf(was))})`
  // Its new timeout or condition is told as a value.
  if (from === to && !weakensGuard && was.detail === now.detail) return ''
  const other = from === to ? ', with other settings' : ` (before: ${masked(was.words)})`
  return `it ${to}${other}${weakensGuard ? ', so it may stop less' : ''}`
}

function powerSentences(differences: PowerDifference[], name: string): string[] {
  const powerOf = ({was, now}: PowerDifference): Power => (now ?? was) as Power
  // The items of a list that come or go together share a sentence.
  const groups = groupBy(differences, (one) =>
    isCode(powerOf(one)) || powerOf(one).value !== undefined ? one : `${Boolean(one.now)} ${powerOf(one).words}`
  )
  return Array.from(groups.values(), (same) => {
    const first = same[0] as PowerDifference
    const {value, words} = powerOf(first)
    if (value !== undefined) return settingSentence(first, name)
    if (isCode(powerOf(first))) return commandSentence(first)
    const texts = unique(same.map((one) => inCode(textOf(powerOf(one)))))
    const items = listed(texts, 'and')
    if (first.now) return `${texts.length > 1 ? 'each of ' : ''}${items} ${words}`
    return `the list of what ${words} no longer has ${items}`
  })
}

const doing = {run: 'running', read: 'reading', write: 'writing', call: 'calling', use: 'using'}
const answers = {allow: 'allowed', ask: 'asked about', deny: 'denied', unknown: 'perhaps allowed'}

function answersOf({before, after}: PermissionChange): string[] {
  return [before, after].map(
    ({decision, sandboxed}) => answers[decision] + (sandboxed && decision === 'allow' ? ' in a sandbox' : '')
  )
}

function decisionSentence(change: PermissionChange): string {
  const {attempt, before, after, agent} = change
  if (before === after) return after.why ?? ''
  const [was, now] = answersOf(change)
  const what = attempt.value === anyText ? 'anything' : inCode(shown(maskedCommand(attempt.value)))
  return `${agent ? `for the agent ${agent}, ` : ''}${doing[attempt.action]} ${what} was ${was}, and is now ${now}`
}

function decisionSentences({type, differences}: Change): string[] {
  const decisions = differences.filter((one) => one.kind === 'decision')
  const changes = decisions.flatMap(({change}) => change ?? [])
  if (changes.length === 0) return decisions.length > 0 ? ['what it covers gets the same answer as before'] : []
  if (type === 'permission') return changes.map(decisionSentence)
  // A skill may list dozens of rules, so those that change an answer in the same way share a sentence.
  const groups = groupBy(changes, (change) => `${change.causeIs === 'gone'} ${answersOf(change)}`)
  return Array.from(groups.values(), (same) => {
    const first = same[0] as PermissionChange
    const [was, now] = answersOf(first)
    const rules = listed(unique(same.map(({cause}) => inCode(shown(maskedCommand(cause.text))))), 'and')
    const lead = `${first.causeIs === 'gone' ? 'without' : 'with'} ${rules}`
    return was === now
      ? `${lead}, more may be allowed while it is in use`
      : `${lead}, what was ${was} is ${now} while it is in use`
  })
}

function valueSentence(key: string, was: unknown, now: unknown, name: string): string {
  const [from, to] = [was, now].map((value) =>
    shown(canonical(maskedValue([name, key].filter(Boolean).join('.'), value)))
  )
  if (was === undefined) return `${key || 'it'} is now ${to}`
  if (now === undefined) return `${key || 'it'} is no longer set (before: ${from})`
  return from === to
    ? `${key || 'it'} has changed in a part that is not shown`
    : `${key || 'it'} goes from ${from} to ${to}`
}

function sentenceOf(difference: Difference, {name, path}: Change): string {
  switch (difference.kind) {
    // These are told together.
    case 'power':
    case 'decision':
    case 'status':
      return ''
    case 'unlimited':
      return `${difference.setting} is gone, so that list no longer limits it`
    case 'code': {
      const where = `${difference.part ? `${difference.part} in ` : ''}${difference.path}`
      return `code that it ${difference.isGone ? 'ran is gone' : 'runs has changed'}: ${where}`
    }
    case 'data':
      return `a file that decides what it does has changed: ${difference.path}`
    case 'waiting':
      return `once a host takes it, it ${tell(difference.power, textOf(difference.power))}`
    case 'doubt':
      return tellDoubt(difference.doubt)
    case 'renamed':
      return difference.path === path ? `it was named ${difference.name}` : `it was at ${difference.path}`
    case 'value':
      return valueSentence(difference.key, difference.was, difference.now, name)
    case 'files':
      return `${fewOf(difference.paths, 3)} changed in its folder`
    case 'lines': {
      const counts = (['added', 'removed'] as const)
        .filter((side) => difference[side].length > 0)
        .map((side) => `${plural(difference[side].length, 'line')} ${side}`)
      return counts.join(', ') || 'its lines are in another order'
    }
  }
}

const statuses = {
  whole: 'it is now loaded by',
  dropped: 'it is not loaded by',
  cut: 'it is cut short by',
  changed: 'it is loaded with a flaw by'
}

const leadOf = ({state, isMeant, isOff}: Status): string =>
  isMeant && !isOff && state === 'dropped' ? 'it is not offered to the model by' : statuses[state]

/** Hosts say much the same, so each sentence stands once. */
export function sentencesOf(change: Change): string[] {
  const {differences, description, name} = change
  // One host may tell of a rule by its answers, and another only by its text.
  const decided = new Set(differences.map((one) => one.kind === 'decision' && one.change?.cause.text))
  const powers = differences
    .filter((one) => one.kind === 'power')
    .filter(({was, now}) => !decided.has((now ?? was)?.text))
  const statusDifferences = differences.filter((one) => one.kind === 'status')
  const alike = groupBy(statusDifferences, ({item}) => `${leadOf(item)} ${item.why}`)
  const sentences = [
    ...decisionSentences(change),
    ...powerSentences(powers, name),
    ...differences.map((difference) => sentenceOf(difference, change)),
    ...Array.from(alike.values(), (same) => {
      const {item} = same[0] as (typeof same)[number]
      return `${leadOf(item)} ${hostNames(unique(same.map(({host}) => host)))}${item.why ? `: ${masked(item.why)}` : ''}`
    }),
    change.change === 'added' && description ? `its description is "${shown(description)}"` : ''
  ].filter(Boolean)
  return sentences.length > 0 ? unique(sentences) : [change.change === 'removed' ? 'it is gone' : 'it is new']
}

/** The lines of prose that were removed and added. A command among them is masked as a command. */
export function linesOf({differences}: Change): {removed: string[]; added: string[]} {
  const {removed = [], added = []} = differences.find((one) => one.kind === 'lines') ?? {}
  const powers = differences.flatMap((one) => (one.kind === 'power' ? [one.was, one.now] : []))
  const commands = powers.flatMap((power) => (power?.does === 'runs' ? power.text.split('\n') : []))
  const ofCommands = new Set(commands.map((line) => line.trim()))
  const inCommands = (line: string): string =>
    ofCommands.has(line.trim()) ? maskedCommand(line) : line.replace(/`[^`]+`|!\{.*/g, maskedCommand)
  const safe = (lines: string[]): string[] =>
    lines.length > 0 ? masked(lines.map(inCommands).join('\n')).split('\n') : []
  return {removed: safe(removed), added: safe(added)}
}

/** Those lines, each with its sign, and no more than `most` of a side. */
export function foldedLinesOf(change: Change, most: number): string[] {
  const {removed, added} = linesOf(change)
  const side = (sign: string, lines: string[]): string[] => [
    ...lines.slice(0, most).map((line) => `${sign} ${line}`),
    ...(lines.length > most ? [`${sign} … and ${plural(lines.length - most, 'more line')}`] : [])
  ]
  return [...side('-', removed), ...side('+', added)]
}
