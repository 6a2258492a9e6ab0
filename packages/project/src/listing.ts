import fs from 'node:fs'
import ignore, {type Ignore} from 'ignore'
import {cached} from './collections.js'
import type {Disk} from './disk.js'
import {Globs} from './globs.js'
import {configName, isFolder, nameOf, parentOf} from './paths.js'

const alwaysSkipped = new Set(['.git', 'node_modules'])
const ignoreFiles = ['.gitignore', '.remarkignore']

interface IgnoreFile {
  folder: string
  patterns: Ignore
}

/** The paths that belong to the project: what is on disk, less what is ignored or has a config of its own. */
export class Listing {
  readonly disk: Disk
  readonly #ignored: Globs
  readonly #children = new Map<string, string[]>()
  readonly #ignoreFiles = new Map<string, IgnoreFile[]>()

  constructor(disk: Disk, ignored: readonly string[] = []) {
    this.disk = disk
    this.#ignored = new Globs(ignored.some((glob) => !glob.startsWith('!')) ? ignored : [])
  }

  /** Whether this path, or a folder above it, is ignored. It need not exist. */
  ignores(path: string): boolean {
    return path !== '' && (this.ignores(parentOf(path)) || this.#ignoresEntry(path))
  }

  has(path: string): boolean {
    if (path === '') return true
    const parent = parentOf(path)
    if (!this.has(parent)) return false
    const type = this.disk.typeOf(path)
    if (type === undefined || (type === 'folder') !== isFolder(path)) return false
    return !this.#ignoresEntry(path) && !this.isNestedProject(path)
  }

  isNestedProject(path: string): boolean {
    return path !== '' && isFolder(path) && this.disk.typeOf(path + configName) !== undefined
  }

  /** Every path under a folder, depth first. A link to a folder is listed and not entered. */
  *walk(folder = '', reaches: (folder: string) => boolean = () => true): Generator<string> {
    for (const path of this.children(folder)) {
      if (!isFolder(path)) yield path
      else if (reaches(path) && !this.isNestedProject(path)) {
        yield path
        yield* this.walk(path, reaches)
      }
    }
  }

  /** The folders under one that have a config of their own. */
  nestedProjects(folder: string): string[] {
    const folders = this.children(folder).filter(isFolder)
    return folders.flatMap((path) => (this.isNestedProject(path) ? [path] : this.nestedProjects(path)))
  }

  /** What is directly in a folder and not ignored, nested projects included. */
  children(folder: string): string[] {
    return cached(this.#children, folder, () =>
      [...(this.disk.entries(folder) ?? [])]
        .map(([name, type]) => folder + name + (type === 'folder' ? '/' : ''))
        .filter((path) => !this.#ignoresEntry(path))
    )
  }

  #ignoresEntry(path: string): boolean {
    if (alwaysSkipped.has(nameOf(path)) || this.#ignored.covers(path)) return true
    for (const {folder, patterns} of this.#ignoreFilesOver(parentOf(path))) {
      const {ignored, unignored} = patterns.test(path.slice(folder.length))
      if (ignored || unignored) return ignored
    }
    return false
  }

  /** Nearest first, as in git. `.remarkignore` comes before the `.gitignore` beside it. */
  #ignoreFilesOver(folder: string): IgnoreFile[] {
    return cached(this.#ignoreFiles, folder, () => {
      const here = ignoreFiles.filter((name) => this.disk.typeOf(folder + name) === 'file')
      const above = folder === '' ? [] : this.#ignoreFilesOver(parentOf(folder))
      return [...here.reverse().map((name) => ({folder, patterns: this.#readPatterns(folder + name)})), ...above]
    })
  }

  #readPatterns(path: string): Ignore {
    const patterns = ignore({ignorecase: false, allowRelativePaths: true})
    try {
      return patterns.add(fs.readFileSync(this.disk.absolute(path), 'utf8'))
    } catch {
      // Git too treats an ignore file that it cannot read as empty.
      return patterns
    }
  }
}
