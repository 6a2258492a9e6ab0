// What one host makes of one skill, agent or command.

import {
  childOf,
  countCharacters,
  type Document,
  defaultNameOf,
  type Field,
  isRecord,
  itemsOf,
  listed,
  overLimit,
  type Project,
  parentOf,
  plural,
  quote,
  rootField,
  stemOf,
  textOfField,
  toList,
  wholeField
} from '@skillfence/core'
import {
  effects,
  type Host,
  isCertain,
  type ListedFacts,
  type Objection,
  type Outcome,
  objectionsToShape,
  observed,
  type Topic
} from '@skillfence/hosts'
import {isUsed} from '../discover/in-use.js'
import {factsFor, type Place, parentSkillOf, placeOfFile} from '../discover/place.js'
import {globsIn, hasEnding} from '../instructions/scoped.js'
import type {ReaderObjection} from '../verdict.js'
import {leniently, onUnquoted} from './lenient.js'
import {objectionsToModel} from './models.js'

/** Everything that a host holds against a file, where it lies. */
function objectionsOfHost(project: Project, file: Document, host: Host, place: Place): Objection[] {
  const facts = factsFor(host, place)
  if (!facts) return []
  const shape = (place.plugin && facts.pluginFields) || facts.fields
  const objections: Objection[] = []
  const add = (outcome: Outcome | undefined, topic: Topic, about: string, problem: string, advice: string): void => {
    if (outcome) objections.push({outcome, topic, about, id: `file-${topic}`, problem, advice, at: undefined})
  }
  const {path, text, bodyStart} = file
  const {endings = [], body} = facts
  const dropped: Outcome = {effect: 'dropped', basis: facts.basis}
  const depth = whyOutOfReach(project, path, host, place)
  if (depth) add(dropped, 'place', 'depth', depth, `move it directly under ${place.folder}`)
  if (endings.length > 0 && !hasEnding(path, endings)) {
    const advice = `rename it to ${stemOf(path)}${endings[0]}`
    add(dropped, 'place', 'ending', `its name does not end in ${listed(endings, 'or')}`, advice)
  }
  if (project.tree.typeOf(path) === 'link' && place.scanners.includes(host))
    add(
      facts.linkedFile,
      'place',
      'linked file',
      'it is a link to a file',
      'link its folder instead, or put a copy here'
    )
  if (file.bom) add(facts.bom, 'bom', 'bom', 'starts with a byte order mark (BOM)', 'save it as UTF-8 without a BOM')
  if (file.obstacle?.cause === 'encoding')
    add(facts.notUtf8, 'encoding', 'encoding', 'it is not UTF-8', 'save the file as UTF-8')
  if (/^---(?:[ \t]+\r?\n|\r?\n(?:(?!---).*\r?\n)*---[ \t])/.test(text.slice(0, bodyStart)))
    add(facts.spacedFence, 'types', 'fence', 'a `---` line of its frontmatter has spaces after it', 'remove them')
  if (body && !file.obstacle && text.slice(bodyStart).trim().length < body.least) {
    const amount = body.least > 1 ? `under ${body.least} characters of` : 'no'
    add(body.outcome, 'types', 'body', `it has ${amount} text after its frontmatter`, 'write what it is to do')
  }
  objections.push(...objectionsToSize(file, facts))
  if (file.fields.status === 'absent' && /^\s*---[ \t]*[\r\n]/.test(text)) {
    const problem = 'its frontmatter does not start the file, or never ends'
    add(facts.strayFrontmatter, 'stray', 'syntax', problem, 'put it first, between `---` lines')
  } else if (file.fields.status === 'absent' && shape === facts.fields)
    add(facts.noFrontmatter, 'absent', 'syntax', 'no frontmatter', 'start the file with its fields between `---` lines')
  const root = rootField(file)
  const {listItem} = facts
  if (root && listItem && Array.isArray(root.value))
    return [...objections, ...root.children.flatMap((item) => objectionsToShape(file, item, listItem))]
  if (!root || !isRecord(root.value)) return objections
  const takesModel = place.type !== 'skill' || facts.otherKeys?.includes('model')
  return [
    ...objections,
    ...objectionsToShape(file, root, shape),
    ...nameByPath(file, root, facts),
    ...(takesModel ? objectionsToModel(project, file, host, file.field('model')) : []),
    ...objectionsToDescription(file, facts),
    ...objectionsToDashes(file, root, facts)
  ]
}

