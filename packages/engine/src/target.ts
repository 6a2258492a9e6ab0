import nodePath from 'node:path'
import {findVisibleRoot} from '@skillfence/config'
import {CannotRun, cached, isFolder, resolvePath, toProjectPath} from '@skillfence/core'
import {Disk, findRoot, prefixesOf, realFolder} from '@skillfence/project'
import {exists, type Location, locationOf, withFoldersFollowed} from './location.js'
import {type OpenOptions, open, type Parts, type Run} from './open.js'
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

type Gathered = Pick<Target, 'run' | 'kindless'> & {subjects: Set<string>}

/** Sorts paths into their projects. No path means the whole project. Each config is checked before any file is. */
export async function findTargets(parts: Parts, typed: string[], given: OpenOptions): Promise<Target[]> {
  const cwd = given.cwd ?? realFolder(process.cwd())
  const absent = typed.filter((path) => !exists(nodePath.resolve(cwd, path)))
  if (absent.length > 0) throw new CannotRun(absent.map((path) => ({text: `${path}: no such file or folder`})))
  const gatherer = new Gatherer(parts, {...given, cwd})
  for (const path of typed.length > 0 ? typed : [findRoot(cwd, cwd)]) await gatherer.addTyped(path)
  return gatherer.targets()
}

/** Opens each project once, and collects its subjects. */
class Gatherer {
  readonly #parts: Parts
  readonly #options: OpenOptions & {cwd: string}
  /** The root of the working folder's project. */
  readonly #top: string
  readonly #projects = new Map<string, Gathered>()
  readonly #visible = new Map<string, boolean>()
  /** The first project that was asked for as a whole. */
  #whole: Gathered | undefined

  constructor(parts: Parts, options: OpenOptions & {cwd: string}) {
    this.#parts = parts
    this.#options = options
    this.#top = findRoot(options.cwd, options.cwd)
  }

  async addTyped(typed: string): Promise<void> {
    const location = locationOf(typed, this.#options.cwd)
    const absolute = nodePath.resolve(this.#options.cwd, typed)
    const real = withFoldersFollowed(absolute)
    const leavesByLink =
      toProjectPath(this.#top, absolute) !== undefined && toProjectPath(this.#top, real) === undefined
    if (!leavesByLink && this.#mayEnter(location)) {
      // A file may have a kind only under the name of a link that leads to it.
      const hasKind = await this.#add(location, real === absolute ? undefined : toProjectPath(location.root, absolute))
      if (location.path === '') this.#whole ??= this.#projects.get(location.root)
      if (hasKind || location.path === '') return
    }
    const holder = this.#projects.get(location.root)
    if (holder) holder.kindless.push(location.path)
    else (await this.#projectAt({root: this.#top, path: typed})).kindless.push(typed)
  }

  targets(): Target[] {
    const all = [...this.#projects.values()]
    if (this.#whole && !this.#options.mayBeEmpty && all.every(({subjects}) => subjects.size === 0))
      throw nothingToCheck(this.#whole.run)
    const prefixes = prefixesOf([...this.#projects.keys()])
    return all.map(({run, subjects, kindless}) => ({
      run,
      subjects: withConfig(run, [...subjects]),
      prefix: prefixes.get(run.root) ?? '',
      kindless
    }))
  }

  /** A nested project that the outer one ignores is entered only when it is named as a whole. */
  #mayEnter({root, path}: Location): boolean {
    const {replacesConfigs, cwd} = this.#options
    return path === '' || replacesConfigs || cached(this.#visible, root, () => findVisibleRoot(root, cwd) !== undefined)
  }

  /** Adds all that is at or under a place, nested projects too. Gives whether any of it has rules. */
  async #add(location: Location, alias?: string): Promise<boolean> {
    const {run, subjects} = await this.#projectAt(location)
    const {listing, tree, kinds} = run.project
    // The shell may spell a name in another case or Unicode form than the disk does.
    const found = tree.typeOf(location.path) ? undefined : tree.locate(resolvePath('', location.path))
    const path = typeof found === 'object' ? found.path : location.path
    const names = alias === undefined ? [path] : [path, isFolder(path) ? `${alias}/` : alias]
    const selected = names.flatMap((name) => select(run, name))
    for (const subject of selected) subjects.add(subject)
    const nested = isFolder(path) && listing.has(path) ? listing.nestedProjects(path, kinds.sieveIn) : []
    for (const folder of nested) await this.#add({root: nodePath.resolve(location.root, folder), path: ''})
    return nested.length > 0 || selected.some((subject) => kinds.of(subject) !== undefined)
  }

  async #projectAt({root, path}: Location): Promise<Gathered> {
    const known = this.#projects.get(root)
    if (known) return known
    const disk = new Disk(root)
    if (path === '') await disk.readAhead()
    const run = await open(this.#parts, root, {...this.#options, disk})
    return cached(this.#projects, root, () => ({run, subjects: new Set(), kindless: []}))
  }
}
