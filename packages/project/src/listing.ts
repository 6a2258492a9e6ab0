import fs from 'node:fs'
import type {Ignore} from 'ignore'
import {cached} from './collections.js'
import type {Disk} from './disk.js'
import {Globs} from './globs.js'
import {ignore} from './libraries.js'
import {configName, isFolder, parentOf} from './paths.js'

const alwaysSkipped = /(?:^|\/)(?:\.git|node_modules)\/?$/
const ignoreFiles = ['.gitignore', '.remarkignore']

/** Whether a folder is worth entering. */
type Reach = (folder: string) => boolean

interface IgnoreFile {
  folder: string
  patterns: Ignore
}

/** The paths that belong to the project: what is on disk, less what is ignored or has a config of its own. */
export class Listing {
  readonly disk: Disk
  readonly #ignored: Globs
  readonly #listed = new Map<string, boolean>()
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
    return cached(this.#listed, path, () => {
      if (path === '') return true
      const type = this.has(parentOf(path)) ? this.disk.typeOf(path) : undefined
      if (type === undefined || (type === 'folder') !== isFolder(path)) return false
      return !this.#ignoresEntry(path) && !this.isNestedProject(path)
    })
  }

  isNestedProject(path: string): boolean {
    return path !== '' && isFolder(path) && this.disk.entries(path)?.has(configName) === true
  }

  /** Every path under a folder, depth first. A link to a folder is listed and not entered. */
  walk(folder = '', reaches?: Reach): string[] {
    const paths: string[] = []
    const collect = (path: string): boolean => {
      paths.push(path)
      return false
    }
    this.find(folder, collect, reaches)
    return paths
  }

  /** The paths under a folder that some globs select. Only folders that they can reach are read. */
  selectedBy(globs: Globs, under = ''): string[] {
    return this.walk(under, (folder) => globs.reaches(folder)).filter((path) => globs.selects(path))
  }

  /** The first path of the walk that passes a test. No folder past it is read. */
  find(folder: string, test: (path: string) => boolean, reaches?: Reach): string | undefined {
    for (const path of this.children(folder)) {
      const isInner = path.endsWith('/')
      if (isInner && (reaches?.(path) === false || this.isNestedProject(path))) continue
      const found = test(path) ? path : isInner && this.find(path, test, reaches)
      if (found) return found
    }
    return undefined
  }

  /** The folders under one that have a config of their own. */
  nestedProjects(folder: string): string[] {
    const folders = this.children(folder).filter(isFolder)
    return folders.flatMap((path) => (this.isNestedProject(path) ? [path] : this.nestedProjects(path)))
  }

  /** What is directly in a folder and not ignored, nested projects included. */
  children(folder: string): string[] {
    return cached(this.#children, folder, () => {
      const paths: string[] = []
      this.disk.entries(folder)?.forEach((type, name) => {
        const path = type === 'folder' ? `${folder}${name}/` : folder + name
        if (!this.#ignoresEntry(path)) paths.push(path)
      })
      return paths
    })
  }

  #ignoresEntry(path: string): boolean {
    if (alwaysSkipped.test(path) || this.#ignored.covers(path)) return true
    for (const {folder, patterns} of this.#ignoreFilesOver(parentOf(path))) {
      const {ignored, unignored} = patterns.test(path.slice(folder.length))
      if (ignored || unignored) return ignored
    }
    return false
  }

  /** Nearest first, as in git. `.remarkignore` comes before the `.gitignore` beside it. */
  #ignoreFilesOver(folder: string): IgnoreFile[] {
    return cached(this.#ignoreFiles, folder, () => {
      const here = ignoreFiles.filter((name) => this.disk.entries(folder)?.get(name) === 'file')
      const above = folder === '' ? [] : this.#ignoreFilesOver(parentOf(folder))
      return [...here.reverse().map((name) => ({folder, patterns: this.#readPatterns(folder + name)})), ...above]
    })
  }

  #readPatterns(path: string): Ignore {
    const patterns = ignore()({ignorecase: false, allowRelativePaths: true})
    try {
      return patterns.add(fs.readFileSync(this.disk.absolute(path), 'utf8'))
    } catch {
      // Git too treats an ignore file that it cannot read as empty.
      return patterns
    }
  }
}
