import nodePath from 'node:path'
import {ancestorsOf, cached, lazily, parentOf, whyTooCostly, withoutSlash} from '@skillfence/core'
import type {Ignore} from 'ignore'
import {type Content, readContentAt} from './content.js'
import {checkoutOf, folderFrom} from './find-root.js'
import type {FileTree} from './tree.js'

const ignore = lazily<typeof import('ignore')>(import.meta.url, 'ignore')

interface IgnoreFile {
  /** Takes a project path to the path that the patterns see. */
  local: (path: string) => string
  patterns: Ignore
}

/** What `.remarkignore` and git leave out. Git is asked about all that is saved, and its patterns speak for the rest. */
export class Ignores {
  readonly #tree: FileTree
  readonly #obeysFiles: boolean
  readonly #files = {'.gitignore': new Map<string, IgnoreFile[]>(), '.remarkignore': new Map<string, IgnoreFile[]>()}

  readonly #checkouts = new Map<string, string>()

  constructor(tree: FileTree, obeysFiles: boolean) {
    this.#tree = tree
    this.#obeysFiles = obeysFiles
  }

  /** The test of whose patterns ignore an entry of a folder itself, whatever is said of the folders above it. */
  testIn(folder: string): (path: string) => 'remark' | 'git' | undefined {
    const byGit = this.#byGit(folder)
    return (path) => {
      const byRemark = this.#byPatterns('.remarkignore', folder, path)
      if (byRemark !== undefined) return byRemark ? 'remark' : undefined
      return (byGit(path) ?? this.#byPatterns('.gitignore', folder, path)) ? 'git' : undefined
    }
  }

  /** Whether git would ignore a path, were it made. Its patterns decide that even where they hide no file from us. */
  wouldIgnore(path: string): boolean {
    return (
      Boolean(this.#tree.disk.ignoredByGit('')) &&
      [path, ...ancestorsOf(path)].some((one) => one !== '' && this.#byPatterns('.gitignore', parentOf(one), one, true))
    )
  }

  #byGit(folder: string): (path: string) => boolean | undefined {
    const checkout = this.#checkoutOf(folder)
    const ignored = this.#tree.disk.ignoredByGit(checkout)
    const saved = this.#tree.disk.entries(folder)
    return (path) => {
      if (!ignored) return undefined
      if (saved?.has(withoutSlash(path).slice(folder.length)))
        return ignored.has(path.slice(checkout.length).normalize())
      // A file that is read on demand comes from a commit, so git tracked it.
      const laid = this.#tree.overlay.get(path)
      return laid && typeof laid === 'object' ? false : undefined
    }
  }

  /** A submodule answers for its own files. */
  #checkoutOf(folder: string): string {
    return cached(this.#checkouts, folder, () =>
      folder === '' || this.#tree.disk.entries(folder)?.has('.git') ? folder : this.#checkoutOf(parentOf(folder))
    )
  }

  #byPatterns(
    name: '.gitignore' | '.remarkignore',
    folder: string,
    path: string,
    obeys = this.#obeysFiles
  ): boolean | undefined {
    for (const {local, patterns} of obeys ? this.#over(name, folder) : []) {
      const {ignored, unignored} = patterns.test(local(path))
      if (ignored || unignored) return ignored
    }
    return undefined
  }

  /** Nearest first, as in git. */
  #over(name: '.gitignore' | '.remarkignore', folder: string): IgnoreFile[] {
    return cached(this.#files[name], folder, () => {
      const outer = (): IgnoreFile[] => (name === '.gitignore' ? aboveRoot(this.#tree.disk.root) : [])
      const above = folder === '' ? outer() : this.#over(name, parentOf(folder))
      if (this.#tree.entries(folder)?.get(name) !== 'file') return above
      return [
        {local: (path) => path.slice(folder.length), patterns: patternsOf(this.#tree.read(folder + name))},
        ...above
      ]
    })
  }
}

/** A pattern that would cost too much is left out, so at worst a file more is checked. */
function patternsOf({text}: Content): Ignore {
  return ignore()({ignorecase: false, allowRelativePaths: true}).add(
    text.split(/\r?\n/).filter((line) => !whyTooCostly(line.replace(/[{}()+]/g, '_')))
  )
}

/** The ignore files of the checkout that lie above a project's root. Those that ignore the root itself have no say. */
function aboveRoot(root: string): IgnoreFile[] {
  const checkout = checkoutOf(root)
  if (checkout === undefined) return []
  const lead = folderFrom(checkout, root)
  const files = [...ancestorsOf(lead).map((folder) => [folder, `${folder}.gitignore`]), ['', '.git/info/exclude']]
  return files.flatMap(([folder = '', file = '']) => {
    const content = readContentAt(nodePath.join(checkout, file))
    if (!/^[^#\s]/m.test(content.text)) return []
    const patterns = patternsOf(content)
    const local = (path: string): string => lead.slice(folder.length) + path
    return lead !== '' && patterns.ignores(local('')) ? [] : {local, patterns}
  })
}
