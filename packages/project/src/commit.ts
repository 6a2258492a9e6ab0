import fs from 'node:fs'
import os from 'node:os'
import nodePath from 'node:path'
import {CannotRun, isMarkdown, nameOf, quote} from '@skillfence/core'
import type {Content} from './content.js'
import {decode, missing} from './content.js'
import {checkoutOf} from './find-root.js'
import {git, tryGit} from './git.js'
import {Renames} from './renames.js'
import type {Laid} from './tree.js'

/** A git commit, as what must be laid over the work tree to get it back. Paths are from the top of the checkout. */
export interface Commit {
  top: string
  overlay: Map<string, Laid>
  renames: Renames
  /** The submodules that are not checked out, so that neither tree can be read there. */
  missing: string[]
}

const modes = {absent: '000000', link: '120000', submodule: '160000'}

/** The merge base of a ref and HEAD. Nothing in it is run, and neither the work tree nor the index is touched. */
export function readMergeBase(folder: string, ref: string): Commit {
  const top = checkoutOf(folder)
  if (top === undefined)
    throw new CannotRun([
      {text: `${folder} is not in a git repository`, hint: 'a comparison needs one: run `git init`, and commit'}
    ])
  git(top, ['rev-parse', '--git-dir'])
  const ask = (...args: string[]): string | undefined => tryGit(top, args)?.toString().trim()
  const deepen = 'a CI checkout is shallow by default: set `fetch-depth: 0`, or run `git fetch --unshallow`'
  const id = ask('rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`)
  if (!id)
    throw new CannotRun([{text: `git does not know ${quote(ref)}`, hint: `check its name, or fetch it (${deepen})`}])
  // While a merge waits to be committed, the work tree already holds both sides.
  const merging = ask('rev-parse', '--verify', '--quiet', 'MERGE_HEAD')
  const base = ask('merge-base', id, 'HEAD', ...(merging ? [merging] : []))
  if (!base) throw new CannotRun([{text: `${quote(ref)} and HEAD share no commit here`, hint: deepen}])

  const moves: [string, string][] = []
  const commit = {top, overlay: new Map<string, Laid>(), missing: []}
  layCommit(commit, '', base, moves)
  return {...commit, renames: new Renames(moves)}
}

function layCommit(commit: Omit<Commit, 'renames'>, folder: string, id: string, moves: [string, string][]): void {
  const cwd = nodePath.join(commit.top, folder)
  const blobs = new Blobs(cwd)
  const fields = differences(cwd, id).split('\0').reverse()
  for (let head = fields.pop(); head; head = fields.pop()) {
    const [mode, modeNow, blob = '', , status = ''] = head.slice(1).split(' ')
    const path = folder + fields.pop()
    if (status.startsWith('R')) {
      const present = folder + fields.pop()
      // A short file is little like itself once its name field has changed, so less will do where the file name stays.
      if (Number(status.slice(1)) >= 50 || nameOf(path) === nameOf(present)) moves.push([path, present])
      if (!commit.overlay.has(present)) commit.overlay.set(present, null)
    }
    if (mode === modes.submodule && modeNow === modes.submodule) laySubmodule(commit, `${path}/`, blob, moves)
    else if (mode === modes.absent || mode === modes.submodule) commit.overlay.set(path, null)
    else commit.overlay.set(path, mode === modes.link ? {link: blobs.read(blob).text} : blobs.later(blob, path))
  }
  if (!fs.existsSync(nodePath.join(cwd, '.gitmodules'))) return
  for (const [, path] of git(cwd, ['ls-files', '-z', '--stage'])
    .toString()
    .matchAll(/(?:^|\0)160000 [^\t]*\t([^\0]*)/g))
    if (!fs.existsSync(nodePath.join(cwd, path ?? '', '.git'))) commit.missing.push(`${folder}${path}/`)
}

function laySubmodule(commit: Omit<Commit, 'renames'>, folder: string, id: string, moves: [string, string][]): void {
  const cwd = nodePath.join(commit.top, folder)
  if (fs.existsSync(nodePath.join(cwd, '.git')) && tryGit(cwd, ['cat-file', '-e', `${id}^{commit}`]))
    layCommit(commit, folder, id, moves)
  else commit.missing.push(folder)
}

/** Git finds renames only among files that it knows, so untracked ones are added to a copy of its index. */
function differences(cwd: string, id: string): string {
  const scratch = fs.mkdtempSync(nodePath.join(os.tmpdir(), 'skillfence-'))
  try {
    const env = {GIT_INDEX_FILE: nodePath.join(scratch, 'index')}
    const index = nodePath.resolve(cwd, git(cwd, ['rev-parse', '--git-path', 'index']).toString().trim())
    if (fs.existsSync(index)) fs.cpSync(index, env.GIT_INDEX_FILE, {preserveTimestamps: true})
    tryGit(cwd, ['-c', 'core.splitIndex=false', 'add', '--intent-to-add', '--ignore-errors', '.'], {env})
    const flags = [
      '--raw',
      '-z',
      '--no-abbrev',
      '--find-renames=20%',
      '-l0',
      '--no-ext-diff',
      '--no-relative',
      '--ignore-submodules=none'
    ]
    return git(cwd, ['diff', ...flags, id, '--'], {env}).toString()
  } finally {
    fs.rmSync(scratch, {recursive: true, force: true})
  }
}

/** Starting git takes longer than reading a file, so the first Markdown file that is asked for brings all the others. */
class Blobs {
  readonly #cwd: string
  readonly #contents = new Map<string, Content>()
  readonly #likely: string[] = []

  constructor(cwd: string) {
    this.#cwd = cwd
  }

  later(id: string, path: string): Laid {
    if (isMarkdown(path)) this.#likely.push(id)
    return {read: () => this.read(id)}
  }

  read(id: string): Content {
    if (!this.#contents.has(id)) this.#fetch([id, ...this.#likely.splice(0)])
    return this.#contents.get(id) ?? missing
  }

  #fetch(ids: string[]): void {
    const output = git(this.#cwd, ['cat-file', '--batch'], {input: `${ids.join('\n')}\n`})
    let offset = 0
    for (const id of ids) {
      const start = output.indexOf('\n', offset) + 1
      const size = Number(output.toString('utf8', offset, start).split(' ')[2])
      if (Number.isNaN(size))
        throw new CannotRun([{text: `git lacks the object ${id}`, hint: 'fetch the whole history'}])
      this.#contents.set(id, decode(output.subarray(start, start + size)))
      offset = start + size + 1
    }
  }
}

/** The files at or under a path as git's index has them. None where there is no git. */
export function stagedAt(root: string, path: string): Map<string, Laid> {
  const blobs = new Blobs(root)
  const listed = tryGit(root, ['ls-files', '-z', '--stage', '--', path])?.toString() ?? ''
  return new Map(
    [...listed.matchAll(/100\d+ (\w+) \d\t([^\0]*)/g)].map(([, id = '', file = '']) => [file, blobs.later(id, file)])
  )
}
