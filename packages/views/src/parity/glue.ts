// The links, imports and settings that could give a host what it lacks. None copies, converts, overwrites or deletes a text.

import {
  childOf,
  isRecord,
  lastOfEach,
  nameOf,
  type Project,
  parentOf,
  relativePath,
  toList,
  unique,
  withoutSlash
} from '@skillfence/core'
import {configRootOf, type Host} from '@skillfence/hosts'
import {withValues} from '@skillfence/languages'
import {
  generatorOf,
  ownInstructionsOf,
  placeOfFile,
  type Row,
  sharedInstructions,
  sharedSkills,
  takesImports
} from '@skillfence/model'
import {rawOf} from '@skillfence/project'
import {lineEndOf} from '@skillfence/rule-kit'

export type Glue = {path: string; what: string} & ({text: string} | {link: string})

function linkTo(path: string, target: string): Glue {
  return {path, link: relativePath(parentOf(path), target), what: `a link to ${target}`}
}

/** The ways to give a host some instruction files, the best first. Each way is tried for all of them at once. */
export function glueForInstructions(project: Project, host: Host, rows: Row[]): Glue[][] {
  const {namesSetting, names = []} = host.instructions ?? {}
  const linked = (pathOf: (folder: string) => string): Glue[] =>
    rows.flatMap(({source, folder = ''}) => (project.tree.typeOf(pathOf(folder)) ? [] : linkTo(pathOf(folder), source)))
  const sources = rows.map(({source, folder = ''}) => source.slice(folder.length)).filter((name) => !name.includes('/'))
  return [
    rows.flatMap((row) => importOf(project, host, row)),
    linked((folder) => ownInstructionsOf(project, host, folder)),
    namesSetting && sources.length > 0 ? settingFor(project, namesSetting, unique(sources)) : [],
    names.includes(sharedInstructions) ? linked((folder) => folder + sharedInstructions) : []
  ].map((way) => lastOfEach(way, ({path}) => path))
}

function importOf(project: Project, host: Host, {source, folder}: Row): Glue[] {
  const {imports} = host.instructions ?? {}
  const path = ownInstructionsOf(project, host, folder)
  const [type, file] = [project.tree.typeOf(path), project.file(path)]
  if (!imports || !takesImports(imports, path) || path === source || (type && (type !== 'file' || file.obstacle)))
    return []
  const target = relativePath(parentOf(path), source)
  const line = `@${/^\.[^./]/.test(target) ? './' : ''}${target}`
  const end = lineEndOf(file.text)
  const before = type ? `${rawOf(file)}${file.text === '' || /[\r\n]$/.test(file.text) ? '' : end}${end}` : ''
  return [{path, text: `${before}${line}${end}`, what: `an import of ${source}`}]
}

function settingFor(project: Project, {file: path, key}: {file: string; key: string[]}, added: string[]): Glue[] {
  const file = project.file(path)
  const root = configRootOf(file)
  const holders = key.map((_, depth) => key.slice(0, depth).reduce(childOf, root))
  const names = toList(key.reduce(childOf, root)?.value)
  const fits =
    holders.every((holder) => !holder || isRecord(holder.value)) && names.every((name) => typeof name === 'string')
  const type = project.tree.typeOf(path)
  if (type && (type !== 'file' || !root || !fits || generatorOf(project, path))) return []
  const text = withValues(root ? file.text : '{}\n', [[key, unique([...names, ...added])]])
  return [{path, text: rawOf({...file, text}), what: `${added.join(' and ')} under ${key.join('.')}`}]
}

/** For each folder that the host scans: one link for the whole folder if that will do, or else a link for each skill. */
export function glueForSkills(project: Project, host: Host, rows: Row[]): Glue[][] {
  const skills = rows.map(({source}) => parentOf(source))
  const [from, another] = unique(rows.map(({source}) => placeOfFile(project, source)?.folder ?? ''))
  const folders = (host.skill?.folders ?? []).toSorted(
    (left, right) => Number(right === sharedSkills) - Number(left === sharedSkills)
  )
  return folders.flatMap((folder) => {
    const each = skills
      .map((skill) => linkTo(folder + nameOf(skill), project.realPath(skill)))
      .filter(({path}) => !project.tree.typeOf(path))
    return !project.tree.typeOf(folder) && from && another === undefined
      ? [[linkTo(withoutSlash(folder), project.realPath(from))], each]
      : [each]
  })
}
