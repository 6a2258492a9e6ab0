// What each host makes of one key of a file. An entry point of its own, since only an editor asks.

import {childOf, type Document, type Field, own, type Project, textOfField, toList, unique} from '@skillfence/core'
import {documented, type Host, isCertain, type Outcome, type ValueType} from '@skillfence/hosts'
import type {Term, Terms} from '@skillfence/hosts/glossaries'
import {type NamedPart, type Outline, outlinesOf} from './outlines.js'

export interface Meaning extends Term {
  host: Host
  /** What it is a key of, such as a hook. */
  noun: string
  /** None, where any will do or it is not known. */
  types: ValueType[]
  /** The only values that it takes. */
  values: readonly unknown[] | undefined
  unit: string | undefined
  isRequired: boolean
  /** Why the key is a fault here. */
  never: string | undefined
  /** What the host does with any other type or value, where that is one thing and is known. */
  otherwise: Outcome | undefined
  /** Whether several of its `offers` may stand in one text. */
  joins: boolean
}

/** One thing that is asked of a value. */
interface Demand {
  outline: Outline
  outcome: Outcome
  part: NamedPart
  /** The keys from the start of that part. */
  path: string[]
}

/** The fields from a file's root down to one of them. */
export type FieldPath = Field[]

/** For each host that reads the file, what it makes of the last field of a trail. Nothing, if it does not know the key. */
export function meaningsAt(project: Project, file: Document, trail: FieldPath): Map<Host, Meaning | undefined> {
  return new Map(outlinesOf(project, file).map(({host, outline}) => [host, meaningOf(host, demandsAt(outline, trail))]))
}

/** The keys that hosts read in the last field of a trail, given the keys that it has. */
export function keysIn(project: Project, file: Document, trail: FieldPath): {key: string; meaning: Meaning}[] {
  const holder = trail.at(-1) as Field
  return outlinesOf(project, file).flatMap(({host, outline}) => {
    const demands = demandsAt(outline, trail)
    const names = demands.flatMap(({outline: {keys = {}, knows = [], needsOneOf = []}, part, path}) => [
      ...Object.keys(keys),
      ...knows,
      ...needsOneOf,
      ...(path.length === 0 ? Object.keys(part.terms ?? {}).filter((key) => !key.includes('.')) : [])
    ])
    return unique(names).flatMap((key) => {
      const meaning = meaningOf(
        host,
        inside(demands, holder, key).flatMap((demand) => spread(demand))
      )
      return meaning && !meaning.never ? {key, meaning} : []
    })
  })
}

function demandsAt(outline: Outline, [root, ...rest]: FieldPath): Demand[] {
  const top = {outline, outcome: documented('ignored'), part: {noun: 'file', terms: undefined}, path: []}
  let demands = spread(top, root)
  let holder = root as Field
  for (const field of rest) {
    demands = inside(demands, holder, field.key).flatMap((demand) => spread(demand, field))
    holder = field
  }
  return demands
}

/** A demand with all that comes with it. Until a map shows which of its variants it is, it may be any. */
function spread(given: Demand, field?: Field): Demand[] {
  const {outcome = given.outcome, part, by, also = []} = given.outline
  const demand = {...given, outcome, ...(part && {part, path: []})}
  const [chooser, cases = {}] = by ?? []
  const name =
    field && (typeof chooser === 'function' ? chooser(field) : (textOfField(childOf(field, chooser ?? '')) ?? ''))
  const isOpen = !field?.children.length || (name === '' && !own(cases, ''))
  const variants = isOpen ? Object.values(cases) : toList(own(cases, name ?? ''))
  return [demand, ...[...variants, ...also].flatMap((outline) => spread({...demand, outline}, field))]
}

/** What is asked of one key or item of a holder. */
function inside(demands: Demand[], holder: Field, key: string): Demand[] {
  const isItem = Array.isArray(holder.value)
  const type = textOfField(childOf(holder, 'type')) ?? ''
  const found = demands.flatMap((demand) => {
    const {outline, part, path} = demand
    const {keys, knows = [], needsOneOf = [], each, term = {}} = outline
    // An item goes by the words of its list.
    if (isItem) return {...demand, outline: {term, ...each}}
    const isNamed = [...knows, ...needsOneOf].includes(key) || termIn(part.terms, [...path, key])
    return [
      ...toList(own(keys, key) ?? (isNamed ? {} : undefined)).map((inner) => ({
        ...demand,
        outline: inner,
        path: [...path, key]
      })),
      ...toList(each).map((inner) => ({...demand, outline: inner, path: [...path, '*']}))
    ]
  })
  const isOfOtherType = found.some(({part, path}) => termIn(part.terms, path)?.ofTypes?.includes(type) === false)
  return isOfOtherType && !isItem ? [] : found
}

function termIn(terms: Terms | undefined, path: string[]): Term | undefined {
  const term = own(terms, path.join('.'))
  return typeof term === 'string' ? {does: term} : term
}

function meaningOf(host: Host, demands: Demand[]): Meaning | undefined {
  const outlines = demands.map(({outline}) => outline)
  const strict = demands.filter(({outline: {is, values}}) => is ?? values)
  const [first = demands[0]] = strict
  if (!first) return undefined
  const [values, ...narrower] = outlines.flatMap((outline) => (outline.values ? [outline.values] : []))
  const isOneOutcome = strict.every(({outcome}) => isCertain(outcome) && outcome.effect === first.outcome.effect)
  const terms = [
    ...demands.map(({part, path}) => termIn(part.shared, path)),
    ...outlines.map(({term}) => term),
    ...demands.map(({part, path}) => termIn(part.terms, path))
  ]
  return {
    ...Object.assign({}, ...terms),
    host,
    noun: first.part.noun,
    types: toList(outlines.find(({is}) => is)?.is),
    values: values?.filter((value) => narrower.every((others) => others.includes(value))),
    unit: outlines.find(({unit}) => unit)?.unit,
    isRequired: outlines.some(({required}) => required),
    never: outlines.find(({never}) => never)?.never,
    otherwise: strict.length > 0 && isOneOutcome ? first.outcome : undefined,
    joins: outlines.some(({joins}) => joins)
  }
}
