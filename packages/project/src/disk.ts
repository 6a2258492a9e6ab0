import fs from 'node:fs'
import nodePath from 'node:path'
import {cached, compareCodePoints, type EntryType, parentOf, type Tree} from '@skillfence/core'
import {Checkout} from './checkout.js'
import {type Content, readContentAt} from './content.js'
import {checkoutOf, withRealFolders} from './find-root.js'
import {startGit, tryGit} from './git.js'

export type Entries = Map<string, EntryType>

/** What is never part of a project. */
export const skippedNames = /^(?:\.git|node_modules)$|\.skillfence-tmp$/

const listIgnored = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']
const foldersAtOnce = 100

/** What is saved under a root. It remembers what it has read, so that several views of one disk read nothing twice. */
export class Disk {
  readonly root: string
  readonly #folders = new Map<string, Entries | undefined>()
  /** What each folder holds. For one with only plain files, that is their names in one text, which is far cheaper to keep. */
  readonly #listed = new Map<string, fs.Dirent[] | string | undefined>()
  readonly #files = new Map<string, Content>()
  readonly #ignored = new Map<string, Set<string> | undefined>()

  /** Left out for a folder that is not trusted, where git is never run. */
  readonly checkout: Checkout | undefined
  /** Called with each folder as it is first read. */
  onList: ((folder: string) => void) | undefined

  constructor(root: string, {asksGit = true} = {}) {
    this.root = root
    this.checkout = asksGit ? new Checkout(root) : undefined
  }

  hasRead(path: string): boolean {
    return this.#files.has(path)
  }

  lacksRunBit(path: string): ReturnType<Tree['lacksRunBit']> {
    const {mode = 0o100} = fs.statSync(this.absolute(path), {throwIfNoEntry: false}) ?? {}
    // Windows has no run bit.
    if ((mode & 0o100) === 0 && process.platform !== 'win32') return 'on disk'
    return this.lacksRunBitInIndex(path)
  }

  lacksRunBitInIndex(path: string): "in git's index" | undefined {
    return this.checkout?.stagesWithoutRunBit(path) ? "in git's index" : undefined
  }

  absolute(path: string): string {
    return this.root.endsWith(nodePath.sep) ? this.root + path : this.root + nodePath.sep + path
  }

  entries(folder: string): Entries | undefined {
    return cached(this.#folders, folder, () => {
      const found = this.#list(folder)
      const pairs =
        typeof found === 'string'
          ? found.split('/').map((name): [string, EntryType] => [name, 'file'])
          : found?.map((entry): [string, EntryType] => [entry.name, typeOfEntry(entry)])
      return pairs && new Map(pairs.sort(([left], [right]) => compareCodePoints(left, right)))
    })
  }

  /** The names in a folder, joined by `/`, if all are plain files. Most folders of source code are such. */
  plainNamesIn(folder: string): string | undefined {
    const found = this.#list(folder)
    return typeof found === 'string' ? found : undefined
  }

  #list(folder: string): fs.Dirent[] | string | undefined {
    return cached(this.#listed, folder, () => {
      this.onList?.(folder)
      try {
        const found = fs.readdirSync(this.absolute(folder), {withFileTypes: true})
        return found.length > 0 && found.every((entry) => entry.isFile())
          ? found.map(({name}) => name).join('/')
          : found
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
      if (!this.checkout || checkoutOf(this.absolute(folder)) === undefined) return undefined
      return pathsIn(tryGit(this.absolute(folder), listIgnored))
    })
  }

  /** Git and a walk each take most of a run in a large repository, so folders are read until git has answered. */
  async readAhead(): Promise<void> {
    if (!this.checkout || this.#ignored.has('') || checkoutOf(this.root) === undefined) return
    const answer = startGit(this.root, listIgnored).then((listed) => this.#ignored.set('', pathsIn(listed)))
    const folders = ['']
    for (const [index, folder] of folders.entries()) {
      if (index % foldersAtOnce === 0) await new Promise(setImmediate)
      if (this.#ignored.has('')) break
      if (this.plainNamesIn(folder) !== undefined) continue
      this.entries(folder)?.forEach((type, name) => {
        if (type === 'folder' && !skippedNames.test(name)) folders.push(`${folder}${name}/`)
      })
    }
    await answer
  }
}

function pathsIn(listed: Buffer | undefined): Set<string> | undefined {
  const paths = listed?.toString().split('\0')
  // A project that lies in an ignored folder is no part of that checkout.
  return !paths || paths.includes('./') ? undefined : new Set(paths.map((path) => path.normalize()))
}

function typeOfEntry(entry: fs.Dirent): EntryType {
  if (entry.isFile()) return 'file'
  if (entry.isDirectory()) return 'folder'
  return entry.isSymbolicLink() ? 'link' : 'special'
}
