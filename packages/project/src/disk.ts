import fs from 'node:fs'
import nodePath from 'node:path'
import {cached, groupBy} from './collections.js'
import {type Content, contentOf, missing, readContentAt, unreadable} from './content.js'
import {ancestorsOf, compareCodePoints, parentOf, toProjectPath, withoutSlash} from './paths.js'

export type EntryType = 'file' | 'folder' | 'link' | 'special'

type Entries = Map<string, EntryType>

/** Text laid over the disk, by project path. `null` hides a file. */
export type Overlay = ReadonlyMap<string, string | null>

export interface Located {
  /** The path as it is spelt on disk. */
  path: string
  exactCase: boolean
}

/** What is on disk under the root, ignored or not. It never follows a link out of the root. */
export class Disk {
  readonly root: string
  readonly overlay: Overlay
  readonly #folders = new Map<string, Entries | undefined>()
  readonly #spellings = new Map<string, Map<string, string[]>>()
  readonly #laidUnder = new Map<string, string[]>()
  #saved = {folders: new Map<string, Entries | undefined>(), files: new Map<string, Content>()}
  #realRoot: string | undefined

  constructor(root: string, overlay: Overlay = new Map()) {
    this.root = root
    this.overlay = overlay
    for (const path of overlay.keys())
      for (const folder of ancestorsOf(path)) cached(this.#laidUnder, folder, () => []).push(path)
  }

  absolute(path: string): string {
    return this.root.endsWith(nodePath.sep) ? this.root + path : this.root + nodePath.sep + path
  }

  /** The same disk under another overlay. What either has read, neither reads again. */
  under(overlay: Overlay): Disk {
    const disk = new Disk(this.root, overlay)
    disk.#saved = this.#saved
    return disk
  }

  /** The names in a folder, in code point order. Gives nothing when the folder cannot be read. */
  entries(folder: string): Entries | undefined {
    return cached(this.#folders, folder, () => {
      const saved = cached(this.#saved.folders, folder, () => this.#readFolder(folder))
      return this.#layOver(folder, saved)
    })
  }

  /** The text of a file, or why it cannot be had. */
  read(path: string): Content {
    const laid = this.overlay.get(path)
    if (typeof laid === 'string') return contentOf(laid)
    const type = this.typeOf(path)
    if (type === undefined) return missing
    if (type === 'file') return cached(this.#saved.files, path, () => readContentAt(this.absolute(path)))
    if (type !== 'link') return unreadable('it is not a regular file', 'replace it, or add it to "ignore"')
    const target = this.follow(path)
    if (target === 'broken') return unreadable('it is a dangling or looping link', 'mend or remove the link')
    if (target === 'outside') return unreadable('it links out of the project', 'copy it in, or add it to "ignore"')
    return this.read(target.path)
  }

  /** Lets go of a file's text. It is read again if it is asked for. */
  release(path: string): void {
    this.#saved.files.delete(path)
  }

  typeOf(path: string): EntryType | undefined {
    if (path === '') return 'folder'
    const folder = parentOf(path)
    return this.entries(folder)?.get(withoutSlash(path).slice(folder.length))
  }

  /** Where a path really is once links are followed. */
  follow(path: string): {path: string} | 'outside' | 'broken' {
    try {
      this.#realRoot ??= fs.realpathSync.native(this.root)
      const real = fs.realpathSync.native(this.absolute(withoutSlash(path)))
      const inside = toProjectPath(this.#realRoot, real)
      if (inside === undefined) return 'outside'
      return {path: inside !== '' && fs.statSync(real).isDirectory() ? `${inside}/` : inside}
    } catch {
      return 'broken'
    }
  }

  /** Finds a path whatever its case and Unicode form. What lies behind a link out of the root cannot be known. */
  locate(path: string): Located | 'unknown' | undefined {
    let real = ''
    let spelt = ''
    let exactCase = true
    for (const wanted of path.split('/').filter(Boolean)) {
      if (real !== '' && !real.endsWith('/')) return undefined
      if (!this.entries(real)) return 'unknown'
      const name = this.#spelling(real, wanted)
      if (name === undefined) return undefined
      exactCase &&= name.normalize() === wanted.normalize()
      const type = this.typeOf(real + name)
      const next = type === 'link' ? this.follow(real + name) : {path: real + name + (type === 'folder' ? '/' : '')}
      if (next === 'outside') return 'unknown'
      if (next === 'broken') return undefined
      real = next.path
      spelt += name + (real === '' || real.endsWith('/') ? '/' : '')
    }
    return {path: spelt, exactCase}
  }

  /** The names in a folder that differ from this one only by case or Unicode form, itself included. */
  spellings(folder: string, name: string): string[] {
    const index = cached(this.#spellings, folder, () => groupBy(this.entries(folder)?.keys() ?? [], fold))
    return index.get(fold(name)) ?? []
  }

  #spelling(folder: string, wanted: string): string | undefined {
    if (this.entries(folder)?.has(wanted)) return wanted
    const names = this.spellings(folder, wanted)
    return names.find((name) => name.normalize() === wanted.normalize()) ?? names[0]
  }

  #readFolder(folder: string): Entries | undefined {
    try {
      const found = fs.readdirSync(this.absolute(folder), {withFileTypes: true})
      const entries: Entries = new Map()
      for (const entry of found.sort((left, right) => compareCodePoints(left.name, right.name)))
        entries.set(entry.name, typeOfEntry(entry))
      return entries
    } catch {
      return undefined
    }
  }

  #layOver(folder: string, saved: Entries | undefined): Entries | undefined {
    const laid = this.#laidUnder.get(folder)
    if (!laid) return saved
    const entries: Entries = new Map(saved)
    for (const path of laid) {
      const isHidden = this.overlay.get(path) === null
      const [name = '', ...deeper] = path.slice(folder.length).split('/')
      if (isHidden && deeper.length === 0) entries.delete(name)
      else if (!isHidden && !entries.has(name)) entries.set(name, deeper.length > 0 ? 'folder' : 'file')
    }
    return new Map([...entries].sort(([left], [right]) => compareCodePoints(left, right)))
  }
}

function fold(name: string): string {
  return name.normalize().toLowerCase()
}

function typeOfEntry(entry: fs.Dirent): EntryType {
  if (entry.isFile()) return 'file'
  if (entry.isDirectory()) return 'folder'
  return entry.isSymbolicLink() ? 'link' : 'special'
}
