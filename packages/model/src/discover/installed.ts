// Files that an installer copied from elsewhere, as its own records show. The team cannot correct them, since the next
// install undoes any edit.

import {
  ancestorsOf,
  childOf,
  type Document,
  type Field,
  fieldsAt,
  nameOf,
  type Project,
  parentOf,
  textOfField
} from '@skillfence/core'
import {deployedBy, generatorOf, lockNames} from './generators.js'
import {folderServedBy} from './owners.js'
import {placeOfFile} from './place.js'

/** dotagents lists the project's own skills too, with a source such as `path:skills/mail`. */
const isFetched = (entry: Field): boolean => !textOfField(childOf(entry, 'source'))?.startsWith('path:')

/** The names of the skills that each record lists: those of `npx skills`, dotagents and Laravel Boost. */
const skillsListedBy: Record<string, (record: Document, project: Project) => (string | undefined)[]> = {
  [lockNames[0]]: (record) => fieldsAt(record, 'skills.*').map(({key}) => key),
  'agents.lock': (record) =>
    fieldsAt(record.readAs('toml'), 'skills.*')
      .filter(isFetched)
      .map(({key}) => key),
  'agents.toml': (record) =>
    fieldsAt(record, 'skills[]')
      .filter(isFetched)
      .map((entry) => textOfField(childOf(entry, 'name'))),
  // Boost lists the project's own skills too, whose source it keeps in `.ai/skills/`.
  'boost.json': (record, {tree}) =>
    fieldsAt(record, 'skills[]')
      .map(textOfField)
      .filter((name) => !tree.typeOf(`${parentOf(record.path)}.ai/skills/${name}`))
}

/** The lock of gh-copilot-curate, which lists each file by its path. */
const curateLock = '.copilot/curate/manifest.lock.yml'

/** The folder whose files a record of installs speaks of. Gives nothing for any other file. */
export function folderRecordedBy(path: string): string | undefined {
  const record = [...Object.keys(skillsListedBy), ...lockNames, curateLock].find((name) =>
    `/${path}`.endsWith(`/${name}`)
  )
  return record && path.slice(0, -record.length)
}

function isListedSkill(project: Project, skill: string): boolean {
  const entry = `${skill}SKILL.md`
  const isScanned = (): boolean => placeOfFile(project, entry)?.folder !== undefined
  // A repository may publish a skill in skills/, and have one of the same name installed.
  const bases = ancestorsOf(skill).filter((base) => skill.startsWith(`${base}.`))
  // `gh skill` keeps no lock in the project, and writes the source into the skill.
  if (bases.length > 0 && project.file(entry).field('metadata.github-tree-sha') && isScanned()) return true
  return bases.some((base) =>
    Object.entries(skillsListedBy).some(([name, read]) => {
      if (!project.tree.typeOf(base + name) || (base !== folderServedBy(project, entry) && !isScanned())) return false
      const listed = project.index(['installed', base, name], () => new Set(read(project.file(base + name), project)))
      return listed.has(nameOf(skill)) || listed.has(textOfField(project.file(entry).field('name')) ?? '')
    })
  )
}

function isCurated(project: Project, path: string): boolean {
  const paths = (): Field[] =>
    project.tree.typeOf(curateLock) ? fieldsAt(project.file(curateLock), 'plugins[].files[].path') : []
  return project.index(['curated'], () => new Set(paths().map(textOfField))).has(path)
}

/** Whether a path is somebody else's. What apm deploys from the project's own sources is not. */
export function isInstalled(project: Project, path: string): boolean {
  const skill = project.roots.of('skill', path)
  if ((skill !== undefined && isListedSkill(project, skill)) || isCurated(project, path)) return true
  const deployed = project.tree.typeOf(lockNames[1]) && deployedBy(project, '').get(skill ?? path)
  return Boolean(deployed) && generatorOf(project, path)?.source.startsWith('.apm/') !== true
}

/** Laravel Boost rewrites one block of a team's own instructions, and leaves the rest to them. */
export function isInInstalledBlock({text}: Document, offset: number): boolean {
  const start = text.indexOf('<laravel-boost-guidelines>')
  return start !== -1 && start < offset && offset < text.indexOf('</laravel-boost-guidelines>', start)
}
