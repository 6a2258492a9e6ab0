import fs from 'node:fs'
import nodePath from 'node:path'
import type {EntryType} from '@skillfence/core'
import {cached, compareCodePoints, parentOf} from '@skillfence/core'
import type {Content} from './content.js'
import {readContentAt} from './content.js'
import {checkoutOf, withRealFolders} from './find-root.js'
import {tryGit} from './git.js'

export type Entries = Map<string, EntryType>

/** What is saved under a root. It remembers what it has read, so that several views of one disk read nothing twice. */
export class Disk {
  readonly root: string
  readonly #folders = new Map<string, Entries | undefined>()
  readonly #files = new Map<string, Content>()
  readonly #ignored = new Map<string, Set<string> | undefined>()

  constructor(root: string) {
    this.root = root
  }

  absolute(path: string): string {
    return this.root.endsWith(nodePath.sep) ? this.root + path : this.root + nodePath.sep + path
  }

  entries(folder: string): Entries | undefined {
    return cached(this.#folders, folder, () => {
      try {
        const found = fs.readdirSync(this.absolute(folder), {withFileTypes: true})
        const entries: Entries = new Map()
        for (const entry of found.sort((left, right) => compareCodePoints(left.name, right.name)))
          entries.set(entry.name, typeOfEntry(entry))
        return entries
      } catch {
        return undefined
      }
    })
  }

  read(path: string): Content {
    return cached(this.#files, path, () => readContentAt(this.absolute(path)))
  }

  release(path: string): void {
    this.#files.delete(path)
  }

  /** What a link holds. An absolute target inside the root is given from the link's folder. */
  linkTarget(path: string): string {
    const target = fs.readlinkSync(this.absolute(path))
    const relative = nodePath.isAbsolute(target)
      ? nodePath.relative(this.absolute(parentOf(path)), withRealFolders(target))
      : target
    return relative.replaceAll(nodePath.sep, '/')
  }

  /** The untracked paths that git ignores, from a folder in a checkout. Gives nothing where git has no say. */
  ignoredByGit(folder: string): Set<string> | undefined {
    return cached(this.#ignored, folder, () => {
      if (checkoutOf(this.absolute(folder)) === undefined) return undefined
      const listed = tryGit(this.absolute(folder), [
        'ls-files',
        '-z',
        '--others',
        '--ignored',
        '--exclude-standard',
        '--directory'
      ])
      const paths = listed?.toString().split('\0')
      // A project that lies in an ignored folder is no part of that checkout.
      return !paths || paths.includes('./') ? undefined : new Set(paths.map((path) => path.normalize()))
    })
  }
}

function typeOfEntry(entry: fs.Dirent): EntryType {
  if (entry.isFile()) return 'file'
  if (entry.isDirectory()) return 'folder'
  return entry.isSymbolicLink() ? 'link' : 'special'
}
