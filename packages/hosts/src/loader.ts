// How a host loads instructions: its facts, what its `load` is written with, and what comes of it.

import type {Project, Span} from '@skillfence/core'
import type {Basis} from './outcome.js'
import type {RuleFacts} from './rule-facts.js'

export interface ImportFacts {
  basis: Basis
  /** The names of the files in which imports work. */
  in: string[]
  /** Group 1 is the path. Code is masked out first. */
  pattern: RegExp
  /** Punctuation that it takes off the end of a path. */
  trims?: RegExp
  hops: number
}

export interface InstructionFacts {
  basis: Basis
  names: string[]
  imports?: ImportFacts
  /** Markdown links that it replaces with their file's text. They load as imports do, and are checked as links. */
  inlines?: ImportFacts
  /** It cuts each file at this many bytes. */
  mostBytes?: number
  stripsComments?: boolean
  /** Whether it sends only the first of several files with the very same bytes. */
  dropsCopies?: boolean
  /** Whether it sends a file again when another imports it. */
  repeatsImports?: boolean
  /** The setting that makes it read other names too. */
  namesSetting?: {file: string; key: string[]}
  /** The configs in which a key lists globs of more files to load. */
  listedIn?: {files: string[]; key: string}
  /** Whether what a scoped rule imports arrives whether or not the rule's globs are met. */
  loadsImportsOfRulesAtOnce?: boolean
  /** A limit on the files from the root down to the working folder, and the setting that changes it. */
  chain?: {bytes: number; file: string; key: string}
  /** It takes every name from `loader.facts` and `loader.rules`, so that a fork with other names inherits it. */
  load(loader: Loader): void
}

export type When = 'start' | 'touch' | 'never'

export interface LoadedFile {
  path: string
  when: When
  /** The file that imports it, and how many imports deep it is. */
  via?: string | undefined
  hop: number
  /** What the model gets of it. */
  text: string
  /** How often it is sent, if more than once. */
  times?: number
  /** The whole file's bytes, when the host cuts it. */
  cutFrom?: number | undefined
  /** The globs or the folder whose files bring it in. */
  globs?: string[] | undefined
  why?: string | undefined
  /** Where the host's programs differ: what to say of that, and when the one that was recorded loads it. */
  differs?: {note: string; recorded: When} | undefined
  /** What keeps it out, for rules that warn of some causes. */
  cause?: 'hidden' | 'hops' | 'budget' | 'circle' | 'copy' | 'request' | undefined
  /** The instruction file that leads to it, and the import there. */
  origin?: {path: string; at: Span} | undefined
}

/** `bars` says why an import is not followed, if it is not. */
export type LoadDetails = Partial<LoadedFile> & {
  bars?: (path: string) => string | undefined
  differsFor?: (path: string, when: When) => LoadedFile['differs']
}

export interface Loader {
  readonly project: Project
  /** Those of the host that is loading, which may be a fork of the one that `load` was written for. */
  readonly facts: InstructionFacts
  readonly rules: RuleFacts[]
  /** Where the host is started. */
  readonly folder: string
  /** From the root down to that folder. */
  readonly chain: string[]
  /** The folders under it that may hold something of a host's. */
  readonly below: string[]
  /** The files of some names under it, which may be names that only a setting gives. */
  filesBelow(names: string[]): string[]
  /** Those of some names that are in a folder, or in each of several. */
  in(folders: string | string[], names: string[]): string[]
  /** Loads a file and its imports. */
  add(path: string, when: 'start' | 'touch', details?: LoadDetails): void
  /** Loads the scoped rules of one folder. Below the working folder, even one with no globs waits for a touch. */
  addRules(folder: string, facts: RuleFacts, details?: LoadDetails): void
  never(path: string, why: string, cause?: LoadedFile['cause']): void
}

export interface FolderWays {
  /** The names that it looks for in no other folder. */
  onlyAtRoot?: string[]
  /** Folders whose files speak for the folder above, as `.agents/AGENTS.md` does. */
  alsoIn?: string[]
}

/** The usual way: each file and rule from the root down to the working folder at the start, and those below it on a touch. */
export function inEachFolder({onlyAtRoot = [], alsoIn = []}: FolderWays = {}): InstructionFacts['load'] {
  return (loader) => {
    for (const folder of [...loader.chain, ...loader.below]) {
      const names = loader.facts.names.filter((name) => folder === '' || !onlyAtRoot.includes(name))
      for (const path of ['', ...alsoIn].flatMap((inner) => loader.in(folder + inner, names)))
        loader.add(path, loader.chain.includes(folder) ? 'start' : 'touch', {globs: [`${folder}**`]})
      for (const facts of loader.rules) loader.addRules(folder, facts)
    }
  }
}
