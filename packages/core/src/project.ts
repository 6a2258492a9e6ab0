// What a rule sees of a project. It may be the disk, the disk under unsaved text, or a git commit.

import type {Document} from './document.js'
import type {Globs} from './globs.js'
import type {ProjectPath} from './paths.js'

export type EntryType = 'file' | 'folder' | 'link' | 'special'

export interface Located {
  /** The path as it is spelt in the tree. */
  path: string
  exactCase: boolean
}

/** All that is under the root, ignored or not. It never follows a link out of the root. */
export interface Tree {
  /** The names in a folder, in code point order. Gives nothing when the folder cannot be read. */
  entries(folder: string): ReadonlyMap<string, EntryType> | undefined
  typeOf(path: string): EntryType | undefined
  /** Where a path really is once links are followed. */
  follow(path: string): {path: string} | 'outside' | 'broken'
  /** The path that a link names, whether or not it is there. Gives nothing for one outside the root. */
  aimOf(link: string): string | undefined
  /**
   * Finds a path whatever its case and Unicode form. What is there cannot be known outside the root, behind a link out
   * of it, or where git has left a part of the repository out of this checkout.
   */
  locate(path: ProjectPath | undefined): Located | 'unknown' | undefined
  /** Where a file lacks its run bit, if it does. */
  lacksRunBit(path: string): 'on disk' | "in git's index" | undefined
  /** The names in a folder that differ from this one only by case or Unicode form, itself included. */
  spellings(folder: string, name: string): string[]
}

/** The paths that belong to the project: the tree, less what is ignored or has a config of its own. */
export interface Listing {
  has(path: string): boolean
  /** Whether git ignores a path that is listed all the same, since a host loads it. */
  isUnshared(path: string): boolean
  /** Whether git ignores this path, or a folder above it. */
  gitIgnores(path: string): boolean
  /** The same for a path that is yet to be written. */
  wouldBeUnshared(path: string): boolean
  /** Whether this path, or a folder above it, is ignored. It need not exist. */
  ignores(path: string): boolean
  /** What is directly in a folder and not ignored, nested projects included. */
  children(folder: string): string[]
  /** Every path under a folder, depth first. */
  walk(folder?: string): string[]
  /** The paths under a folder that some globs select. Only folders that they can reach are read. */
  selectedBy(globs: Globs, under?: string): string[]
  /** The first path of the walk that passes a test. No folder past it is read. */
  find(folder: string, test: (path: string) => boolean, reaches?: (folder: string) => boolean): string | undefined
}

/** The named folders that a path lies in. */
export interface Roots {
  readonly names: string[]
  /** The nearest such root at or above a path. */
  of(name: string, path: string): string | undefined
  /** The path of the entry that makes a folder such a root. */
  markerIn(name: string, folder: string): string | undefined
}

/** For a folder, the test of which plain files in it are wanted. It spares a walk the making of each path. */
export interface Sieve {
  (folder: string): (name: string) => boolean
  /** For a folder of plain files alone, with their names joined by `/`: whether a walk may pass over it and all of them. */
  skips?: (folder: string, names: string) => boolean
}

export interface KindIndex {
  /** Most files in a large repository are of no kind. This passes all that may have one, by their names alone. */
  sieveIn: Sieve
  of(path: string): string | undefined
  /** The paths of a kind under a folder, in listing order. */
  paths(kind: string, under?: string): string[]
}

export interface NamespaceSource {
  kind: string
  field?: string
  prefix?: string
  where?: Record<string, string | number | boolean>
}

export interface Namespace {
  names?: string[]
  from?: NamespaceSource[]
}

/** What a team expects of every host: for each decision and each action, the commands, paths or tools. */
export type Policy = Partial<
  Record<'deny' | 'ask' | 'allow', Partial<Record<'run' | 'read' | 'write' | 'call', string[]>>>
>

export interface HostIdentity {
  id: string
  name: string
  /** Those of its files that hold frontmatter and Markdown under the ending of another format. */
  markdownPaths?: RegExp
}

/** The project as it was before the change that is being checked. */
export interface Earlier {
  project: Project
  /** Where a file or folder of that time is now, if it was renamed. */
  renamedTo(path: string): string | undefined
  /** Whether that rename is beyond doubt, so that a fix may follow it. */
  isSurelyRenamed(path: string): boolean
  /** The paths that differ from that time. */
  changed: readonly string[]
  /** Where a file or folder of today was then. */
  formerPath(path: string): string
}

/** A lazy, read-only view of a project, good for one run. */
export interface Project {
  readonly tree: Tree
  readonly listing: Listing
  readonly roots: Roots
  readonly kinds: KindIndex
  readonly namespaces: Record<string, Namespace>
  /** Every host that the engine was given, and the ids of those that the project must work on, if it names any. */
  readonly hosts: {all: readonly HostIdentity[]; named: readonly string[] | undefined}
  readonly policy: Policy | undefined
  readonly earlier: Earlier | undefined
  /** What the history of the repository says became of a path that is not there now. Git is asked on the first call. */
  removalInHistory(path: string): {movedTo: string | undefined} | undefined
  file(path: string): Document
  /** The path that a link stands for, or else the path itself. */
  realPath(path: string): string
  isSameFile(left: string, right: string): boolean
  /** Builds something over many files once a run. The key names the index and all that it depends on. */
  index<Value>(key: unknown[], build: () => Value): Value
  /** The same for what reads no Markdown but this file's. An editor keeps it while other Markdown is typed in. */
  indexOfFile<Value>(file: Document, key: string, build: () => Value): Value
}

/** The names in a folder, ignored or not. */
export function namesUnder({tree}: Project, folder: string): string[] {
  return [...(tree.entries(folder)?.keys() ?? [])]
}

/** Every path under a folder, which need not be there. */
export function walkOf({listing}: Project, folder: string): string[] {
  return listing.has(folder) ? listing.walk(folder) : []
}
