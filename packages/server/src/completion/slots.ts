// Where a key or a value can be written at the cursor. A file that is being typed seldom parses, so a made-up word is
// put there in each way that the language has, and the first way that parses says what the place is.

import type {Field, Span, Splice} from '@skillfence/core'
import type {FieldPath} from '@skillfence/model/vocabulary'
import {trailTo, wordAt} from '../cursor.js'
import {withSplice} from '../trial.js'

export interface Source {
  text: string
  syntax: 'json' | 'toml' | 'yaml'
  parse(text: string): Field | undefined
}

export interface Slot {
  /** The way down to the made-up word. */
  trail: FieldPath
  /** What is replaced, with the made-up word in it. */
  splice: Splice
  /** What goes before the word and after it, and what ends the member. */
  form: Form
}

interface Form {
  opening?: string
  closing?: string
  /** For a key that has no value yet, what comes between the two. */
  sign?: string
  comma?: string
  /** Whether the closing quote that is there is written anew, so that more can follow it. */
  takesQuote?: boolean
}

export const standIn = 'zzstandin'
const signs = {json: ': ', toml: ' = ', yaml: ': '}

const quotings: Form[] = [{}, {opening: '"', closing: '"'}, {closing: '"', takesQuote: true}, {closing: '"'}]
const withCommas = (forms: Form[]): Form[] => [...forms, ...forms.map((form) => ({...form, comma: ','}))]

export function written({opening = '', closing = '', sign = '', comma = ''}: Form, word: string, value = ''): string {
  return opening + word + closing + sign + value + comma
}

export function keySlotAt(source: Source, offset: number): Slot | undefined {
  const fresh = quotings.map((form) => ({...form, sign: signs[source.syntax]}))
  const word = wordAt(source.text, offset, /[\w$-]/)
  return firstThatParses(source, word, [...quotings, ...withCommas(fresh)], ({key}) => key === standIn)
}

export function valueSlotAt(source: Source, offset: number): Slot | undefined {
  const {start, end} = wordAt(source.text, offset, /[\p{L}\p{N}_$:./@-]/u)
  // In `"a":tr`, the colon is no part of the word.
  const word = {start: source.text[start] === ':' && start < offset ? start + 1 : start, end}
  return firstThatParses(
    source,
    word,
    withCommas(quotings),
    ({value}) => typeof value === 'string' && value.includes(standIn)
  )
}

function firstThatParses(
  {text, parse}: Source,
  word: Span,
  forms: Form[],
  isIt: (field: Field) => boolean
): Slot | undefined {
  for (const form of forms) {
    if (form.takesQuote && text[word.end] !== '"') continue
    const end = word.end + (form.takesQuote ? 1 : 0)
    const splice = {start: word.start, end, text: written(form, standIn, form.sign && '0')}
    const root = parse(withSplice(text, splice))
    const trail = root && trailTo(root, isIt)
    if (trail) return {trail, splice, form}
  }
  return undefined
}
