import type {Document, Field} from '@skillfence/core'
import {
  childOf,
  countCharacters,
  isRecord,
  isSlip,
  listed,
  nearest,
  overLimit,
  own,
  quote,
  textOfField,
  toList,
  unique,
  wholeField
} from '@skillfence/core'
import type {Objection} from './objection.js'
import type {Outcome} from './outcome.js'
import {documented} from './outcome.js'

const types = {
  text: {words: 'text', test: (value: unknown) => typeof value === 'string'},
  number: {words: 'a number', test: (value: unknown) => typeof value === 'number'},
  boolean: {words: 'true or false', test: (value: unknown) => typeof value === 'boolean'},
  list: {words: 'a list', test: Array.isArray},
  map: {words: 'a map', test: isRecord},
  empty: {words: 'empty', test: (value: unknown) => value === null || value === undefined},
  scalar: {words: 'text', test: (value: unknown) => value !== null && typeof value !== 'object'},
  flag: {
    words: 'true or false',
    test: (value: unknown) => typeof value !== 'object' && /^(?:true|false|yes|no|on|off|1|0)$/i.test(String(value))
  }
}

export type ValueType = keyof typeof types

/** What a host wants of a value. */
export interface Shape {
  /** What the host does when this is not met. It holds for all that is inside, unless that has its own. */
  outcome?: Outcome
  is?: ValueType | ValueType[]
  required?: boolean
  notBlank?: boolean
  values?: readonly unknown[] | undefined
  /** A pattern for text, and what to write instead. */
  form?: [RegExp, string]
  most?: number
  /** Each item of a list, or each value of a map. */
  each?: Shape
  keys?: Record<string, Shape>
  /** What it does with a key that is not in `keys`. */
  otherKeys?: Outcome
  needsOneOf?: string[]
  onlyOneOf?: string[]
  /** More that is asked of a map, by the value of one key. The case `''` is for a map without it. */
  by?: [key: string, cases: Record<string, Shape>]
  /** The key is a fault wherever it stands. This says what to do instead. */
  never?: string
  /** What to do, where the usual advice would not help. */
  advice?: string
  /** More that is asked of the same value, with other outcomes. */
  also?: Shape[]
}

export const textList: Shape = {is: 'list', each: {is: 'text'}}
export const textMap: Shape = {is: 'map', each: {is: 'text'}}
export const textOrList: Shape = {is: ['text', 'list'], each: {is: 'text'}}

/** The same shape for several keys. */
export function keysOf(names: string[], shape: Shape): Record<string, Shape> {
  return Object.fromEntries(names.map((name) => [name, shape]))
}

/** All that a field lacks. `label` is its path, as in `plugins[].name`. */
export function objectionsToShape(
  file: Document,
  field: Field,
  shape: Shape,
  label = '',
  inherited = documented('ignored')
): Objection[] {
  const outcome = shape.outcome ?? inherited
  const wrong = objectionToValue(field, shape, label)
  if (wrong)
    return [
      {
        field,
        at: shape.never ? field.keyAt : wholeField(file, field),
        outcome,
        ...wrong,
        advice: shape.advice ?? wrong.advice
      }
    ]

  const inner = (child: Field, wanted: Shape): Objection[] =>
    objectionsToShape(
      file,
      child,
      wanted,
      Array.isArray(field.value) ? `${label}[]` : labelOf(label, child.key),
      outcome
    )
  const {each, by, also = []} = shape
  const variant = by && isRecord(field.value) ? own(by[1], textOfField(childOf(field, by[0])) ?? '') : undefined
  return [
    ...(each ? field.children.flatMap((child) => inner(child, each)) : []),
    ...(isRecord(field.value) ? objectionsToKeys(field, shape, label, outcome, inner) : []),
    ...[...toList(variant), ...also].flatMap((more) => objectionsToShape(file, field, more, label, outcome))
  ]
}

function labelOf(holder: string, key: string): string {
  return holder === '' ? key : `${holder}.${key}`
}

