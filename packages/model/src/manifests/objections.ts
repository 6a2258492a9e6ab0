// What a host holds against a manifest, beyond its syntax and its types: what it lacks, and what it points at.

import {
  childOf,
  type Document,
  type Field,
  itemsOf,
  nameOf,
  newValue,
  own,
  type Project,
  parentOf,
  quote,
  resolvePath,
  selectFields,
  textOfField,
  withoutSlash
} from '@skillfence/core'
import {configRootOf, documented, type ManifestFormat, type Objection} from '@skillfence/hosts'
import {type Absence, absenceOf, missingPaths} from '../commands/missing.js'
import type {ConfigReader} from '../discover/configs.js'
import {pluginVariables} from '../discover/globs.js'
import {hostsOf} from '../verdict.js'

interface Manifest {
  project: Project
  file: Document
  root: Field
  /** The folder that gets installed. */
  base: string
  format: ManifestFormat
  /** The fields of the wrong type, of which nothing more is said. */
  faulted: Set<Field>
}

/** `ofTypes` is what the host already holds against its fields. `variables` gives the root that each stands for. */
export function objectionsToManifest(
  project: Project,
  file: Document,
  {facts, base}: Pick<ConfigReader, 'facts' | 'base'>,
  ofTypes: Objection[],
  variables = pluginVariables(hostsOf(project))
): Objection[] {
  const root = configRootOf(file)
  if (!root || !facts.manifest || ofTypes.some(({topic}) => topic === 'syntax')) return []
  const faulted = new Set(ofTypes.filter(({topic}) => topic !== 'required').flatMap(({field}) => field ?? []))
  const manifest = {project, file, root, base, format: facts.manifest, faulted}
  return [
    ...missingKeys(manifest).map((found) => ({...found, outcome: documented('refused')})),
    ...wrongPaths(manifest).map((found) => ({
      ...found,
      outcome:
        (['bare-path', 'path-leaves'].includes(found.id) && manifest.format.malformedPath) || documented('dropped')
    })),
    ...missingInCommands(manifest, root, variables).map((found) => ({...found, outcome: documented('unrun')})),
    ...listedTwice(root).map((found) => ({...found, outcome: facts.broken}))
  ]
}

/** Goes by a manifest's name alone, and checks no types. It lies one folder below what it describes, in a dot folder or in `hooks/`. */
export function readerByName(project: Project, {path, name}: Document): ConfigReader | undefined {
  const host = hostsOf(project).find(({readsLooseParts}) => readsLooseParts)
  const formats = [...(host?.configs ?? []), ...(host?.plugin?.files ?? [])]
  const manifest = formats.find((facts) => facts.manifest && nameOf(facts.path) === name)?.manifest ?? {}
  const folder = parentOf(path)
  const base = /^\.|^hooks$/.test(nameOf(folder)) ? parentOf(folder) : folder
  return (
    host && {host, judges: true, base, inPlugin: true, facts: {path: name, broken: documented('dropped'), manifest}}
  )
}

function missingKeys({file, root, format: {required = [], unless}, faulted}: Manifest): Absence[] {
  return (unless && childOf(root, unless) ? [] : required).flatMap((path) => {
    const [, list, key = path] = /^(.*\[\])\.(.*)$/.exec(path) ?? []
    return (list ? selectFields(root, list) : [root]).flatMap((holder) => {
      const [field] = selectFields(holder, key)
      const parent = childOf(holder, key.replace(/\..*/, ''))
      const isFilled = field && field.value !== null && field.value !== ''
      if (isFilled || faulted.has(holder) || (parent && faulted.has(parent))) return []
      const at = field?.keyAt ?? (list ? file.lines.around(holder.at.start) : undefined)
      return {at, id: 'missing-key', problem: `${quote(path)} is missing`, advice: 'add it', about: `required ${path}`}
    })
  })
}

function wrongPaths(manifest: Manifest): Absence[] {
  const {file, root, base, format, faulted} = manifest
  const fieldsAt = (paths: string[] = []): Field[] =>
    paths
      .flatMap((path) => selectFields(root, path))
      .flatMap(itemsOf)
      .filter((field) => !faulted.has(field))
  const beside = {...manifest, format: {allowsBarePaths: true}}
  return [
    ...fieldsAt(format.pathKeys).flatMap((field) => wrongPath(manifest, field, base) ?? []),
    ...fieldsAt(format.besideKeys).flatMap((field) => wrongPath(beside, field, parentOf(file.path)) ?? [])
  ]
}

function wrongPath({project, file, base, format}: Manifest, field: Field, from: string): Absence | undefined {
  const {at, key, value: written} = field
  if (typeof written !== 'string' || /^[a-z][a-z\d+.-]+:|^\/\/|[*$]/i.test(written)) return undefined
  const bareBase = format.bareNamesUnder && textOfField(file.field(format.bareNamesUnder))
  const isDotted = written === '.' || written.startsWith('./')
  const path = resolvePath(from, !isDotted && bareBase ? `${bareBase}/${written}` : written)
  const about = `path ${written}`
  if (format.defaultsMayBeAbsent && path !== undefined && withoutSlash(path) === base + key) return undefined
  if (path === undefined || !`${path}/`.startsWith(base) || written.startsWith('/')) {
    const problem = `${quote(written)} leaves the folder that gets installed`
    return {at, id: 'path-leaves', problem, advice: 'move the target inside it', about}
  }
  const absence = absenceOf(project, path, written)
  if (absence) return {...absence, at}
  if (isDotted || bareBase || format.allowsBarePaths) return undefined
  return {
    at,
    id: 'bare-path',
    problem: `${quote(written)} does not start with ./`,
    advice: `write ${quote(`./${written}`)}`,
    about,
    ...newValue(file, field, `./${written}`)
  }
}

/** Each costs the hook or the server whose command it is. */
function missingInCommands(manifest: Manifest, holder: Field, variables: Record<string, string>): Absence[] {
  const {project, file, base, format} = manifest
  const baseOf = ({variable = ''}: {variable?: string | undefined}): string | undefined => {
    const root = own(variables, variable)
    return root === 'plugin' ? base : root && project.roots.of(root, file.path)
  }
  return holder.children.flatMap((child) => {
    const lines = format.commandKeys?.includes(child.key)
      ? itemsOf(child).filter(({value}) => typeof value === 'string')
      : []
    if (lines.length === 0) return missingInCommands(manifest, child, variables)
    return lines.flatMap(({at, value}) =>
      missingPaths(project, Array.isArray(child.value) ? `"${value}"` : String(value), baseOf).map((absence) => ({
        ...absence,
        at,
        costs: holder
      }))
    )
  })
}

function listedTwice(root: Field): Absence[] {
  const seen = new Set<unknown>()
  return selectFields(root, 'plugins[].name')
    .filter(({value}) => seen.size === seen.add(value).size)
    .map(({at, value}) => ({
      at,
      id: 'listed-twice',
      problem: `${quote(String(value))} is listed twice`,
      advice: 'keep one',
      about: `twice ${value}`
    }))
}
