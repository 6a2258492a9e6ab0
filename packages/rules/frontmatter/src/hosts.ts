import {
  countCharacters,
  type Document,
  type Field,
  isRecord,
  nameOf,
  overLimit,
  own,
  type Project,
  parentOf,
  quote,
  type Report,
  renamedKey,
  rootField,
  textOfField,
  wholeField
} from '@skillfence/core'
import {type Host, objectionsToShape} from '@skillfence/hosts'
import {
  asksHosts,
  commonKeys,
  hostsOf,
  inertKeys,
  isHeard,
  objectionsTo,
  objectionsToSlip,
  type Place,
  parentSkillOf,
  placeOfFile,
  sharedSkills,
  specName,
  verdicts,
  whatHostsDo
} from '@skillfence/model'
import {isNamedUnder} from '@skillfence/rule-kit'
import type {FrontmatterContext} from './options.js'
import {canQuote, offerQuotes} from './quoting.js'
import {whereRepaired} from './repairs.js'

/** A file that is no skill, agent or command after all is passed over, and one that no host is meant to load makes no error. */
export function underHosts(context: FrontmatterContext): FrontmatterContext | undefined {
  const place = placeOfFile(context.project, context.file.path)
  if (place) {
    const report = (given: Report): void => {
      // The repair was seen, and is not promised, so a team that names its hosts is held to valid YAML.
      const mayBeRepaired = given.id === 'unquoted-value' && !context.project.hosts.named
      const found = mayBeRepaired ? whereRepaired(context.project, context.file, place, given) : given
      context.report({
        ...found,
        ...(place.isIdle && {severity: 'warning'}),
        isPedantic: found.isPedantic || harmsNobody(context, place, found)
      })
    }
    return {...context, report}
  }
  return context.file.format !== 'markdown' || context.file.fields.status !== 'absent' ? context : undefined
}

function harmsNobody({file, options, project}: FrontmatterContext, place: Place, {id}: Report): boolean {
  if (place.isIdle && place.readers.every(({heardOn}) => heardOn === 'nothing')) return true
  if (!asksHosts(options, 'spec')) return false
  // A host in use that needs a name says so itself.
  if (id === 'missing-key') return isInOwnFolder(project, file.path)
  // A source folder such as `crates/mail/skill/` takes another name when it is installed.
  const isSource = place.folder === undefined && !/(?:^|\/)skills\/.+\//.test(file.path)
  // The specification's validator refuses such a name, which matters to a skill that others install.
  const isPublished = parentOf(parentOf(file.path)) === 'skills/'
  return (
    id === 'name-differs' &&
    (isSource || (isVariantOfFolder(file) && (!isPublished || hasCopyUnderItsName(project, file))))
  )
}

/** A copy in a folder that does bear its name shows that the name is the one that was meant. */
function hasCopyUnderItsName({kinds}: Project, file: Document): boolean {
  const ending = `/${textOfField(file.field('name'))}/SKILL.md`
  return kinds.paths(kinds.of(file.path) ?? '').some((path) => path.endsWith(ending))
}

/** `acme-mail` or `acme:mail` in `mail/` was chosen, and every host loads it. A name with no word of its folder is left from a copy. */
function isVariantOfFolder(file: Document): boolean {
  const wordsOf = (name = ''): string[] => name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
  const ofFolder = wordsOf(nameOf(parentOf(file.path)))
  const name = textOfField(file.field('name'))?.replace(/^[\w-]+:/, '') ?? ''
  return specName.pattern.test(name) && wordsOf(name).some((word) => ofFolder.includes(word))
}

export function reportAbsence({file, options, project, report}: FrontmatterContext): void {
  const place = asksHosts(options) ? placeOfFile(project, file.path) : undefined
  if (place)
    for (const found of verdicts(objectionsTo(project, file, ['absent']), place.type))
      report({
        ...found,
        isPedantic:
          found.isPedantic ||
          (place.type === 'agent' && isNamedUnder(project, file.path, parentOf(place.folder ?? file.path)))
      })
  else if (file.format === 'script')
    report({
      id: 'no-export',
      problem: 'exports no object',
      advice: 'export its fields as an object literal',
      about: 'syntax'
    })
  else
    report({
      id: 'no-frontmatter',
      problem: 'no frontmatter',
      advice: 'start the file with its fields between `---` lines',
      about: 'syntax'
    })
}

// In any other field, brackets are more likely a list that was meant.
const prose = ['description', 'argument-hint']

