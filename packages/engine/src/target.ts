import fs from 'node:fs'
import nodePath from 'node:path'
import {findVisibleRoot} from '@skillfence/config'
import {CannotRun, cached, isFolder, resolvePath, toProjectPath} from '@skillfence/core'
import {Disk, findRoot, prefixesOf, realFolder, withRealFolders} from '@skillfence/project'
import type {OpenOptions, Parts, Run} from './open.js'
import {open} from './open.js'
import {nothingToCheck, select, withConfig} from './select.js'

/** What is to be checked in one project. */
export interface Target {
  run: Run
  subjects: string[]
  /** What goes before its paths in the output, when it is not the outermost project. */
  prefix: string
  /** The paths that the user named, and on which no rule runs. */
  kindless: string[]
}

export interface Place {
  root: string
  path: string
}

/** The project and project path of what the user typed, which need not exist. */
export function placeOf(typed: string, cwd: string): Place {
  const {absolute, isDirectory} = followFolders(nodePath.resolve(cwd, typed))
  const root = findRoot(isDirectory ? absolute : nodePath.dirname(absolute), cwd)
  const path = toProjectPath(root, absolute) ?? ''
  return {root, path: isDirectory && path !== '' ? `${path}/` : path}
}

/** Sorts paths into their projects. No path means the whole project. Each config is checked before any file is. */
export async function findTargets(parts: Parts, typed: string[], given: OpenOptions): Promise<Target[]> {
  const options = {...given, cwd: given.cwd ?? realFolder(process.cwd())}
  const {cwd} = options
  const absent = typed.filter((path) => !statOf(nodePath.resolve(cwd, path), fs.lstatSync))
  if (absent.length > 0) throw new CannotRun(absent.map((path) => ({text: `${path}: no such file or folder`})))
  const projects = new Map<string, Omit<Target, 'prefix' | 'subjects'> & {subjects: Set<string>}>()

  async function projectAt(root: string): Promise<NonNullable<ReturnType<typeof projects.get>>> {
    const known = projects.get(root)
    if (known) return known
    const disk = new Disk(root)
    if (typed.length === 0 || typed.some((path) => nodePath.resolve(cwd, path) === root)) await disk.readAhead()
    const run = await open(parts, root, {...options, disk})
    return cached(projects, root, () => ({run, subjects: new Set(), kindless: []}))
  }

  async function add({root, path}: Place, alias?: string): Promise<boolean> {
    const {run, subjects} = await projectAt(root)
    const {listing, tree, kinds} = run.project
    const found = tree.locate(resolvePath('', path))
    // The shell may spell a name in another case or Unicode form than the disk does.
    const spelt = tree.typeOf(path) === undefined && typeof found === 'object' ? found.path : path
    const selected = [
      ...select(run, spelt),
      ...(alias === undefined ? [] : select(run, isFolder(spelt) ? `${alias}/` : alias))
    ]
    for (const subject of selected) subjects.add(subject)
    const nested = isFolder(spelt) && listing.has(spelt) ? listing.nestedProjects(spelt, kinds.sieveIn) : []
    for (const folder of nested) await add({root: nodePath.resolve(root, folder), path: ''})
    return nested.length > 0 || selected.some((subject) => kinds.of(subject) !== undefined)
  }

  const top = findRoot(cwd, cwd)
  const visible = new Map<string, boolean>()
  let whole: string | undefined
  for (const path of typed.length > 0 ? typed : [top]) {
    const [place, absolute] = [placeOf(path, cwd), nodePath.resolve(cwd, path)]
    const real = followFolders(absolute).absolute
    const leavesByLink = toProjectPath(top, absolute) !== undefined && toProjectPath(top, real) === undefined
    const isChosen =
      place.path === '' ||
      options.replacesConfigs ||
      cached(visible, place.root, () => findVisibleRoot(place.root, cwd) !== undefined)
    const isChecked =
      !leavesByLink &&
      isChosen &&
      (await add(place, real === absolute ? undefined : toProjectPath(place.root, absolute)))
    if (place.path === '' && !leavesByLink) whole ??= place.root
    else if (!isChecked)
      (await projectAt(projects.has(place.root) ? place.root : top)).kindless.push(
        projects.has(place.root) ? place.path : path
      )
  }

  const all = [...projects.values()]
  const wholeRun = whole && projects.get(whole)?.run
  if (wholeRun && !options.mayBeEmpty && all.every(({subjects}) => subjects.size === 0)) throw nothingToCheck(wholeRun)
  const prefixes = prefixesOf([...projects.keys()])
  return all.map(({run, subjects, kindless}) => ({
    run,
    subjects: withConfig(run, [...subjects]),
    prefix: prefixes.get(run.root) ?? '',
    kindless
  }))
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
