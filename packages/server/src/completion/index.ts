// Completion in a file that has a kind.

import {findFrontmatter} from '@skillfence/core'
import type {ValueType} from '@skillfence/hosts'
import {type FieldPath, keysIn, type Meaning, meaningsAt} from '@skillfence/model/vocabulary'
import {pathOf, rootOf} from '../cursor.js'
import {holds, type OpenFile} from '../open-file.js'
import {type Trial, trialOf} from '../trial.js'
import {fieldsOfConfig, namesFor} from '../vocabulary.js'
import {fieldOffersAt, type KeyWord, type ValueWord, type Vocabulary} from './fields.js'
import type {Offer} from './offer.js'
import {pathOffersAt} from './paths.js'
import type {Source} from './slots.js'

/** The rules that each offer is tried against: those about keys and values that read few other files, and so are quick. */
const triedRules = ['frontmatter', 'settings', 'hooks', 'mcp-servers', 'manifests', 'scoped-rules', 'grants', 'schema']

const ownConfig = "this project's config"

const startersByType: Record<ValueType, unknown[]> = {
  text: ['', 'text'],
  scalar: ['', 'text'],
  number: [1],
  boolean: [true, false],
  flag: [true, false],
  list: [[]],
  map: [{}],
  empty: []
}

export async function offersAt(open: OpenFile, offset: number): Promise<Offer[]> {
  const {run, file} = open
  if (run.project.kinds.of(file.path) === undefined) return []
  const frontmatter = findFrontmatter(file.text)?.yaml
  if (file.format === 'markdown' && !(frontmatter && holds(frontmatter, offset))) return pathOffersAt(open, offset)
  const source: Source = {
    text: file.text,
    syntax: file.language.name === 'JSON' ? 'json' : file.format === 'toml' ? 'toml' : 'yaml',
    parse: (text) => rootOf(file.withText(text))
  }
  return fieldOffersAt(source, offset, vocabularyOf(open))
}

function vocabularyOf(open: OpenFile): Vocabulary {
  const ids = open.run.ruleMap.rules.flatMap(({id, name}) => (triedRules.includes(name) ? id : []))
  let trial: Trial | undefined
  return {
    keysIn: (trail) => keyWords(open, trail),
    valuesAt: (trail) => valueWords(open, trail),
    async faultsIn(text) {
      trial ??= trialOf(open, ids)
      return (await trial(text)).map(({rule, about, position}) => ({
        offset: position?.start.offset ?? -1,
        identity: `${rule} ${about}`
      }))
    }
  }
}

function keyWords({run, file}: OpenFile, trail: FieldPath): KeyWord[] {
  const lead = trail.length > 1 ? `${pathOf(trail)}.` : ''
  const ofConfig = [...fieldsOfConfig(run, file.path)].flatMap(([path, values]) => {
    const key = path.slice(lead.length)
    const starters = [...values, ...Object.values(startersByType).flat()]
    return path.startsWith(lead) && /^[\w-]+$/.test(key) ? {key, by: ownConfig, starters} : []
  })
  const ofHosts = keysIn(run.project, file, trail).map(({key, meaning}) => ({
    key,
    by: meaning.host.name,
    does: meaning.does,
    starters: startersOf(meaning)
  }))
  return [...ofHosts, ...ofConfig]
}

/** The check lets any value pass where it knows no type, and the host may not. So no type is guessed. */
function startersOf({does, example, values = [], types, offers = []}: Meaning): unknown[] {
  const isText = types.length === 0 && values.length === 0 && example === undefined && does !== undefined
  const ofTypes = (isText ? (['text'] as const) : types).flatMap((type) => startersByType[type])
  return [...(example === undefined ? [] : [example]), ...values, ...ofTypes, ...offers.slice(0, 1)]
}

function valueWords({run, file}: OpenFile, trail: FieldPath): ValueWord[] {
  const path = pathOf(trail)
  const meanings = [...meaningsAt(run.project, file, trail).values()].flatMap((meaning) => meaning ?? [])
  const ofHosts = meanings.flatMap(({host, values = [], offers = [], types, example, joins}) => {
    const isFlag = typeof example === 'boolean' || types.includes('flag') || types.includes('boolean')
    return [...values, ...offers, ...(isFlag ? [true, false] : [])].map((value) => ({value, by: host.name, joins}))
  })
  const ofConfig = (fieldsOfConfig(run, file.path).get(path) ?? []).map((value) => ({value, by: ownConfig}))
  const readers = meanings.length > 0 ? meanings.map(({host}) => host.name) : [ownConfig]
  const names = namesFor(run, file.path, path)
    .filter(({isUsable}) => isUsable)
    .flatMap(({name}) => readers.map((by) => ({value: name, by, joins: true, isSure: true})))
  return [...ofHosts, ...ofConfig, ...names]
}
