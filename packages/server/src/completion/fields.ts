// Keys and values, in any data language. Each is tried before it is offered: the file must then parse, and the check
// must have nothing new to say of that place.

import {childOf, type Field, groupBy, inTurn, type Span, type Splice, unique} from '@skillfence/core'
import type {FieldPath} from '@skillfence/model/vocabulary'
import {CompletionItemKind} from 'vscode-languageserver'
import {holds} from '../open-file.js'
import {withSplice} from '../trial.js'
import type {Offer} from './offer.js'
import {keySlotAt, type Slot, type Source, standIn, valueSlotAt, written} from './slots.js'

export interface KeyWord {
  key: string
  by: string
  does?: string | undefined
  /** Values for it to start with, the best first. */
  starters: unknown[]
}

export interface ValueWord {
  value: unknown
  by: string
  /** Whether it may stand beside others in one text, as in `Edit|Write`. */
  joins?: boolean
  /** Whether it comes from the very list that the check holds it to, so that it needs no trial. */
  isSure?: boolean
}

export interface Fault {
  offset: number
  /** The same for the same fault, wherever it stands. */
  identity: string
}

export interface Vocabulary {
  keysIn(trail: FieldPath): KeyWord[]
  valuesAt(trail: FieldPath): ValueWord[]
  faultsIn(text: string): Promise<Fault[]>
}

/** Gives the file's faults once a text is put in the slot, or nothing if it does not fit there. */
type Fitting = (text: string) => Promise<Fault[] | undefined>

export async function fieldOffersAt(source: Source, offset: number, vocabulary: Vocabulary): Promise<Offer[]> {
  const [ofKey, ofValue] = [keySlotAt(source, offset), valueSlotAt(source, offset)]
  return [
    ...(ofKey ? await keyOffers(source, ofKey, vocabulary) : []),
    ...(ofValue ? await valueOffers(source, ofValue, vocabulary) : [])
  ]
}

function fittingOf(source: Source, {trail, splice}: Slot, {faultsIn}: Vocabulary): Fitting {
  const {keyAt, at} = trail.at(-1) as Field
  // Half a word may be all that keeps the file from parsing, and so hides the faults that it has anyway.
  const before = source.parse(source.text) ? source.text : withSplice(source.text, {...splice, text: ''})
  let old: Promise<Fault[]> | undefined
  return async (text) => {
    const after = withSplice(source.text, {...splice, text})
    if (!source.parse(after)) return undefined
    old ??= faultsIn(before)
    const known = await old
    const place = {start: keyAt.start, end: Math.max(keyAt.end, at.end) + text.length - splice.text.length}
    const faults = await faultsIn(after)
    const countIn = (list: Fault[], {identity}: Fault): number => list.filter((one) => one.identity === identity).length
    return faults.some((fault) => holds(place, fault.offset) && countIn(faults, fault) > countIn(known, fault))
      ? undefined
      : faults
  }
}

async function keyOffers(source: Source, slot: Slot, vocabulary: Vocabulary): Promise<Offer[]> {
  const {trail, form, splice} = slot
  const found = trail.at(-2) as Field
  const holder = {...found, children: found.children.filter(({key}) => key !== standIn)}
  const words = vocabulary.keysIn([...trail.slice(0, -2), holder]).filter(({key}) => !childOf(holder, key))
  const fits = fittingOf(source, slot, vocabulary)
  const offers = await inTurn([...groupBy(words, ({key}) => key)], async ([key, same]) => {
    const given = same.flatMap((word) => word.starters)
    if (!form.sign && !mayHold(given, (trail.at(-1) as Field).value)) return []
    const starters = given.map((value) => spelt(source, value))
    // YAML lets a key wait for its value.
    const values = form.sign ? unique([...(source.syntax === 'yaml' ? [''] : []), ...starters]) : ['']
    for (const value of values) {
      const text = written(form, key, value)
      if (!(await fits(text))) continue
      const blank = value === '' ? undefined : blankIn(value, text.length - (form.comma ?? '').length)
      const does = same.find((word) => word.does)?.does
      return {
        label: key,
        kind: CompletionItemKind.Property,
        by: readersOf(same),
        does,
        splice: {...splice, text},
        blank
      }
    }
    return []
  })
  return offers.flat()
}

