import fs from 'node:fs'
import nodePath from 'node:path'
import {CannotRun, groupBy, isMarkdown, nameOf, quote} from '@skillfence/core'
import {type Content, decode, missing, readContentAt} from './content.js'
import {type Difference, differencesFrom} from './differences.js'
import {checkoutOf} from './find-root.js'
import {git, lacksObjects, requireRecentGit, tryGit} from './git.js'
import {type Move, Renames} from './renames.js'
import type {Laid} from './tree.js'

/** A git commit, as what must be laid over the work tree to get it back. Paths are from the top of the checkout. */
export interface Commit {
  top: string
  overlay: Map<string, Laid>
  renames: Renames
  /** The submodules that are checked out, and lack the commit that they were at. */
  missing: string[]
  /** The submodules that are at another commit now, and are not checked out. */
  unseen: string[]
}

const emptyBlob = 'e69de29bb2d1d6434b8b29ae775ad8c2e48c5391'
const modes = {absent: '000000', link: '120000', submodule: '160000'}

/** The merge base of a ref and HEAD. Nothing in it is run, and neither the work tree nor the index is touched. */
export function readMergeBase(folder: string, ref: string): Commit {
  const top = checkoutOf(folder)
  if (top === undefined)
    throw new CannotRun([
      {text: `${folder} is not in a git repository`, hint: 'a comparison needs one: run `git init`, and commit'}
    ])
  requireRecentGit(top)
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

  const moves: Move[] = []
  const commit = {top, overlay: new Map<string, Laid>(), missing: [], unseen: []}
  layCommit(commit, '', base, moves)
  return {...commit, renames: new Renames(moves)}
}

function layCommit(commit: Omit<Commit, 'renames'>, folder: string, id: string, moves: Move[]): void {
  const cwd = nodePath.join(commit.top, folder)
  const blobs = new Blobs(cwd)
  const {differences, submodules} = differencesFrom(cwd, id)
  const isBeyondDoubt = doubtTest(cwd, differences)
  for (const difference of differences) {
    const {mode, modeNow, blob, status, renamedTo} = difference
    const path = folder + difference.path
    if (renamedTo !== undefined) {
      const present = folder + renamedTo
      // A short file is little like itself once its name field has changed, so less will do where the file name stays.
      if (Number(status.slice(1)) >= 50 || nameOf(path) === nameOf(present))
        moves.push([path, present, isBeyondDoubt(difference)])
      if (!commit.overlay.has(present)) commit.overlay.set(present, null)
    }
    if (mode === modes.submodule && modeNow === modes.submodule) {
      submodules.set(difference.path, blob)
      if (!fs.existsSync(nodePath.join(commit.top, path, '.git'))) commit.unseen.push(`${path}/`)
    } else if (mode === modes.absent || mode === modes.submodule) {
      commit.overlay.set(path, null)
      submodules.delete(difference.path)
    } else
      commit.overlay.set(
        path,
        mode === modes.link
          ? {link: blobs.read(blob).text}
          : {...blobs.later(blob, path), hasRunBit: mode.endsWith('755')}
      )
  }
  for (const [path, former] of submodules) {
    const inner = nodePath.join(cwd, path)
    // One that is not checked out is unknown on both sides.
    if (!fs.existsSync(nodePath.join(inner, '.git'))) continue
    if (tryGit(inner, ['cat-file', '-e', `${former}^{commit}`])) layCommit(commit, `${folder}${path}/`, former, moves)
    else commit.missing.push(`${folder}${path}/`)
  }
}

/** A rename is beyond doubt when the text has hardly changed, and no other file that came or went has that text. */
function doubtTest(cwd: string, differences: Difference[]): (rename: Difference) => boolean {
  const gone = groupBy(
    differences.filter(({status}) => /^[DR]/.test(status)),
    ({blob}) => blob
  )
  const textAt = (path: string): string => readContentAt(nodePath.join(cwd, path)).text
  let added: Set<string> | undefined
  return ({status, blob, renamedTo = ''}) => {
    if (Number(status.slice(1)) < 90) return false
    if ((gone.get(blob)?.length ?? 0) > 1 || blob === emptyBlob) return false
    added ??= new Set(
      differences
        .filter((other) => other.status === 'A')
        .map((other) => textAt(other.path))
        .filter(Boolean)
    )
    return !added.has(textAt(renamedTo))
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

  later(id: string, path: string): {read: () => Content} {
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
      if (Number.isNaN(size)) throw lacksObjects()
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
