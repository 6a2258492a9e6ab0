import nodePath from 'node:path'
import type {Finding, Maybe} from '@skillfence/core'
import {andThen, attempt, CannotRun, cached, compareFindings, groupBy, inTurn, isFolder} from '@skillfence/core'
import type {Engine, Location, Run} from '@skillfence/engine'
import {checkSubject, kindsWithTotals, select, withConfig} from '@skillfence/engine'
import {Disk, FileTree, type Overlay, prefixesOf, rawOf, realFolder} from '@skillfence/project'
import type {Processor} from 'unified'
import type {VFile} from 'vfile'
import {engineWith} from '../built-in.js'
import {type Assignment, assignSubjects} from './assign-subjects.js'
import {locateFiles} from './locate-files.js'
import {parserOf} from './native-parser.js'
import {publish, publishFailure} from './publish.js'

/** The files of one run, as unified-engine hands them to each plugin. */
export interface FileSet {
  valueOf(): VFile[]
}

type Opened = {run: Run; assignment: Assignment; crashes: CannotRun[]} | {failure: CannotRun}

interface Batch {
  locations: Map<VFile, Location>
  prefixes: Map<string, string>
  trees: Map<string, FileTree>
  projects: Map<string, Maybe<Opened>>
  filesByRoot: Map<string, [VFile, Location][]>
}

// unified-engine makes a new file set for each run, so config, baseline and tree are read afresh each time.
const batches = new WeakMap<FileSet, Batch>()

export function checkFile(processor: Processor, file: VFile, fileSet: FileSet | undefined): Maybe<void> {
  const {locations, trees, projects, filesByRoot, prefixes} = batchOf(file, fileSet)
  const location = locations.get(file)
  if (!location) return
  const {root, path} = location
  const tree = cached(trees, root, () => new FileTree(new Disk(root)))
  const engine = engineWith(parserOf(processor))
  const peers = filesByRoot.get(root) ?? []
  // An editor shows one file at a time, and each must say why it is not checked.
  const isInEditor = 'lspDocumentUri' in file.data
  const isCommand = fileSet !== undefined && !isInEditor
  const crashes: CannotRun[] = []
  const open = (paths: string[], overlay?: Overlay): Maybe<Opened> =>
    attempt<Opened>(
      () =>
        andThen(
          engine.open(root, {
            cwd: realFolder(file.cwd),
            disk: tree.disk,
            overlay,
            onCrash: (crash) => crashes.push(crash)
          }),
          (run) => ({
            run,
            crashes,
            assignment: assignSubjects(run, paths, isCommand && !overlay)
          })
        ),
      (error) => ({failure: onlyRefusal(error)})
    )

  // Unsaved text gets a view of its own, so that it never changes what is found in another file.
  const opening = matchesDisk(tree, path, file)
    ? cached(projects, root, () => open(peers.map(([, peer]) => peer.path)))
    : open([path], new Map([[nodePath.join(root, path), String(file)]]))
  const prefix = prefixes.get(root) ?? ''
  return attempt(
    () =>
      andThen(opening, (opened) => {
        if ('run' in opened)
          return andThen(findingsFor(engine, path, prefix, opened), (findings) => {
            publish(
              file,
              findings,
              (subject) => opened.run.project.isSameFile(subject.slice(prefix.length), path) && !isFolder(subject)
            )
            for (const crash of opened.crashes.splice(0)) publishFailure(file, crash, isCommand)
          })
        if (isInEditor || peers[0]?.[0] === file) throw opened.failure
      }),
    (error) => publishFailure(file, onlyRefusal(error), isCommand)
  )
}

function onlyRefusal(error: unknown): CannotRun {
  if (error instanceof CannotRun) return error
  throw error
}

function batchOf(file: VFile, fileSet: FileSet | undefined): Batch {
  const known = fileSet && batches.get(fileSet)
  if (known) return known
  // A file that remark could not open never reaches a plugin, so it can carry nothing.
  const files = fileSet?.valueOf().filter((other) => other === file || !other.messages.some(({fatal}) => fatal)) ?? [
    file
  ]
  const locations = locateFiles(files)
  const filesByRoot = groupBy(locations, ([, {root}]) => root)
  const batch = {
    locations,
    filesByRoot,
    prefixes: prefixesOf([...filesByRoot.keys()]),
    trees: new Map(),
    projects: new Map()
  }
  if (fileSet) batches.set(fileSet, batch)
  return batch
}

/** remark decodes bad bytes as U+FFFD, so a file with an obstacle is judged by what is on disk while its text has one. */
function matchesDisk(tree: FileTree, path: string, file: VFile): boolean {
  if (!tree.typeOf(path)) return false
  const {text, bom, obstacle} = tree.read(path)
  const value = String(file)
  if (obstacle) return obstacle.cause !== 'encoding' || /[\0\uFFFD]/.test(value)
  // Editors leave the byte order mark out of the buffer.
  return value === text || value === rawOf({text, bom})
}

function findingsFor(
  engine: Engine,
  path: string,
  prefix: string,
  {run, assignment}: {run: Run; assignment: Assignment}
): Maybe<Finding[]> {
  const own = inTurn(assignment.subjects.get(path) ?? [], (subject) =>
    checkSubject(run, subject, assignment.totalsOf, prefix)
  )
  return andThen(own, (findings) =>
    andThen(
      inTurn(assignment.nested.get(path) ?? [], (folder) => checkNested(engine, run, folder, prefix)),
      (nested) => [...findings, ...nested].flat().sort(compareFindings)
    )
  )
}

function checkNested(engine: Engine, outer: Run, folder: string, prefix: string): Maybe<Finding[]> {
  return andThen(engine.open(nodePath.resolve(outer.root, folder), {cwd: outer.options.cwd}), (run) => {
    const subjects = withConfig(run, select(run, ''))
    const totalsOf = kindsWithTotals(run, subjects)
    const steps = [
      ...subjects.map((subject) => () => checkSubject(run, subject, totalsOf, prefix + folder)),
      ...run.project.listing.nestedProjects('').map((inner) => () => checkNested(engine, run, inner, prefix + folder))
    ]
    return andThen(
      inTurn(steps, (step) => step()),
      (findings) => findings.flat()
    )
  })
}