function objectionsToSize({text}: Document, {sizeLimit}: ListedFacts): Objection[] {
  const measure = sizeLimit ? countCharacters(text.replaceAll('\r\n', '\n')) : 0
  if (!sizeLimit || measure <= sizeLimit.most) return []
  const problem = overLimit(measure, 'character', sizeLimit.most)
  return [
    {topic: 'size', id: 'too-long', problem, advice: 'split it', about: 'size', measure, outcome: sizeLimit.outcome}
  ]
}

function whyOutOfReach(project: Project, path: string, host: Host, place: Place): string | undefined {
  const {type, folder, scanners} = place
  const facts = factsFor(host, place)
  if (!facts || folder === undefined || !scanners.includes(host) || !path.startsWith(folder)) return undefined
  const steps = path.slice(folder.length).split('/').slice(0, -1)
  if (type === 'skill' && !facts.looksInsideSkills && parentSkillOf(project, path)?.startsWith(folder))
    return 'it lies inside another skill'
  if (type === 'skill' && !facts.looksInDotFolders && steps.slice(0, -1).some((name) => name.startsWith('.')))
    return 'it lies under a hidden folder'
  return steps.length > (facts.depth ?? Infinity)
    ? `it lies ${plural(steps.length, 'folder')} deep in ${folder}`
    : undefined
}

function nameByPath(file: Document, root: Field, {namedByPath, fields}: ListedFacts): Objection[] {
  const shape = fields.keys?.name
  const name = defaultNameOf(file.path)
  if (!namedByPath || !shape || childOf(root, 'name') || name === '') return []
  const field = {...root, key: 'name', value: name, children: []}
  const objections = objectionsToShape(file, field, shape, 'name', fields.outcome)
  return objections.map((objection) => ({...objection, at: undefined, advice: `add a "name", and ${objection.advice}`}))
}

