import fs from 'node:fs'
import nodePath from 'node:path'
import {findVisibleRoot, readLayout} from '@skillfence/config'
import {
  CannotRun,
  cached,
  findRoot,
  isFolder,
  type Parse,
  prefixesOf,
  realFolder,
  toProjectPath,
  withRealFolders
} from '@skillfence/project'
import {loadParser, nothingToCheck, open, type Run, select, withConfig} from '@skillfence/remark-preset-lint/engine'

/** What is to be checked in one project. */
export interface Target {
  run: Run
  subjects: string[]
  /** What goes before its paths in the output, when it is not the outermost project. */
  prefix: string
}

export interface Place {
  root: string
  path: string
}

export function workingFolder(): string {
  return realFolder(process.cwd())
}

export function workingRoot(): string {
  return findRoot(workingFolder(), workingFolder())
}

export async function openRoot(): Promise<Run> {
  return open(readLayout(workingRoot()), await loadParser())
}

/** The project and project path of what the user typed, which need not exist. */
export function placeOf(typed: string): Place {
  const {absolute, isDirectory} = followFolders(nodePath.resolve(typed))
  const root = findRoot(isDirectory ? absolute : nodePath.dirname(absolute), workingFolder())
  const path = toProjectPath(root, absolute) ?? ''
  return {root, path: isDirectory && path !== '' ? `${path}/` : path}
}

/** Sorts paths into their projects. No path means the whole project. Each config is checked before any file is. */
export function findTargets(typed: string[], parse: Parse): Target[] {
  const absent = typed.filter((path) => !statOf(path, fs.lstatSync))
  if (absent.length > 0) throw new CannotRun(absent.map((path) => ({text: `${path}: no such file or folder`})))
  const places =
    typed.length > 0 ? typed.filter((path) => !leavesByLink(path)).map(placeOf) : [{root: workingRoot(), path: ''}]
  const visible = new Map<string, boolean>()
  const projects = new Map<string, {run: Run; subjects: Set<string>}>()

  function add({root, path}: Place): void {
    const {run, subjects} = cached(projects, root, () => ({
      run: open(readLayout(root), parse),
      subjects: new Set<string>()
    }))
    const {listing, disk} = run.project
    const found = disk.locate(path)
    // The shell may spell a name in another case or Unicode form than the disk does.
    const spelt = disk.typeOf(path) === undefined && typeof found === 'object' ? found.path : path
    for (const subject of select(run, spelt)) subjects.add(subject)
    if (!isFolder(spelt) || !listing.has(spelt)) return
    for (const folder of listing.nestedProjects(spelt)) add({root: nodePath.resolve(root, folder), path: ''})
  }

  for (const place of places) {
    const isChosen =
      place.path === '' || cached(visible, place.root, () => findVisibleRoot(place.root, workingFolder()) !== undefined)
    if (isChosen) add(place)
  }
  const all = [...projects.values()]
  const whole = places.find(({path}) => path === '')
  const wholeRun = whole && projects.get(whole.root)?.run
  if (wholeRun && all.every(({subjects}) => subjects.size === 0)) throw nothingToCheck(wholeRun)

  const prefixes = prefixesOf([...projects.keys()])
  return all.map(({run, subjects}) => ({
    run,
    subjects: withConfig(run, [...subjects]),
    prefix: prefixes.get(run.root) ?? ''
  }))
}

/** Whether a path inside the project leads out of it through a link to a folder. */
function leavesByLink(typed: string): boolean {
  const given = nodePath.resolve(workingFolder(), typed)
  const real = followFolders(given).absolute
  return (
    real !== given &&
    toProjectPath(workingRoot(), given) !== undefined &&
    toProjectPath(workingRoot(), real) === undefined
  )
}

function followFolders(given: string): {absolute: string; isDirectory: boolean} {
  const isDirectory = statOf(given, fs.statSync)?.isDirectory() === true
  return {absolute: isDirectory ? realFolder(given) : withRealFolders(given), isDirectory}
}

function statOf(path: string, stat: (path: string) => fs.Stats): fs.Stats | undefined {
  try {
    return stat(path)
  } catch {
    return undefined
  }
}