/** Whether a key with these starters suits a value that is there already, such as the table that `[a]` opens in TOML. */
function mayHold(starters: unknown[], value: unknown): boolean {
  const shapeOf = (one: unknown): string => (Array.isArray(one) ? 'list' : typeof one === 'object' ? 'map' : 'plain')
  return value === null || starters.some((starter) => shapeOf(starter) === shapeOf(value))
}

/** What is inside the quotes or brackets of a value that ends at an offset, or else all of it. */
function blankIn(value: string, end: number): Span {
  const margin = /^["[{]/.test(value) ? 1 : 0
  return {start: end - value.length + margin, end: end - margin}
}

async function valueOffers(source: Source, slot: Slot, vocabulary: Vocabulary): Promise<Offer[]> {
  const {trail} = slot
  const [holder, field] = trail.slice(-2) as [Field, Field]
  const [before, after] = String(field.value).split(standIn) as [string, string]
  // Inside `Bash(…)` stands an argument, and no name.
  if (!/(?:^|[|,\s(])$/.test(before) || !/^(?:$|[|,\s)])/.test(after) || /\w\([^)]*$/.test(before)) return []
  const taken = [
    ...`${before} ${after}`.split(/[|,\s()]/),
    ...(Array.isArray(holder.value) ? holder.children.map(({value}) => value) : [])
  ]
  const words = vocabulary
    .valuesAt(trail)
    .filter(({value, joins}) => (joins || field.value === standIn) && !taken.includes(value))
  const fits = fittingOf(source, slot, vocabulary)
  const offers = [...groupBy(words, ({value}) => value)].flatMap(([value, same]) => {
    const splice = spliceOf(source, slot, value)
    const offer = splice && {label: String(value), kind: CompletionItemKind.EnumMember, by: readersOf(same), splice}
    return offer ? {offer, isSure: same.every(({isSure}) => isSure)} : []
  })
  const sure = offers.filter(({offer, isSure}) => isSure && source.parse(withSplice(source.text, offer.splice)))
  const tried = await inTurn(
    offers.filter(({isSure}) => !isSure),
    async ({offer}) => {
      const faults = await fits(offer.splice.text)
      return faults ? {offer, faults} : []
    }
  )
  return [...quietest(tried.flat()), ...sure].map(({offer}) => offer)
}

/** Beside a `command`, the type `http` lacks its `url`. Such a value is offered only if every value lacks something. */
function quietest<Tried extends {faults: Fault[]}>(tried: Tried[]): Tried[] {
  const isEverywhere = ({identity}: Fault): boolean =>
    tried.every(({faults}) => faults.some((fault) => fault.identity === identity))
  const quiet = tried.filter(({faults}) => faults.every(isEverywhere))
  return quiet.length > 0 ? quiet : tried
}

function spliceOf(source: Source, {trail, form, splice}: Slot, value: unknown): Splice | undefined {
  const {plain, value: around} = trail.at(-1) as Field
  const isInText = around !== standIn || !(plain || form.opening)
  if (!isInText) return {...splice, text: spelt(source, value) + (form.comma ?? '')}
  return typeof value === 'string' ? {...splice, text: written(form, JSON.stringify(value).slice(1, -1))} : undefined
}

/** JSON's way to write a value serves TOML and YAML too. YAML needs no quotes around a word that means nothing else. */
function spelt({syntax}: Source, value: unknown): string {
  const isWord = typeof value === 'string' && /^(?!(?:true|false|null)$)[a-z][\w:./-]*\w$/i.test(value)
  return syntax === 'yaml' && isWord ? value : JSON.stringify(value)
}

function readersOf(words: {by: string}[]): string[] {
  return unique(words.map(({by}) => by))
}
