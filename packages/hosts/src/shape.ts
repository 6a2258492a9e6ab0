import {
  addedKey,
  type Correction,
  childOf,
  countCharacters,
  type Document,
  type Field,
  isRecord,
  isSlip,
  listed,
  nearest,
  newValue,
  overLimit,
  own,
  quote,
  renamedKey,
  textOfField,
  toList,
  unique,
  wholeField
} from '@skillfence/core'
import type {Objection, Topic} from './objection.js'
import {documented, effects, type Outcome} from './outcome.js'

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
  /** The other keys that it reads. With this list, a near miss of any key that it reads is objected to. */
  knows?: string[]
  /** The one right value for a key that is missing, or a function that gives it from the map. */
  fill?: unknown
  /** What stands between the items of a list that should be text. */
  joinsWith?: string
  /** Whether a value that the host would take was meant for this key. A near miss is corrected only if so. */
  suits?(field: Field, file: Document): boolean
  /** What no other part of a shape can say. */
  objections?(field: Field, file: Document): Objection[]
  needsOneOf?: string[]
  onlyOneOf?: string[]
  /** More that is asked of a map, by the value of one key. The case `''` is for a map without it. */
  by?: [key: string | ((map: Field) => string), cases: Record<string, Shape>]
  /** The key is a fault wherever it stands. This says what to do instead. */
  never?: string
  /** What to do, where the usual advice would not help. */
  advice?: string
  /** More that is asked of the same value, with other outcomes. */
  also?: Shape[]
}

export const requiredText: Shape = {required: true, is: 'text'}
export const filledText: Shape = {...requiredText, notBlank: true}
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
  if (wrong) {
    const at = shape.never ? field.keyAt : wholeField(file, field)
    const meant = shape.never ? undefined : meantValue(file, field, shape)
    const isNoBetter = typeof meant === 'string' && formMissedBy(meant, shape) !== undefined
    const correction = meant === undefined || isNoBetter ? {} : newValue(file, field, meant, at)
    return [{field, at, outcome, ...wrong, ...correction, advice: shape.advice ?? wrong.advice}]
  }
  const labelOfChild = ({key}: Field): string => (Array.isArray(field.value) ? `${label}[]` : labelOf(label, key))
  const inner = (child: Field, wanted: Shape): Objection[] =>
    objectionsToShape(file, child, wanted, labelOfChild(child), outcome)
  const {each, by, also = []} = shape
  const variant =
    by && isRecord(field.value)
      ? own(by[1], typeof by[0] === 'string' ? (textOfField(childOf(field, by[0])) ?? '') : by[0](field))
      : undefined
  return [
    ...(each ? field.children.flatMap((child) => inner(child, each)) : []),
    ...(isRecord(field.value) ? objectionsToKeys(file, field, shape, label, outcome, inner) : []),
    ...(shape.objections?.(field, file) ?? []),
    ...[...toList(variant), ...also].flatMap((more) => objectionsToShape(file, field, more, label, outcome))
  ]
}

/** The value that was surely meant, if there is just one. */
function meantValue(file: Document, {value, at}: Field, {is, values, joinsWith}: Shape): unknown {
  const wanted = toList(is)
  if (values && typeof value === 'string')
    return values.find((known) => known === nearest(value, values.map(String)) || String(known) === value)
  if (wanted.length === 0 || wanted.some((type) => types[type].test(value))) return undefined
  if (Array.isArray(value))
    return joinsWith !== undefined && value.every(types.text.test) ? value.join(joinsWith) : undefined
  if (typeof value !== 'string') return is === 'text' && typeof value === 'number' ? file.slice(at) : undefined
  if (wanted.includes('number') && /^[1-9]\d*$/.test(value)) return Number(value)
  if (wanted.includes('boolean') && /^(?:true|false)$/.test(value)) return value === 'true'
  return wanted.includes('list') && /^[^\s,]+$/.test(value) ? [value] : undefined
}

/** The advice for the first form that a text lacks. */
function formMissedBy(text: string, shape: Shape): string | undefined {
  return [shape, ...(shape.also ?? [])].find(({form}) => form && !form[0].test(text.normalize()))?.form?.[1]
}

export function wordsForTypes(wanted: ValueType[]): string {
  return listed(unique(wanted.filter((type) => type !== 'empty').map((type) => types[type].words)), 'or')
}

function labelOf(holder: string, key: string): string {
  return holder === '' ? key : `${holder}.${key}`
}

