import fs from 'node:fs'
import nodePath from 'node:path'
import {ancestorsOf, cached, withoutSlash} from '@skillfence/core'
import {readContentAt} from './content.js'
import {parseRawDiff} from './differences.js'
import {checkoutOf, folderFrom} from './find-root.js'
import {tryGit} from './git.js'
import {type Move, Renames} from './renames.js'

/** How many of the latest commits that removed or renamed a file are read. */
const historyDepth = 2000

/** What git knows of a project, and the disk does not show. Each question is put once, and only if it comes up. */
export class Checkout {
  readonly #root: string
  readonly #top: string
  readonly #modes = new Map<string, boolean>()
  #submodules: string[] | undefined
  #sparse: Set<string> | undefined
  #history: {gone: Set<string>; renames: Renames} | undefined

  constructor(root: string) {
    this.#root = root
    this.#top = checkoutOf(root) ?? root
  }

  /** Whether a path may be in the repository, in a submodule or a folder that this checkout leaves out. */
  leavesOut(path: string): boolean {
    this.#submodules ??= this.#emptySubmodules()
    const fromTop = `${folderFrom(this.#top, this.#root)}${withoutSlash(path)}/`
    return this.sparsePaths.has(withoutSlash(path)) || this.#submodules.some((folder) => fromTop.startsWith(folder))
  }

  /** The files that a sparse checkout leaves out, and the folders above them. */
  get sparsePaths(): ReadonlySet<string> {
    this.#sparse ??= this.#readSparsePaths()
    return this.#sparse
  }

  /** Where it does not, git would check a link out as a file of text. */
  get makesLinks(): boolean {
    return this.#ask('config', '--type=bool', 'core.symlinks').trim() !== 'false'
  }

  /** Whether git's index has a file without its run bit. One in a merge conflict has no mode yet. */
  stagesWithoutRunBit(path: string): boolean {
    return cached(this.#modes, path, () => /^100644 \w+ 0\t/.test(this.#ask('ls-files', '--stage', '--', path)))
  }

  /** Only renames that changed no byte are followed, since git can find those without reading a file. */
  removalOf(path: string): {movedTo: string | undefined} | undefined {
    this.#history ??= this.#readHistory()
    const {gone, renames} = this.#history
    const known = [withoutSlash(path), `${withoutSlash(path)}/`].find((candidate) => gone.has(candidate))
    if (known === undefined) return undefined
    const stops = new Set([known])
    for (const stop of stops) if (renames.isSure(stop)) stops.add(renames.renamedTo(stop) ?? stop)
    return {movedTo: [...stops].slice(1).at(-1)}
  }

  #readHistory(): {gone: Set<string>; renames: Renames} {
    const flags = [
      '--format=',
      '--raw',
      '-z',
      '--no-abbrev',
      '--relative',
      '--first-parent',
      '-m',
      '--diff-filter=DR',
      '--find-renames=100%'
    ]
    const changes = parseRawDiff(this.#ask('log', ...flags, `--max-count=${historyDepth}`)).reverse()
    return {
      gone: new Set(changes.flatMap(({path}) => [path, ...ancestorsOf(path)])),
      renames: new Renames(
        changes.flatMap(({path, renamedTo}): Move[] => (renamedTo === undefined ? [] : [[path, renamedTo]]))
      )
    }
  }

  #emptySubmodules(): string[] {
    const {text} = readContentAt(nodePath.join(this.#top, '.gitmodules'))
    return Array.from(
      text.matchAll(/^[ \t]*path[ \t]*=[ \t]*"?([^"\r\n]+)/gm),
      ([, path = '']) => `${path.trim()}/`
    ).filter((folder) => !fs.existsSync(nodePath.join(this.#top, folder, '.git')))
  }

  #readSparsePaths(): Set<string> {
    // Where `.git` is a file, as in a second work tree, only git can say.
    const marker = fs.statSync(nodePath.join(this.#top, '.git'), {throwIfNoEntry: false})
    if (!marker?.isFile() && !fs.existsSync(nodePath.join(this.#top, '.git/info/sparse-checkout'))) return new Set()
    const skipped = this.#ask('ls-files', '-z', '-t')
      .split('\0')
      .flatMap((entry) => (entry.startsWith('S ') ? entry.slice(2) : []))
    return new Set(skipped.flatMap((path) => [path, ...ancestorsOf(path).map(withoutSlash)]))
  }

  #ask(...args: string[]): string {
    return (checkoutOf(this.#root) && tryGit(this.#root, args)?.toString()) ?? ''
  }
}