function objectionToValue({value}: Field, shape: Shape, label: string): Omit<Objection, 'outcome'> | undefined {
  const name = label === '' ? 'the file' : quote(label)
  const wanted = toList(shape.is)
  if (shape.never)
    return {topic: 'types', problem: `${name} has no meaning here`, advice: shape.never, about: `key ${label}`}
  if (shape.notBlank && (value === null || (typeof value === 'string' && value.trim() === '')))
    return {topic: 'required', problem: `${name} is empty`, advice: 'give it a value', about: `required ${label}`}
  if (wanted.length > 0 && !wanted.some((type) => types[type].test(value))) {
    const expected = listed(unique(wanted.filter((type) => type !== 'empty').map((type) => types[type].words)), 'or')
    const actual = Object.values(types).find(({test}) => test(value))?.words
    const wantsText = expected === 'text'
    return {
      topic: 'types',
      problem: `${name} is ${actual}, not ${expected}`,
      advice: `write it as ${expected}`,
      about: `type ${label}`,
      wantsText
    }
  }
  if (value === null || typeof value === 'object') return undefined
  const text = String(value)
  if (shape.values && !shape.values.includes(value)) {
    const allowed = shape.values.map(String)
    const advice = `use ${listed(toList(nearest(text, allowed) ?? allowed).map(quote), 'or')}`
    return {topic: 'values', problem: `${name} cannot be ${quote(text)}`, advice, about: `enum ${label} ${text}`}
  }
  if (shape.form && typeof value === 'string' && !shape.form[0].test(value.normalize()))
    return {
      topic: label === 'name' ? 'required' : 'types',
      problem: `${name} is ${quote(text)}`,
      advice: shape.form[1],
      about: `pattern ${label}`
    }
  if (shape.most === undefined || countCharacters(text) <= shape.most) return undefined
  const measure = countCharacters(text)
  return {
    topic: 'types',
    problem: `${name} has ${overLimit(measure, 'character', shape.most)}`,
    advice: 'shorten it',
    about: `length ${label}`,
    measure
  }
}

function objectionsToKeys(
  field: Field,
  shape: Shape,
  label: string,
  outcome: Outcome,
  inner: (child: Field, shape: Shape) => Objection[]
): Objection[] {
  const {keys = {}, otherKeys, needsOneOf, onlyOneOf = []} = shape
  const at = label === '' ? undefined : field.keyAt
  const absent = (names: string[], wanted: Shape): Objection => ({
    topic: 'required',
    field,
    at,
    problem: `${listed(
      names.map((key) => quote(labelOf(label, key))),
      'or'
    )} is missing`,
    advice:
      wanted.advice ??
      (wanted.values?.length === 1 ? `add it, as ${JSON.stringify(wanted.values[0])}` : 'add that field'),
    about: `required ${labelOf(label, names[0] ?? '')}`,
    outcome: wanted.outcome ?? outcome
  })
  const found = Object.entries(keys).flatMap(([key, wanted]) => {
    const child = childOf(field, key)
    if (child) return inner(child, wanted)
    const demand = [wanted, ...(wanted.also ?? [])].find(({required}) => required)
    return demand ? absent([key], demand) : []
  })
  if (needsOneOf?.every((key) => !childOf(field, key))) found.push(absent(needsOneOf, shape))
  const [, second] = field.children.filter(({key}) => onlyOneOf.includes(key))
  if (second) {
    const problem = `${quote(label)} has both ${listed(onlyOneOf.map(quote), 'and')}`
    found.push({
      topic: 'types',
      field: second,
      at: second.keyAt,
      problem,
      advice: 'keep one',
      about: `both ${label}`,
      outcome
    })
  }
  for (const child of otherKeys ? field.children.filter(({key}) => !own(keys, key)) : []) {
    const meant = Object.keys(keys).find((key) => isSlip(child.key, key))
    const advice = meant ? `write ${quote(meant)}` : 'remove it'
    const about = `key ${labelOf(label, child.key)}`
    found.push({
      topic: 'types',
      field: child,
      at: child.keyAt,
      problem: `unknown key ${quote(child.key)}`,
      advice,
      about,
      outcome: otherKeys ?? outcome
    })
  }
  return found
}
