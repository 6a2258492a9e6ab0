import fs from 'node:fs'
import nodePath from 'node:path'
import type {EntryType, Located, ProjectPath, Tree} from '@skillfence/core'
import {
  ancestorsOf,
  cached,
  compareCodePoints,
  groupBy,
  isFolder,
  nameOf,
  parentOf,
  resolvePath,
  toProjectPath,
  withoutSlash
} from '@skillfence/core'
import {type Content, contentOf, missing, unreadable} from './content.js'
import type {Disk, Entries} from './disk.js'
import {withRealFolders} from './find-root.js'
import type {Write} from './write.js'

/** What stands at a path in place of the saved file: text, content that is read on demand, a link, or nothing at all. */
export type Laid = string | {read: () => Content; hasRunBit?: boolean | 'on disk alone'} | {link: string} | null
export type Overlay = ReadonlyMap<string, Laid>

/** The most links that one path may pass through, as on Linux. */
const mostLinks = 40

/** The disk with some files laid over it. Unsaved text and a git commit are both such overlays. */
export class FileTree implements Tree {
  readonly disk: Disk
  readonly #overlay: Map<string, Laid>
  readonly #folders = new Map<string, Entries | undefined>()
  readonly #entries = new Map<string, Entries | undefined>()
  readonly #realFolders = new Map<string, string | undefined>()
  readonly #spellings = new Map<string, Map<string, string[]>>()
  readonly #laidAndRead = new Set<string>()
  readonly #laidIn = new Map<string, Set<string>>()

  constructor(disk: Disk, overlay: Overlay = new Map()) {
    this.disk = disk
    this.#overlay = new Map(overlay)
    for (const path of overlay.keys())
      for (const folder of ancestorsOf(path))
        cached(this.#laidIn, folder, () => new Set()).add(path.slice(folder.length).split('/')[0] ?? '')
  }

  get overlay(): Overlay {
    return this.#overlay
  }

  /** The same tree with more files laid over it. */
  under(overlay: Overlay): FileTree {
    return new FileTree(this.disk, new Map([...this.overlay, ...overlay]))
  }

  entries(folder: string): Entries | undefined {
    return cached(this.#entries, folder, () => {
      const real = this.#realFolder(folder)
      return real === undefined ? undefined : this.#entriesAt(real)
    })
  }

  /** The names in a folder of plain files, joined by `/`. The path must have no link on the way. */
  plainNamesIn(folder: string): string | undefined {
    return this.#laidIn.has(folder) ? undefined : this.disk.plainNamesIn(folder)
  }

  /** Gives a file that is there other text. No path comes or goes, so all that is known of folders still holds. */
  retype(path: string, text: string): void {
    this.#overlay.set(this.realPath(path), text)
  }

  /** Whether a file's text has been asked for, so that something may depend on it. */
  hasRead(path: string): boolean {
    const real = this.realPath(path)
    return this.#laidAndRead.has(real) || this.disk.hasRead(real)
  }

  /** The text of a file, or why it cannot be had. */
  read(path: string): Content {
    const type = this.typeOf(path)
    if (type === undefined) return missing
    if (type !== 'file' && type !== 'link')
      return unreadable('it is not a regular file', 'replace it, or add it to "ignore"')
    const target = this.follow(path)
    if (target === 'broken') return unreadable('it is a dangling or looping link', 'correct or remove the link')
    if (target === 'outside') return unreadable('it links out of the project', 'copy it in, or add it to "ignore"')
    if (target.path !== path) return this.read(target.path)
    const laid = this.overlay.get(path)
    if (laid) this.#laidAndRead.add(path)
    if (typeof laid === 'string') return contentOf(laid)
    return laid && 'read' in laid ? laid.read() : this.disk.read(path)
  }

  typeOf(path: string): EntryType | undefined {
    if (path === '') return 'folder'
    const folder = parentOf(path)
    return this.entries(folder)?.get(withoutSlash(path).slice(folder.length))
  }

  follow(path: string): {path: string} | 'outside' | 'broken' {
    const isPlain = this.#realFolder(parentOf(path)) === parentOf(path) && this.typeOf(path) === 'file'
    return isPlain ? {path} : this.#resolve(path)
  }

