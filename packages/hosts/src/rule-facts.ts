// What is known of a host's scoped rules.

import {type Field, toList} from '@skillfence/core'
import type {Basis} from './outcome.js'
import type {Shape} from './shape.js'

export type Attachment =
  | {when: 'start'}
  | {when: 'touch'; globs: Field}
  | {when: 'never'; why: string; isUnmeant?: boolean; onRequest?: boolean}

export interface RuleFacts {
  basis: Basis
  folder: string
  endings: string[]
  /** The folders in it that hold something else, such as `workflows/`. */
  except?: string[]
  /** Whether it passes over the rules in subfolders, unless this file, if it is there, names them. */
  flat?: {unless?: string}
  /** Endings of files that were plainly meant as rules here, and are skipped. */
  wrongEndings?: string[]
  globKey: string
  /** The key that makes a rule apply whatever its globs say. */
  alwaysKey?: string
  /** Whether a text is one glob, commas and all. */
  keepsCommas?: boolean
  fields: Shape
  /** Whether it reads frontmatter line by line, so that it need not be YAML. */
  readsByLine?: boolean
  /** What it does with a rule whose frontmatter is not YAML. */
  brokenYaml?: string
  mostCharacters?: number
  /** A prefix that marks a link as running from the project root. */
  linkScheme?: string
  /** Its syntax for including a file. Group 1 is the path. */
  include?: RegExp
  attach(field: (key: string) => Field | undefined): Attachment
}

export const onRequest = (why = 'it must be asked for'): Attachment => ({when: 'never', why, onRequest: true})
/** Its author surely meant it to apply. */
export const unmeant = (why: string): Attachment => ({when: 'never', why, isUnmeant: true})

/** A rule that applies by its globs, or else always. Globs that take in every file are the same as none. */
export function byGlobsOrAlways(globs: Field | undefined): Attachment {
  const written = toList(globs?.value ?? undefined)
    .map(String)
    .filter((glob) => glob.trim() !== '')
  return !globs || written.every((glob) => glob === '**') ? {when: 'start'} : {when: 'touch', globs}
}

export function hasValue(field: Field | undefined): field is Field {
  return toList(field?.value ?? undefined).some((value) => String(value).trim() !== '')
}

export const triggers = ['always_on', 'glob', 'model_decision', 'manual']

/** A rule that says in `trigger` when it applies. With none, it applies always. */
export const attachByTrigger: RuleFacts['attach'] = (field) => {
  const [trigger, globs] = [field('trigger')?.value, field('globs')]
  if (trigger === 'glob')
    return hasValue(globs) ? {when: 'touch', globs} : unmeant('its trigger is "glob" and it has no globs')
  if (trigger === 'model_decision' && !hasValue(field('description')))
    return unmeant('its trigger is "model_decision" and it has no description')
  return trigger === 'manual' || trigger === 'model_decision' ? onRequest() : {when: 'start'}
}
