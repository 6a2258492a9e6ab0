// The files that a host finds when it looks for its permission rules.

import {posix} from 'node:path'
import {
  cached,
  chainTo,
  type Document,
  isFolder,
  namesUnder,
  type Project,
  spanOf,
  unique,
  withoutSlash
} from '@skillfence/core'
import {
  type ConfigLayer,
  configRootOf,
  type Host,
  isCertain,
  type Origin,
  type PermissionSources,
  type Scope,
  within
} from '@skillfence/hosts'
import {itemsOfConfig} from '../inventory/file-items.js'
import {objectionsToConfig} from '../settings/objections.js'

/** A user's own files, by paths that start with `~/`. */
export interface UserFiles {
  file(host: Host, path: string): Document | undefined
  namesIn(host: Host, folder: string): string[]
}

/** How a host is started. With nothing given, it starts at the root and its user has no rules. */
export interface Launch {
  folder?: string | undefined
  scope?: Scope | undefined
  user?: UserFiles | undefined
  /** Where the project and the home lie, for rules with absolute paths. A check does without, so that it is the same everywhere. */
  places?: {root: string; home: string} | undefined
  /** Whether to leave out what git ignores, which is one person's and so no promise of the team's. */
  onlyShared?: boolean | undefined
}

/** A file that gives a host no rules. The origin's text says why. */
export interface LostFile extends Origin {
  loss: 'dropped' | 'stops the host' | 'unread'
}

/** New texts for some of the project's files, by path. */
export type Texts = ReadonlyMap<string, string>

const standIns = {root: '/…/project', home: '/…/home'}

export class Sources implements PermissionSources {
  readonly folder: string
  readonly chain: string[]
  readonly start: string
  readonly scope: Scope | undefined
  readonly lost: LostFile[] = []
  readonly #project: Project
  readonly #host: Host
  readonly #launch: Launch
  readonly #texts: Texts
  readonly #isBlank: boolean
  readonly #files = new Map<string, Document | undefined>()
  readonly #layers = new Map<string, ConfigLayer | undefined>()

  /** `texts` take the place of the project's files. With `isBlank` they are all that it has. */
  constructor(project: Project, host: Host, launch: Launch, texts: Texts, isBlank: boolean) {
    this.#project = project
    this.#host = host
    this.#launch = launch
    this.#texts = texts
    this.#isBlank = isBlank
    this.folder = launch.folder ?? ''
    this.chain = chainTo(this.folder)
    this.start = this.absolute(this.folder)
    this.scope = launch.scope
  }

  file(path: string): Document | undefined {
    return cached(this.#files, path, () => {
      const file = this.#find(path)
      if (file?.obstacle) this.lost.push({file, at: {start: 0, end: 0}, text: file.obstacle.problem, loss: 'unread'})
      return file
    })
  }

  #find(path: string): Document | undefined {
    const {listing, tree} = this.#project
    const text = this.#texts.get(path)
    if (text !== undefined) return this.#project.file(path).withText(text)
    if (this.#isBlank || isFolder(path)) return undefined
    if (path.startsWith('~/')) return this.#launch.user?.file(this.#host, path)
    if (!tree.typeOf(path) || this.isFolder(this.absolute(path))) return undefined
    return this.#launch.onlyShared && listing.gitIgnores(path) ? undefined : this.#project.file(path)
  }

  filesIn(folder: string): Document[] {
    const names = folder.startsWith('~/')
      ? (this.#launch.user?.namesIn(this.#host, folder) ?? [])
      : namesUnder(this.#project, folder)
    const added = [...this.#texts.keys()].filter(
      (path) => path.startsWith(folder) && !path.includes('/', folder.length)
    )
    return unique([...names.map((name) => folder + name), ...added])
      .sort()
      .flatMap((path) => this.file(path) ?? [])
  }

  isFolder(path: string): boolean {
    const local = within(this.absolute(''), path)
    return local !== undefined && this.#project.tree.typeOf(this.#project.realPath(local)) === 'folder'
  }

  layers(paths: string[], like: string): ConfigLayer[] {
    return paths.flatMap((path) => this.#layerAt(path, like) ?? [])
  }

  #layerAt(path: string, like: string): ConfigLayer | undefined {
    return cached(this.#layers, path, () => {
      const file = this.file(path)
      if (!file || file.obstacle) return undefined
      const lost = this.#lossOf(file, like)
      if (lost) this.lost.push(lost)
      const root = lost ? undefined : configRootOf(file)
      return root && {file, root}
    })
  }

  #lossOf(file: Document, like: string): LostFile | undefined {
    const [project, host] = [this.#project, this.#host]
    const facts = host.configs?.find(({path}) => path === like)
    if (!facts) return undefined
    const reader = {host, facts, judges: true, base: this.folder, inPlugin: false}
    const grave = objectionsToConfig(project, file, reader).find(
      ({outcome}) => isCertain(outcome) && ['voided', 'fatal'].includes(outcome.effect)
    )
    // A hook, a server or a byte order mark can cost the whole file too.
    const isOurs = !file.path.startsWith('~/') && !this.#texts.has(file.path)
    const status = !grave && isOurs ? itemsOfConfig(project, reader, file.path).status : undefined
    if (!grave && status?.state !== 'dropped') return undefined
    const at = typeof grave?.at === 'object' ? spanOf(grave.at) : {start: 0, end: 0}
    const isFatal = grave ? grave.outcome.effect === 'fatal' : facts.broken.effect === 'fatal'
    return {file, at, text: grave?.problem ?? status?.why ?? '', loss: isFatal ? 'stops the host' : 'dropped'}
  }

  absolute(path: string): string {
    const {root, home} = this.#launch.places ?? standIns
    return withoutSlash(/^~(?:\/|$)/.test(path) ? posix.join(home, path.slice(1)) : posix.resolve(root, path)) || '/'
  }

  local(path: string): string | undefined {
    return within(this.start, this.absolute(path))
  }

  pathOf(word: string, folder = this.start): string {
    return /^~(?:\/|$)/.test(word) ? this.absolute(word) : posix.resolve(folder, word)
  }
}