  aimOf(link: string): string | undefined {
    const folder = this.#realFolder(parentOf(link)) ?? parentOf(link)
    return resolvePath(folder, this.#linkTarget(folder + nameOf(link)))
  }

  /** Whether a link to a folder lies on the way to a path. */
  isBehindLink(path: string): boolean {
    const folder = isFolder(path) ? path : parentOf(path)
    return (this.#realFolder(folder) ?? folder) !== folder
  }

  realPath(path: string): string {
    const target = this.follow(path)
    return typeof target === 'string' ? path : target.path
  }

  lacksRunBit(path: string): ReturnType<Tree['lacksRunBit']> {
    const real = this.realPath(path)
    const laid = this.overlay.get(real)
    const given = typeof laid === 'object' && laid && 'read' in laid ? laid.hasRunBit : undefined
    if (given === 'on disk alone') return this.disk.lacksRunBitInIndex(real)
    return given === undefined ? this.disk.lacksRunBit(real) : given ? undefined : 'on disk'
  }

  /** The write that gives a path some text, or removes it. */
  writeOf<Text extends string | null>(path: string, text: Text): Write & {text: Text} {
    return {root: this.disk.root, file: this.disk.absolute(path), text, read: this.read(path)}
  }

  locate(path: ProjectPath | undefined): Located | 'unknown' | undefined {
    if (path === undefined) return 'unknown'
    let real = ''
    let spelt = ''
    let exactCase = true
    for (const wanted of path.split('/').filter(Boolean)) {
      if (!isFolder(real)) return undefined
      if (!this.entries(real)) return 'unknown'
      const name = this.#spelling(real, wanted)
      if (name === undefined) return this.disk.checkout?.leavesOut(path) ? 'unknown' : undefined
      exactCase &&= name === wanted || name.normalize() === wanted.normalize()
      const type = this.typeOf(real + name)
      const next = type === 'link' ? this.follow(real + name) : {path: real + name + (type === 'folder' ? '/' : '')}
      if (next === 'outside') return 'unknown'
      if (next === 'broken') return undefined
      real = next.path
      spelt += name + (isFolder(real) ? '/' : '')
    }
    return {path: spelt, exactCase}
  }

  spellings(folder: string, name: string): string[] {
    const index = cached(this.#spellings, folder, () => groupBy(this.entries(folder)?.keys() ?? [], fold))
    return index.get(fold(name)) ?? []
  }

  #spelling(folder: string, wanted: string): string | undefined {
    if (this.entries(folder)?.has(wanted)) return wanted
    const names = this.spellings(folder, wanted)
    return names.find((name) => name.normalize() === wanted.normalize()) ?? names[0]
  }

  #resolve(path: string): {path: string} | 'outside' | 'broken' {
    const ahead = path.split('/').reverse()
    let real = ''
    let links = 0
    for (let name = ahead.pop(); name !== undefined; name = ahead.pop()) {
      if (name === '' || name === '.') continue
      if (!isFolder(real)) return 'broken'
      if (name === '..' && real === '') {
        // The way may lead back in, as `../project/docs` does.
        const absolute = nodePath.resolve(this.disk.root, '..', ...ahead.splice(0).reverse())
        const inside = toProjectPath(this.disk.root, withRealFolders(absolute))
        if (inside === undefined) return fs.existsSync(absolute) ? 'outside' : 'broken'
        ahead.push(...inside.split('/').reverse())
        continue
      }
      const type = name === '..' ? 'folder' : this.#entriesAt(real)?.get(name)
      if (type === undefined || (type === 'link' && ++links > mostLinks)) return 'broken'
      if (type === 'link')
        ahead.push(
          ...this.#linkTarget(real + name)
            .split('/')
            .reverse()
        )
      else real = name === '..' ? parentOf(real) : real + name + (type === 'folder' ? '/' : '')
    }
    return {path: real}
  }

  #linkTarget(path: string): string {
    const laid = this.overlay.get(path)
    if (!laid || typeof laid === 'string' || !('link' in laid)) return this.disk.linkTarget(path)
    return laid.link.startsWith('/') ? nodePath.relative(this.disk.absolute(parentOf(path)), laid.link) : laid.link
  }

  #realFolder(folder: string): string | undefined {
    return cached(this.#realFolders, folder, () => {
      if (folder === '') return ''
      const type = this.typeOf(folder)
      const [parent, realParent] = [parentOf(folder), this.#realFolder(parentOf(folder))]
      if (type === 'folder') return realParent === parent ? folder : realParent + folder.slice(parent.length)
      const target = type === 'link' ? this.#resolve(folder) : 'broken'
      return typeof target === 'object' && isFolder(target.path) ? target.path : undefined
    })
  }

  #entriesAt(folder: string): Entries | undefined {
    const names = this.#laidIn.get(folder)
    if (!names) return this.disk.entries(folder)
    return cached(this.#folders, folder, () => {
      const entries: Entries = new Map(this.disk.entries(folder))
      for (const name of names) {
        const laid = this.overlay.get(folder + name)
        if (laid || laid === '') entries.set(name, typeof laid === 'object' && 'link' in laid ? 'link' : 'file')
        // A folder whose files are all hidden was not there either.
        else if (this.#laidIn.has(`${folder}${name}/`) && this.#entriesAt(`${folder}${name}/`)?.size)
          entries.set(name, 'folder')
        else entries.delete(name)
      }
      return new Map([...entries].sort(([left], [right]) => compareCodePoints(left, right)))
    })
  }
}

function fold(name: string): string {
  return name.normalize().toLowerCase()
}

/** The part of an overlay by absolute paths that lies under a root, by project paths. */
export function overlayUnder(root: string, byAbsolutePath: Overlay | undefined): Map<string, Laid> {
  const overlay = new Map<string, Laid>()
  for (const [absolute, laid] of byAbsolutePath ?? []) {
    const path = toProjectPath(root, absolute)
    if (path) overlay.set(path, laid)
  }
  return overlay
}
