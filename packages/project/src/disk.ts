import fs from 'node:fs'
import nodePath from 'node:path'
import {cached} from './collections.js'
import {ancestorsOf, compareCodePoints, parentOf, toProjectPath, withoutSlash} from './paths.js'

export type EntryType = 'file' | 'folder' | 'link' | 'special'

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
  readonly #folders = new Map<string, Map<string, EntryType> | undefined>()
  readonly #spellings = new Map<string, Map<string, string[]>>()
  readonly #laidUnder = new Map<string, string[]>()
  #realRoot: string | undefined

  constructor(root: string, overlay: Overlay = new Map()) {
    this.root = root
    this.overlay = overlay
    for (const path of overlay.keys())
      for (const folder of ancestorsOf(path)) cached(this.#laidUnder, folder, () => []).push(path)
  }

  absolute(path: string): string {
    return nodePath.join(this.root, path)
  }

  /** The names in a folder, in code point order. Gives nothing when the folder cannot be read. */
  entries(folder: string): Map<string, EntryType> | undefined {
    return cached(this.#folders, folder, () => {
      const entries = this.#layOver(folder, this.#readFolder(folder))
      return entries && new Map([...entries].sort(([left], [right]) => compareCodePoints(left, right)))
    })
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
    const index = cached(this.#spellings, folder, () => {
      const groups = new Map<string, string[]>()
      for (const entry of this.entries(folder)?.keys() ?? []) cached(groups, fold(entry), () => []).push(entry)
      return groups
    })
    return index.get(fold(name)) ?? []
  }

  #spelling(folder: string, wanted: string): string | undefined {
    if (this.entries(folder)?.has(wanted)) return wanted
    const names = this.spellings(folder, wanted)
    return names.find((name) => name.normalize() === wanted.normalize()) ?? names[0]
  }

  #readFolder(folder: string): Map<string, EntryType> | undefined {
    try {
      const found = fs.readdirSync(this.absolute(folder), {withFileTypes: true})
      return new Map(found.map((entry) => [entry.name, typeOfEntry(entry)]))
    } catch {
      return undefined
    }
  }

  #layOver(folder: string, read: Map<string, EntryType> | undefined): Map<string, EntryType> | undefined {
    let entries = read
    for (const path of this.#laidUnder.get(folder) ?? []) {
      const text = this.overlay.get(path)
      const [name = '', ...deeper] = path.slice(folder.length).split('/')
      entries ??= new Map()
      if (text === null && deeper.length === 0) entries.delete(name)
      else if (text !== null && !entries.has(name)) entries.set(name, deeper.length > 0 ? 'folder' : 'file')
    }
    return entries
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
