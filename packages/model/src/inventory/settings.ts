// The settings and permission rules in a file's fields.

import {
  cached,
  canonical,
  childOf,
  escapeRegExp,
  type Field,
  isRecord,
  lastOfEach,
  own,
  type Project,
  textOfField,
  toList
} from '@skillfence/core'
import type {GrantFacts} from '@skillfence/hosts'
import {type Caller, pathNamedBy, scriptsCalledBy} from '../commands/called.js'
import type {Power} from './item.js'

/** A value, with the dotted path that leads to it. */
export interface Setting {
  name: string
  value: unknown
  isRule: boolean
  powers: Power[]
}

/** A fact, with the steps of its path that are still to be met. */
interface Route {
  grant: GrantFacts
  steps: RegExp[]
}

const routes = new Map<GrantFacts, Route>()

function routeOf(grant: GrantFacts): Route {
  return cached(routes, grant, () => ({
    grant,
    steps: (grant.at.match(/\[\]|[^.[]+/g) ?? []).map((step) => {
      const names = step.replace(/^\{|\}$/g, '').split(',')
      // A star is any key, and no item of a list.
      return new RegExp(
        `^(?:${names.map((name) => escapeRegExp(name).replaceAll('\\*', '(?!\\[\\]$).*')).join('|')})$`,
        's'
      )
    })
  }))
}

/** Gives nothing when the key leaves the route. The key of a list's item is `[]`. */
function along({grant, steps}: Route, key: string): Route | undefined {
  if (!grant.isFlat) return steps[0]?.test(key) === false ? undefined : {grant, steps: steps.slice(1)}
  const keys = key.split('.')
  return keys.every((one, index) => steps[index]?.test(one) ?? true)
    ? {grant, steps: steps.slice(keys.length)}
    : undefined
}

/** Whether a top-level key may hold a setting that runs something. */
export function mayRunUnder(grants: GrantFacts[], key: string): boolean {
  return grants.some(
    (grant) => (grant.does === 'runs' || typeof grant.does === 'function') && along(routeOf(grant), key)
  )
}

const unlisted: GrantFacts = {at: '', does: 'unknown', words: 'is not known to be harmless'}

/**
 * A host's own facts about some keys, and then what else is known of them. A key is not known only if no host lists it
 * as harmless, and no other `readers` of the same file can say what it does.
 */
export function withOthers(
  own: GrantFacts[] = [],
  readers: (GrantFacts[] | undefined)[],
  all: (GrantFacts[] | undefined)[] = []
): GrantFacts[] {
  const demoted = readers.flatMap((grants = []) =>
    grants === own ? [] : grants.map((grant) => cached(asHarmless, grant, () => ({...grant, ...noPower})))
  )
  return [...own, ...demoted, ...all.flatMap((grants = []) => grants.filter(({does}) => does === undefined))]
}

/** The power of something that is not understood at all. */
export function unknownAt({value, at}: Field, setting: string): Power {
  return {does: 'unknown', text: `${setting} = ${canonical(value)}`, words: unlisted.words, at, setting, value}
}

const asHarmless = new Map<GrantFacts, GrantFacts>()
const noPower = {does: undefined, holdsRules: false}

/** `apart` has the fields that are items of another type. */
export function settingsIn(
  project: Project,
  root: Field,
  grants: GrantFacts[],
  caller: Caller,
  apart: (Field | undefined)[] = []
): Setting[] {
  const visit = (holder: Field, open: Route[], lead: string): Setting[] => {
    const isList = Array.isArray(holder.value)
    // Of a key that stands twice, only the last counts.
    return lastOfEach(holder.children, ({key}) => key).flatMap((field) => {
      if (apart.includes(field) || field.key === '$schema') return []
      const name = isList
        ? `${lead}[${textOfField(childOf(field, 'name')) ?? field.key}]`
        : `${lead}${lead && '.'}${field.key}`
      const fitting = open
        .map((route) => along(route, isList ? '[]' : field.key))
        .filter((route) => route !== undefined)
      if (fitting[0]?.steps.length && typeof field.value === 'object') return visit(field, fitting, name)
      return settingsAt(project, caller, fitting.find(({steps}) => steps.length === 0)?.grant ?? unlisted, field, name)
    })
  }
  return visit(root, grants.map(routeOf), '')
}

function settingsAt(project: Project, caller: Caller, grant: GrantFacts, field: Field, name: string): Setting[] {
  const powerOf = ({value, at}: Field, piece?: string): Power[] => {
    const text = piece ?? `${name} = ${canonical(value)}`
    const does = typeof grant.does === 'function' ? grant.does(value) : grant.does
    if (!does) return []
    const {words} = does === 'unknown' ? unlisted : grant
    const meaning = grant.wordsWhere?.[does] ?? words
    const power = {does, text, at, setting: name, words: meaning, ...(piece === undefined && {value})}
    if (does === 'allows') {
      const named = grant.holdsRules || grant.namesRuleFiles ? piece : piece === undefined && value
      const scripts = filesLetIn(project, caller, grant, named)
      const guards = grant.guardsWith?.test(text)
      return [{...power, level: grant.level?.(value), risk: grant.risk?.(value, text), scripts, caller, guards}]
    }
    if (does !== 'runs') return [{...power, level: grant.level?.(value), caller}]
    const inner = isRecord(value) && typeof value.cwd === 'string' ? value.cwd : undefined
    const from = inner ? {...caller, cwd: inner} : caller
    const detail = isRecord(value) ? canonical(value) : ''
    return [{...power, detail, caller: from, guards: grant.guardsWith, scripts: scriptsCalledBy(project, text, from)}]
  }
  if (grant.holdsRules)
    return (
      grant.hasMapValues && isRecord(field.value)
        ? field.children.map((leaf) => ({rule: `${leaf.key}: ${canonical(leaf.value)}`, leaf}))
        : rulesIn(field, '', grant.does === 'runs')
    ).map(({rule, leaf}) => ({
      name: `${name.replace(/(?:^|\.)permissions?\b\.?/, '')} ${rule}`.trim(),
      value: rule,
      isRule: grant.does !== 'runs',
      powers: powerOf(leaf, rule)
    }))
  const powers = textsOf(grant, field).flatMap((one) => powerOf(...one))
  return [{name, value: field.value, isRule: false, powers}]
}

/** A script that a rule lets run unasked, or that a variable such as NODE_OPTIONS loads, is as good as a hook's. */
function filesLetIn(project: Project, caller: Caller, grant: GrantFacts, value: unknown): string[] {
  if (typeof value !== 'string') return []
  if (grant.namesRuleFiles) return toList(pathNamedBy(project, value, [caller.base]))
  if (!grant.holdsRules) return scriptsCalledBy(project, `: ${value.replaceAll('=', ' ')}`, caller)
  // `Bash(./a.sh:*)`, `bash: ./a.sh *: allow` and `./a.sh: true` all let ./a.sh run, and `Edit(./a.sh)` does not.
  const [, tool = 'shell', line = ''] = /^(?:([\w*]+)(?:\(|: ))?(.*?)(?::\*)?(?:\)|: \S+)?$/s.exec(value) ?? []
  return /bash|shell|exec/i.test(tool) ? scriptsCalledBy(project, line, caller) : []
}

/** What each power of a setting is about: a command, an item of a list, or the whole value. */
function textsOf({does, embeds, level}: GrantFacts, field: Field): [Field, string?][] {
  if (embeds && (typeof does !== 'function' || does(field.value) === 'runs'))
    return Array.from(textOfField(field)?.matchAll(embeds) ?? [], (match) => [
      field,
      match.slice(1).find(Boolean) ?? ''
    ])
  if ((typeof does === 'function' && isRecord(field.value) ? does(field.value) : does) === 'runs')
    return [[field, lineOfValue(field.value)]]
  if (does === 'limits') {
    const members = field.value === null ? [] : rulesIn(field)
    return members.length > 0 ? members.map(({rule, leaf}) => [leaf, rule]) : [[field, '']]
  }
  return Array.isArray(field.value) && does !== 'unknown' && !level
    ? field.children.map((item) => [item, lineOfValue(item.value)])
    : [[field]]
}

function lineOfValue(value: unknown): string {
  const command = isRecord(value) ? (own(value, 'command') ?? own(value, 'url')) : undefined
  if (command && isRecord(value))
    return [
      ...Object.entries(isRecord(value.env) ? value.env : {}).map(([name, text]) => `${name}=${lineOfValue([text])}`),
      lineOfValue(command),
      ...toList(own(value, 'args')).map((word) => lineOfValue([word]))
    ].join(' ')
  if (!Array.isArray(value)) return typeof value === 'string' ? value : canonical(value)
  return value.map((word) => (typeof word === 'string' && !/\s/.test(word) ? word : canonical(word))).join(' ')
}

/** The items of a list, the pieces of a text, or the keys of a map with their values. */
function rulesIn(field: Field, lead = '', isOne = false): {rule: string; leaf: Field}[] {
  if (isRecord(field.value)) return field.children.flatMap((child) => rulesIn(child, `${lead}${child.key}: `))
  if (Array.isArray(field.value)) return field.children.map((leaf) => ({rule: lead + lineOfValue(leaf.value), leaf}))
  const text = textOfField(field) ?? ''
  const pieces = lead === '' && !isOne ? (text.match(/[^\s,(]+(?:\([^)]*\)?)?/g) ?? []) : [text]
  return pieces.map((piece) => ({rule: lead + piece, leaf: field}))
}
