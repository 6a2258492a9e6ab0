import {type Project, parentOf, resolvePath} from '@skillfence/core'
import {coversPattern} from '@skillfence/hosts'
import {
  type Definitions,
  type Flags,
  foldersMeant,
  manifestsNamed,
  type ParsedCall,
  parseArguments,
  type ScriptCall,
  valued
} from './call.js'

const flags: Flags = {
  valued: valued({
    file: '-f --justfile',
    other: '-d --working-directory --color --shell --dotenv-path --dotenv-filename -E'
  }),
  plain: /^(?:-[nqv]+|--(?:dry-run|quiet|verbose|yes|unstable|no-deps|no-dotenv))$/
}

export function justCalls(args: string[]): ParsedCall[] {
  const {words = [], file} =
    parseArguments(args, flags, (taken) => taken.filter((word) => !word.includes('=')).length === 2) ?? {}
  const [name = '', next] = words.filter((word) => !word.includes('='))
  return [{runner: 'just', name, written: `just ${name}`, file, next}]
}

export const justfileGlob = '{justfile,Justfile,JUSTFILE,.justfile}'

export function justRecipes(project: Project, path: string, {folder, file}: ScriptCall): Definitions | undefined {
  const folders = foldersMeant(project, path, folder)
  const chosen =
    file === undefined
      ? manifestsNamed(project, justfileGlob)
      : folders.flatMap((one) => resolvePath(one, file) ?? []).filter((one) => project.listing.has(one))
  return project.index(['just recipes', chosen.join(), String(folders.length)], () => {
    const lists = chosen.map((one) => recipesOf(project, one, [one]))
    const names = lists.flatMap((list) => list ?? [])
    if (folders.length === 0 || lists.includes(undefined) || names.length === 0) return undefined
    return {has: (name) => names.some((known) => coversPattern(known, name)), names, lack: 'no justfile has a recipe'}
  })
}

const deepestModule = 5

/** A module's recipes are named as `module::recipe`. Gives nothing where an import cannot be read. */
function recipesOf(project: Project, path: string, trail: string[]): string[] | undefined {
  const {text} = project.file(path)
  const inner = (candidates: string[]): string[] | undefined => {
    const found = candidates
      .map((name) => resolvePath(parentOf(path), name))
      .find((one) => one !== undefined && project.listing.has(one))
    if (!found || trail.includes(found) || trail.length > deepestModule) return undefined
    return project.index(['recipes', found], () => recipesOf(project, found, [...trail, found]))
  }
  const own = Array.from(
    text.matchAll(/^(?:alias ([\w-]+)|@?(?!(?:set|export|import|mod)\??\s)([\w-]+)(?![\w-]|\s*:=)[^\r\n]*:)/gm),
    ([, alias, name = '']) => alias ?? name
  )
  const imported = Array.from(text.matchAll(/^import\?? +['"](.+?)['"]/gm), ([, name = '']) => inner([name]))
  const modules = [...text.matchAll(/^mod\?? +([\w-]+)(?: +['"](.+?)['"])?/gm)].flatMap(([, name = '', place]) => {
    const recipes = inner([
      place ?? `${name}.just`,
      ...['mod.just', 'justfile', '.justfile'].map((entry) => `${place ?? name}/${entry}`)
    ])
    return [name, ...(recipes ?? ['*']).map((recipe) => `${name}::${recipe}`)]
  })
  return imported.includes(undefined) ? undefined : [...own, ...modules, ...imported.flatMap((list) => list ?? [])]
}
