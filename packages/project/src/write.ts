import fs from 'node:fs'
import nodePath from 'node:path'
import {CannotRun, reasonOf, toProjectPath} from '@skillfence/core'
import {Checkout} from './checkout.js'
import {type Content, rawOf, readContentAt} from './content.js'
import {realFolder} from './find-root.js'

export interface Write {
  /** The project that it must stay inside, wherever links lead. */
  root: string
  file: string
  /** `null` removes the file. */
  text: string | null
  /** What the file held when it was read. */
  read: Content
}

/** A temporary file this old was left by a run that was killed. */
const abandonedAfterMilliseconds = 10_000

class Changed extends Error {}

/**
 * Writes all of some files or none, each atomically and with the mode that it had. The temporary file has a fixed name
 * and so is also a lock against another run. Gives the reason when nothing was written.
 */
export function writeTogether(writes: Write[]): {file: string; reason: string} | undefined {
  const staged: {write: Write; target: string; temporary: string}[] = []
  let file = ''
  try {
    for (const write of writes) {
      file = write.file
      const target = targetOf(write)
      const temporary = nodePath.join(nodePath.dirname(target), `.${nodePath.basename(target)}.skillfence-tmp`)
      const descriptor = lock(temporary)
      staged.push({write, target, temporary})
      fill(descriptor, target, write.text ?? '')
    }
    for (const {write} of staged) {
      file = write.file
      const now = readContentAt(file)
      if (now.obstacle?.problem !== write.read.obstacle?.problem || rawOf(now) !== rawOf(write.read))
        throw new Changed('it has changed since it was read')
    }
    for (const {write, target, temporary} of [...staged]) {
      if (write.text === null) fs.rmSync(write.file)
      else {
        fs.renameSync(temporary, target)
        // From here on the name may be another run's lock.
        staged.splice(
          staged.findIndex((other) => other.write === write),
          1
        )
      }
    }
    return undefined
  } catch (error) {
    const {code = ''} = error as NodeJS.ErrnoException
    return {
      file,
      reason: ['EACCES', 'EPERM', 'EROFS'].includes(code) ? 'it or its folder is read-only' : reasonOf(error)
    }
  } finally {
    for (const {temporary} of staged) fs.rmSync(temporary, {force: true})
  }
}

/** Where a write would land once links are followed. */
export function targetOf({root, file}: Pick<Write, 'root' | 'file'>): string {
  const target = realFolder(file)
  const path = toProjectPath(realFolder(root), target)
  if (path === undefined) throw new Error('a link leads from it out of the project')
  const found = fs.lstatSync(target, {throwIfNoEntry: false})
  // Every link that can be followed has been.
  if (found?.isSymbolicLink()) throw new Error(`it is a link to ${fs.readlinkSync(target)}, which is not there`)
  // A new file there would take the place of the repository's own at the next commit.
  if (!found && new Checkout(realFolder(root)).leavesOut(path))
    throw new Error('it lies in a part of the repository that is not checked out')
  return target
}

/** The same, for a command that has nothing else to do when it cannot write. */
export function writeOrRefuse(writes: Write[]): void {
  const failure = writeTogether(writes)
  if (failure) {
    const text = `nothing was written: ${nodePath.relative('', failure.file)} is left as it is, since ${failure.reason}`
    throw new CannotRun([{text, hint: 'see to that, then run this again'}])
  }
}

function lock(temporary: string): number {
  fs.mkdirSync(nodePath.dirname(temporary), {recursive: true})
  const left = fs.lstatSync(temporary, {throwIfNoEntry: false})
  if (left && Date.now() - left.mtimeMs > abandonedAfterMilliseconds) fs.rmSync(temporary, {force: true})
  try {
    return fs.openSync(temporary, 'wx')
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'EEXIST' ? new Changed('another run is writing it') : error
  }
}

function fill(descriptor: number, target: string, text: string): void {
  try {
    const earlier = fs.statSync(target, {throwIfNoEntry: false})
    if (earlier) {
      fs.accessSync(target, fs.constants.W_OK)
      fs.fchmodSync(descriptor, earlier.mode)
      if (process.getuid?.() === 0) fs.fchownSync(descriptor, earlier.uid, earlier.gid)
    }
    fs.writeFileSync(descriptor, text)
    fs.fsyncSync(descriptor)
  } finally {
    fs.closeSync(descriptor)
  }
}