function objectionToValue({value}: Field, shape: Shape, label: string): Omit<Objection, 'outcome'> | undefined {
  const name = label === '' ? 'the file' : quote(label)
  const wanted = toList(shape.is)
  const fault = (
    topic: Topic,
    id: string,
    problem: string,
    advice: string,
    about: string
  ): Omit<Objection, 'outcome'> => ({topic, id, problem: `${name} ${problem}`, advice, about})
  if (shape.never) return fault('types', 'misplaced-key', 'has no meaning here', shape.never, `key ${label}`)
  if (shape.notBlank && (value === null || (typeof value === 'string' && value.trim() === '')))
    return fault('required', 'empty-value', 'is empty', 'give it a value', `required ${label}`)
  if (wanted.length > 0 && !wanted.some((type) => types[type].test(value))) {
    const expected = wordsForTypes(wanted)
    const actual = Object.values(types).find(({test}) => test(value))?.words
    // Quotes do not help a value that would then have the wrong form.
    const form = typeof value === 'object' ? undefined : formMissedBy(String(value), shape)
    const advice = form ?? `write it as ${expected}`
    const wantsText = expected === 'text' && form === undefined
    return {...fault('types', 'wrong-type', `is ${actual}, not ${expected}`, advice, `type ${label}`), wantsText}
  }
  if (value === null || typeof value === 'object') return undefined
  const text = String(value)
  if (shape.values && !shape.values.includes(value)) {
    const allowed = shape.values.map(String)
    const advice = `use ${listed(toList(nearest(text, allowed) ?? allowed).map(quote), 'or')}`
    return fault('values', 'unknown-value', `cannot be ${quote(text)}`, advice, `enum ${label} ${text}`)
  }
  if (shape.form && typeof value === 'string' && !shape.form[0].test(value.normalize())) {
    const topic = label === 'name' ? 'required' : 'types'
    return fault(topic, 'wrong-form', `is ${quote(text)}`, shape.form[1], `pattern ${label}`)
  }
  if (shape.most === undefined || countCharacters(text) <= shape.most) return undefined
  const measure = countCharacters(text)
  const problem = `has ${overLimit(measure, 'character', shape.most)}`
  return {...fault('types', 'too-long', problem, 'shorten it', `length ${label}`), measure}
}

function objectionsToKeys(
  file: Document,
  field: Field,
  shape: Shape,
  label: string,
  outcome: Outcome,
  inner: (child: Field, shape: Shape) => Objection[]
): Objection[] {
  const {keys = {}, otherKeys, knows, needsOneOf, onlyOneOf = []} = shape
  const correctionFor = (
    names: string[],
    {values, fill = values?.length === 1 ? values[0] : undefined}: Shape
  ): Correction => {
    const [slip, meant] =
      field.children.flatMap((child) =>
        names.flatMap((name) => (!own(keys, child.key) && isSlip(child.key, name) ? [[child, name] as const] : []))
      )[0] ?? []
    if (slip && meant) return {...renamedKey(file, slip, meant, field), expected: undefined}
    const value = typeof fill === 'function' ? fill(field) : fill
    return value === undefined ? {} : addedKey(file, field, names[0] ?? '', value)
  }
  const at = label === '' ? undefined : field.keyAt
  const quotedLabelOf = (key: string): string => quote(labelOf(label, key))
  const absent = (names: string[], wanted: Shape): Objection => ({
    topic: 'required',
    field,
    at,
    id: 'missing-key',
    problem: `${listed(names.map(quotedLabelOf), 'or')} is missing`,
    advice:
      wanted.advice ??
      (wanted.values?.length === 1 ? `add it, as ${JSON.stringify(wanted.values[0])}` : 'add that field'),
    about: `required ${labelOf(label, names[0] ?? '')}`,
    outcome: wanted.outcome ?? outcome,
    ...correctionFor(names, wanted)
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
      id: 'exclusive-keys',
      problem,
      advice: 'keep one',
      about: `both ${label}`,
      outcome
    })
  }
  const known = otherKeys || knows ? [...Object.keys(keys), ...(knows ?? [])] : undefined
  for (const child of known ? field.children.filter(({key}) => !known.includes(key)) : []) {
    const meant = known?.find((key) => isSlip(child.key, key))
    if (!otherKeys && (!meant || childOf(field, meant))) continue
    // Under its right name the value may be wrong, and then the name alone is no correction.
    const [next] = inner({...child, key: meant ?? ''}, own(keys, meant ?? '') ?? {}).filter(
      ({outcome}) => effects[outcome.effect].isGrave
    )
    found.push({
      topic: 'types',
      field: child,
      at: child.keyAt,
      id: 'unknown-key',
      problem: `unknown key ${quote(child.key)}`,
      advice: meant ? `write ${quote(meant)}${next ? `, and ${next.advice}` : ''}` : 'remove it',
      about: `key ${labelOf(label, child.key)}`,
      outcome: otherKeys ?? documented('ignored'),
      ...(meant && !next && renamedKey(file, child, meant, field))
    })
  }
  return found
}