/** `settled` has the keys that are already reported. */
export function checkByHost({file, options, project, report}: FrontmatterContext, settled: string[]): void {
  const topics = (['required', 'types', 'values'] as const).filter((topic) => asksHosts(options, topic))

  if (topics.length === 0) return
  const objections = objectionsTo(project, file, topics)
    // A field that the config describes is the team's to judge.
    .filter(({field}) => !field || (!settled.includes(field.key) && !own(options.fields, field.key)))
    .map((objection) => {
      const {field, wantsText} = objection
      if (
        !field ||
        !wantsText ||
        !canQuote(file, field) ||
        (typeof field.value === 'object' && !prose.includes(field.key))
      )
        return objection
      return {...objection, ...offerQuotes(file, field.keyAt.start, field.at), advice: 'put the value in quotes'}
    })
  verdicts(objections, placeOfFile(project, file.path)?.type ?? 'file').forEach(report)
}

/** A skill inside a skill is never listed by its name, and a name that a host objects to has its finding already. */
export function isNameWorthJudging({file, project}: FrontmatterContext): boolean {
  const isObjectedTo = objectionsTo(project, file, ['required', 'types']).some(
    (objection) => objection.field?.key === 'name' && isHeard(objection)
  )
  return parentSkillOf(project, file.path) === undefined && !isObjectedTo
}

export function checkSpecName({file, project, report}: FrontmatterContext): void {
  const field = file.field('name')
  if (typeof field?.value !== 'string' || field.value.trim() === '') return
  const [name, at] = [field.value.normalize(), wholeField(file, field)]
  const measure = countCharacters(name)
  if (measure > specName.most) {
    const problem = `"name" has ${overLimit(measure, 'character', specName.most)} in the Agent Skills specification`
    report({at, id: 'name-over-spec', problem, advice: 'shorten it', about: 'length name', measure})
  } else if (!specName.pattern.test(isInOwnFolder(project, file.path) ? name.replaceAll('_', '-') : name)) {
    const problem = `name ${quote(name)} is against the Agent Skills specification`
    report({
      at,
      id: 'name-against-spec',
      problem,
      advice: 'use lower-case letters, digits and single hyphens',
      about: 'pattern name'
    })
  }
}

/** A skill in one host's own folder is not on its way to any other, so an underscore harms nobody. */
function isInOwnFolder(project: Project, path: string): boolean {
  const {folder, plugin} = placeOfFile(project, path) ?? {}
  return folder !== undefined && !plugin && !folder.endsWith(sharedSkills)
}

export function slipByHost({file, project}: FrontmatterContext, field: Field): Report | undefined {
  const {key, keyAt} = field
  const {type, readers = []} = placeOfFile(project, file.path) ?? {}
  if (!type || type === 'instructions') return undefined
  const objections = objectionsToSlip(file, key, type, readers)
  const lead = objections.find(({reader}) => reader.judges) ?? objections[0]
  if (!lead) return undefined
  const {hiddenBy} = lead.reader.host[type] ?? {}
  const asksForDefault =
    (lead.meant === hiddenBy?.user && field.value === true) || (lead.meant === hiddenBy?.model && field.value === false)
  const fits = objections.every(({reader, meant}) => fitsKey(file, field, reader.host, type, meant))
  return {
    at: keyAt,
    isPedantic: asksForDefault || !objections.some(isHeard),
    id: 'unknown-key',
    problem: `unknown key ${quote(key)}, so ${whatHostsDo(objections, type)}`,
    advice: `write ${quote(lead.meant)}${fits ? '' : ' with a value that fits it, or remove the key'}`,
    about: `key ${key}`,
    ...(fits && renamedKey(file, field, lead.meant, rootField(file))),
    severity: lead.reader.judges && !asksForDefault && !inertKeys.includes(lead.meant) ? 'error' : 'warning'
  }
}

/** Under another key a value has another meaning: a list of unknown tools would leave an agent with none. */
function fitsKey(file: Document, field: Field, host: Host, type: 'skill' | 'agent' | 'command', key: string): boolean {
  const {fields, grants = []} = host[type] ?? {}
  const shape = own(fields?.keys, key) ?? {}
  const isTool = (name: string): boolean => host.tools?.includes(name) ?? true
  const names = [field.value].flat().flatMap(
    (item) =>
      String(item)
        .replace(/\([^)]*\)/g, '')
        .match(/[^\s,]+/g) ?? []
  )
  const listsTools = grants.some(({at, does}) => at === key && does === 'limits') && !isRecord(field.value)
  return (
    objectionsToShape(file, field, shape).every(({fix}) => fix) &&
    (shape.suits?.(field, file) ?? true) &&
    (!listsTools || names.some(isTool) || names.some((name) => name.includes('__')))
  )
}

/** Whether any host knows a key in such a file. */
export function isHostKey({file, project}: FrontmatterContext, key: string): boolean {
  const {type} = placeOfFile(project, file.path) ?? {}
  if (!type || type === 'instructions') return false
  return (
    commonKeys.includes(key) ||
    hostsOf(project).some((host) => own(host[type]?.fields.keys, key) || host[type]?.otherKeys?.includes(key))
  )
}
