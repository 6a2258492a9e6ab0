import {type Layout, readLayout} from '@skillfence/config'
import {CannotRun, cached, Disk, groupBy, type Parse, prefixesOf, rawOf} from '@skillfence/project'
import {compareFindings, type Finding} from '@skillfence/rule-kit'
import type {Processor} from 'unified'
import type {VFile} from 'vfile'
import {check} from '../engine/check.js'
import {open, type Run} from '../engine/open.js'
import {type Assignment, assignSubjects} from './assign-subjects.js'
import {parserOf} from './native-parser.js'
import {type Place, placeFiles} from './place-files.js'
import {publish, publishFailure} from './publish.js'

/** The files of one run, as unified-engine hands them to each plugin. */
export interface FileSet {
  valueOf(): VFile[]
}

type Opened = {run: Run; assignment: Assignment} | {failure: CannotRun}

interface Batch {
  places: Map<VFile, Place>
  prefixes: Map<string, string>
  disks: Map<string, Disk>
  projects: Map<string, Opened>
  filesByRoot: Map<string, [VFile, Place][]>
}

// The engine makes a new file set for each run, so config, baseline and tree are read afresh each time.
const batches = new WeakMap<FileSet, Batch>()

export function checkFile(processor: Processor, file: VFile, fileSet: FileSet | undefined): void {
  const {places, disks, projects, filesByRoot, prefixes} = batchOf(file, fileSet)
  const place = places.get(file)
  if (!place) return
  const {root, path} = place
  const disk = cached(disks, root, () => new Disk(root))
  const parse = parserOf(processor)
  const peers = filesByRoot.get(root) ?? []
  // An editor shows one file at a time, and each must say why it is not checked.
  const isInEditor = 'lspDocumentUri' in file.data
  const isCommand = fileSet !== undefined && !isInEditor

  try {
    // Unsaved text gets a view of its own, so that it never changes what is found in another file.
    const opened = matchesDisk(disk, path, file)
      ? cached(projects, root, () =>
          openProject(
            readLayout(root, {disk}),
            peers.map(([, peer]) => peer.path),
            parse,
            isCommand
          )
        )
      : openProject(readLayout(root, {disk, overlay: new Map([[path, String(file)]])}), [path], parse, false)
    if ('run' in opened) publish(file, path, findingsFor(path, opened.run, opened.assignment), prefixes.get(root) ?? '')
    else if (isInEditor || peers[0]?.[0] === file) throw opened.failure
  } catch (error) {
    if (!(error instanceof CannotRun)) throw error
    publishFailure(file, error, isCommand)
  }
}

function batchOf(file: VFile, fileSet: FileSet | undefined): Batch {
  const known = fileSet && batches.get(fileSet)
  if (known) return known
  // A file that remark could not open never reaches a plugin, so it can carry nothing.
  const files = fileSet?.valueOf().filter((other) => other === file || !other.messages.some(({fatal}) => fatal)) ?? [
    file
  ]
  const places = placeFiles(files)
  const filesByRoot = groupBy(places, ([, {root}]) => root)
  const batch = {
    places,
    filesByRoot,
    prefixes: prefixesOf([...filesByRoot.keys()]),
    disks: new Map(),
    projects: new Map()
  }
  if (fileSet) batches.set(fileSet, batch)
  return batch
}

function openProject(layout: Layout, paths: string[], parse: Parse, isCommand: boolean): Opened {
  try {
    const run = open(layout, parse)
    return {run, assignment: assignSubjects(run, paths, isCommand)}
  } catch (error) {
    if (error instanceof CannotRun) return {failure: error}
    throw error
  }
}

/** remark decodes bad bytes as U+FFFD, so a file with a fault is judged by what is on disk while its text has one. */
function matchesDisk(disk: Disk, path: string, file: VFile): boolean {
  if (!disk.typeOf(path)) return false
  const {text, bom, fault} = disk.read(path)
  const value = String(file)
  if (fault) return fault.cause !== 'encoding' || /[\0\uFFFD]/.test(value)
  // Editors leave the byte order mark out of the buffer.
  return value === text || value === rawOf({text, bom})
}

function findingsFor(path: string, run: Run, {subjects, totalsOf}: Assignment): Finding[] {
  return (subjects.get(path) ?? []).flatMap((subject) => check(run, subject, {totalsOf})).sort(compareFindings)
}