function objectionsToDescription(file: Document, {descriptionLimit, basis}: ListedFacts): Objection[] {
  const field = file.field('description')
  if (typeof field?.value !== 'string') return []
  const at = wholeField(file, field)
  const objections: Objection[] = []
  if (field.plain && /^[ \t]+#/.test(file.text.slice(field.at.end, field.at.end + 80)))
    objections.push({
      topic: 'comment',
      at,
      about: 'cut description',
      id: 'cut-at-hash',
      problem: 'description is cut at " #"',
      advice: 'put it in quotes',
      outcome: {effect: 'cut', basis}
    })
  if (!descriptionLimit) return objections
  const {most, inUtf16, alongWith, outcome} = descriptionLimit
  const more = alongWith && textOfField(file.field(alongWith))
  const text = field.value.trim() + (more ?? '')
  const size = inUtf16 ? text.length : countCharacters(text)
  if (size <= most) return objections
  const unit = size === countCharacters(text) ? 'character' : 'UTF-16 unit'
  const problem = `description${more ? ` with ${alongWith}` : ''} has ${overLimit(size, unit, most)}`
  return [
    ...objections,
    {
      topic: 'length',
      at,
      about: 'length',
      id: 'description-too-long',
      problem,
      advice: 'keep what it does and when to use it',
      measure: countCharacters(text),
      outcome
    }
  ]
}

function objectionsToDashes(file: Document, root: Field, {endsAtDashes, fields}: ListedFacts): Objection[] {
  const field = endsAtDashes ? root.children.find((child) => file.slice(child.at).includes('---')) : undefined
  if (!field) return []
  // Cut inside quotes, the value no longer parses, and a file that must have a description then has none.
  const isQuoted = /^["']/.test(file.slice(field.at))
  const effect = isQuoted ? (fields.keys?.description?.outcome?.effect === 'dropped' ? 'dropped' : 'garbled') : 'cut'
  const problem = `${quote(field.key)} holds "---", which ends the frontmatter there`
  return [
    {
      topic: 'types',
      field,
      at: wholeField(file, field),
      about: `dashes ${field.key}`,
      id: 'cut-at-dashes',
      problem,
      advice: 'write a single dash',
      outcome: observed(effect)
    }
  ]
}

/** The objections of all who read a file, on some topics. */
export function objectionsTo(project: Project, file: Document, topics: readonly Topic[]): ReaderObjection[] {
  const all = project.index(['objections', file.path], () => {
    const place = placeOfFile(project, file.path)
    return (place?.readers ?? []).flatMap((reader) => {
      const objections = place ? objectionsOfHost(project, file, reader.host, place) : []
      // A host that never finds a part of another skill has nothing to say of its fields.
      const isUnseen =
        place?.isIdle &&
        place.type === 'skill' &&
        parentSkillOf(project, file.path) !== undefined &&
        !reader.host.skill?.looksInsideSkills
      // Nor does a host list, under any name, a file that it skips for where it lies.
      const isSkipped = objections.some(({topic, outcome}) => topic === 'place' && outcome.effect === 'dropped')
      return objections
        .filter(({topic}) => !isUnseen || topic === 'place')
        .filter(({outcome}) => !isSkipped || outcome.effect !== 'renamed')
        .filter(({outcome}) => !outcome.needsUse || isUsed(project, reader.host, parentOf(file.path)))
        .map((objection) => ({...objection, reader}))
    })
  })
  return all.filter(({topic}) => topic && topics.includes(topic))
}

export function isSet(field: Field | undefined): boolean {
  return /^(?:true|yes|on|1)$/i.test(textOfField(field) ?? '')
}

export interface Status {
  state: 'whole' | 'cut' | 'changed' | 'dropped'
  why?: string | undefined
  /** What would fix it. */
  advice?: string | undefined
  /** The id of the objection that `why` tells of. */
  objection?: string
  /** The file of the same name that is taken in its place. */
  twin?: string
  /** Whether it stops the host from starting. */
  isFatal?: boolean
  /** Whether it is what the file asks for, and no harm. */
  isMeant?: boolean
  /** Whether it is sound, and a setting or the place of the start leaves it out. */
  isOff?: boolean
  /** The globs whose files get it listed. */
  waitsFor?: string[]
}

/** What becomes of something that a host has these objections to. */
export function statusUnder(objections: Objection[]): Status {
  const certain = objections.filter(({outcome}) => isCertain(outcome))
  const fatal = certain.find(({outcome}) => outcome.effect === 'fatal')
  if (fatal) return {state: 'dropped', why: fatal.problem, advice: fatal.advice, isFatal: true}
  for (const state of ['dropped', 'cut', 'changed'] as const) {
    const alike = certain.filter(({outcome}) => effects[outcome.effect].state === state)
    const lead = alike.find(({outcome}) => !outcome.isQuiet) ?? alike[0]
    if (!lead) continue
    const {id, problem, advice, outcome} = lead
    return {state, objection: id, why: problem, advice, ...(outcome.isQuiet && {isMeant: true})}
  }
  return {state: 'whole'}
}

function hiddenFromModel(key: string): Status {
  const advice = 'call it by name, or remove that key'
  return {state: 'dropped', why: `${key} keeps it from the model`, advice, isMeant: true}
}

/** What a host's listing holds of a file by itself, before any budget. */
export function statusOf(project: Project, file: Document, host: Host, place: Place): Status {
  const facts = factsFor(host, place)
  const unquoted = onUnquoted(file, facts)
  if (unquoted === 'reads') return statusOf(project, leniently(file), host, place)
  if (unquoted === 'skips')
    return {state: 'dropped', why: 'its frontmatter is not valid YAML', advice: 'put its values in quotes'}
  const status = statusUnder(objectionsOfHost(project, file, host, place))
  if (status.state === 'dropped') return status
  const {hiddenBy, offeredBy} = facts ?? {}
  const flag = hiddenBy && file.field(hiddenBy.model)
  if (flag && (hiddenBy.when?.includes(flag.value) ?? isSet(flag))) return hiddenFromModel(hiddenBy.model)
  if (offeredBy) {
    const path = parentOf(file.path) + offeredBy.path
    if (project.listing.has(path) && project.file(path).field(offeredBy.flag)?.value === false)
      return hiddenFromModel(`${offeredBy.flag.replace(/.*\./, '')} in ${offeredBy.path}`)
  }
  const globs = toList(hiddenBy?.untilTouched)
    .flatMap((key) => file.field(key) ?? [])
    .find((field) => itemsOf(field).some(({value}) => typeof value === 'string'))
  if (globs)
    return {
      state: 'dropped',
      why: `it is listed only once a file in its "${globs.key}" is read`,
      isMeant: true,
      waitsFor: globsIn(file, globs).map(({text}) => text)
    }
  if (status.state !== 'whole') return status
  if (file.fields.status === 'invalid')
    return {
      state: 'changed',
      why: 'its frontmatter is not valid YAML, so the host repairs or skips it',
      advice: 'put its values in quotes'
    }
  return file.obstacle && file.obstacle.cause !== 'encoding'
    ? {state: 'dropped', why: `it ${file.obstacle.problem}`}
    : {state: 'whole'}
}
