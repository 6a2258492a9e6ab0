// What Skillfence says of each probe, beside what the host was recorded to do. No host is needed for this.

import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import {Globs, groupBy, inTurn, isError, messageOf, sum} from '@skillfence/core'
import {grantsOf, onTree, type Run} from '@skillfence/engine'
import {type LoadedFile, outcomesOf} from '@skillfence/hosts'
import {inventoryOf, isListed, listingsFrom, loadInstructions, placeOfFile, scopedRuleOf} from '@skillfence/model'
import {builtIn} from '@skillfence/remark-preset-lint/built-in'
import {lineOf} from '@skillfence/reporters'
import {planGlue} from '@skillfence/views'
import {rulingsOnTrials} from './decisions/predict.js'
import {factsOf, probedHosts, probingOf} from './hosts.js'
import {codeProbes} from './probes/code.js'
import {configProbes} from './probes/configs.js'
import {firesProbes} from './probes/fires.js'
import {glueTrees, tally} from './probes/glue.js'
import {instructionTrees, touched} from './probes/instructions.js'
import type {ListedType} from './probes/listed.js'
import {controlOf, listedProbes} from './probes/listed.js'
import {sharedMarker} from './probes/sample.js'
import {switched, switchProbes} from './probes/switches.js'
import type {Files} from './probes/tree.js'
import {writeTree} from './probes/tree.js'
import type {ConfigType} from './probing.js'
import type {Suite} from './recordings.js'
import {readRecording} from './recordings.js'

interface Comparison {
  id: string
  ours: string
  /** The files whose order among themselves says nothing. */
  unordered?: string[]
}

const engine = await builtIn()

async function inTree<Result>(files: Files, host: string, work: (run: Run) => Result): Promise<Awaited<Result>> {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skillfence-model-')))
  try {
    writeTree(root, files)
    return await work(await engine.open(root, {hosts: host.split(',')}))
  } finally {
    fs.rmSync(root, {recursive: true})
  }
}

/** The listing must say what the host did, and a check must fail on just what the host dropped without being asked to. */
function predictListed(host: string, type: ListedType): Promise<Comparison[]> {
  const probes = listedProbes(type, host)
  return inTree(Object.assign(controlOf(type, host), ...probes.map(({files}) => files)), host, async (run) => {
    // In the inventory, one agent that stops the host takes all others along. It alone has the commands that no model is told of.
    const entries = probingOf(host)[type]?.printedBy
      ? inventoryOf(run.project, factsOf(host), {folder: '', startOnly: true}).items.filter(isListed)
      : Object.values(listingsFrom(run.project, factsOf(host), '')).flat()
    const {name} = factsOf(host)
    const findings = groupBy((await engine.checkProject(run)).findings, ({subject}) => run.project.realPath(subject))
    return probes.map(({id, path: file}) => {
      const entry = entries.find((listed) => listed.path === file)
      const state = entry?.isFatal ? 'fatal' : (entry?.state ?? 'dropped')
      const own = findings.get(run.project.realPath(file)) ?? []
      // Bytes that are not UTF-8, and frontmatter that is not YAML, are errors on any host.
      const isUnsound = run.project.file(file).obstacle || run.project.file(file).fields.status === 'invalid'
      // It is no fault to lie in another host's folder, to be part of another skill, or to ask to be left out.
      const isExcused = !entry || entry.isMeant || placeOfFile(run.project, file)?.isIdle
      // An error may also be about one key or hook that is lost, or come from the host that owns the folder.
      const blamesFile = own.some(
        (finding) =>
          isError(finding) &&
          finding.rule !== 'V27' &&
          !['unknown-key', 'misplaced-key', 'unlisted-key', 'retired-key'].includes(finding.id ?? '') &&
          finding.problem.includes(name)
      )
      const fits =
        isExcused ||
        (state === 'whole'
          ? isUnsound || !blamesFile
          : ['cut', 'changed'].includes(state)
            ? own.length > 0
            : own.some(isError))
      // A list of names does not show what became of a description.
      const seen = probingOf(host)[type]?.namesIn && ['cut', 'changed'].includes(state) ? 'whole' : state
      return {id, ours: fits ? seen : `${state}, with the findings [${own.map(lineOf).join('; ')}]`}
    })
  })
}

/** No host promises an order for what arrives late. */
function sequenceOf(start: string[], touch: string[], unordered: string[] = []): string {
  const sorted = start.filter((file) => unordered.includes(file)).sort()
  return `${start.map((file) => (unordered.includes(file) ? sorted.shift() : file)).join(' ')}; late: ${touch.toSorted().join(' ')}`
}

async function predictInstructions(host: string): Promise<Comparison[]> {
  return inTurn(instructionTrees(host), ({id, files, folder}) =>
    inTree(files, host, ({project}) => {
      const loaded = loadInstructions(project, factsOf(host), {folder}).map((file) => ({
        ...file,
        when: file.differs?.recorded ?? file.when
      }))
      const start = loaded.filter(({when}) => when === 'start')
      const late = loaded.filter(({when, globs = []}) => when === 'touch' && new Globs(globs).selects(touched))
      const pathsOf = (list: LoadedFile[]): string[] => list.map((file) => file.path)
      // Rules come in the order of the file system, which differs from one disk to the next.
      const unordered = pathsOf(
        start.filter(
          (file) => probingOf(host).instructions?.keepsNoOrder || scopedRuleOf(project, file.origin?.path ?? file.path)
        )
      )
      return {id, unordered, ours: sequenceOf(pathsOf(start), pathsOf(late), unordered)}
    })
  )
}

async function predictConfigs(host: string, type: ConfigType): Promise<Comparison[]> {
  return inTurn(configProbes(type, host), ({id, files, path: file}) =>
    inTree(files, host, async (run) => {
      const {findings} = await engine.checkProject(run)
      return {id, ours: findings.some((finding) => finding.subject === file && isError(finding)) ? 'error' : 'no error'}
    })
  )
}

/** A hook that failed must have a finding, and one that worked no error. */
async function predictFires(host: string): Promise<Comparison[]> {
  const {results = {}} = readRecording(host, 'fires') ?? {}
  return inTurn(firesProbes(host), ({id, files, path: file}) =>
    inTree(files, host, async (run) => {
      const findings = (await engine.checkProject(run)).findings.filter(({subject}) => subject === file)
      const result = String(results[id])
      const agrees = result.startsWith('did not') ? findings.length > 0 : !findings.some(isError)
      return {id, ours: agrees ? result : findings.map(messageOf).join('; ') || 'nothing'}
    })
  )
}

function predictCode(host: string): Promise<Comparison[]> {
  const probes = codeProbes(host)
  return inTree(Object.assign({}, ...probes.map(({files}) => files)), host, ({project}) => {
    const {items} = inventoryOf(project, factsOf(host), {folder: ''})
    return probes.map(({path: id}) => ({id, ours: items.some(({path}) => path === id) ? 'ran' : 'did not run'}))
  })
}

async function predictSwitches(host: string): Promise<Comparison[]> {
  return inTurn(switchProbes(host), ({id, files}) =>
    inTree(files, host, ({project}) => {
      const {items} = inventoryOf(project, factsOf(host), {folder: ''})
      return {id, ours: items.some(({name, state}) => name === switched && state !== 'dropped') ? 'on' : 'off'}
    })
  )
}

/** After the glue, the inventory must count what the host was seen to send. */
async function predictGlue(host: string): Promise<Comparison[]> {
  return inTurn(glueTrees(host), ({id, files, skills}) =>
    inTree(files, probedHosts.join(), (run) => {
      const {project} = planGlue(run.project, {
        simulate: (overlay) => onTree(run, run.project.tree.under(overlay)).project,
        grantsOf: (overlay) => grantsOf(run, overlay),
        makesLinks: true
      })
      const inventory = inventoryOf(project, factsOf(host), {folder: ''})
      const text = sum(
        inventory.files
          .filter(({when, text}) => when === 'start' && text.includes(sharedMarker))
          .map(({times = 1}) => times)
      )
      return {
        id,
        ours: tally(
          text,
          skills.map((skill) => inventory.skills.filter(({name, state}) => name === skill && state === 'whole').length)
        )
      }
    })
  )
}

/** An answer may be unknown only where the trial says so, and must then leave room for what the host did. */
async function predictDecisions(host: string): Promise<Comparison[]> {
  const {results = {}} = readRecording(host, 'decisions') ?? {}
  return (await rulingsOnTrials(host)).map(({id, isUnknown, ruling}) => {
    const could = outcomesOf(ruling)
    if (!isUnknown) return {id, ours: could.join(' or ')}
    const fitting = could.length > 1 ? could.find((decision) => decision === results[id]) : undefined
    return {id, ours: fitting ?? `${could.join(' or ')}, where the trial expects unknown`}
  })
}

function predict(host: string, suite: Suite): Promise<Comparison[]> {
  if (suite === 'skill' || suite === 'command' || suite === 'agent') return predictListed(host, suite)
  if (suite === 'hook' || suite === 'server' || suite === 'manifest') return predictConfigs(host, suite)
  return {
    instructions: predictInstructions,
    fires: predictFires,
    code: predictCode,
    switches: predictSwitches,
    glue: predictGlue,
    decisions: predictDecisions
  }[suite](host)
}

export async function compareWithModel(
  host: string,
  suite: Suite
): Promise<{probes: number; excepted: string[]; disagreements: string[]}> {
  const isVerdict = ['hook', 'server', 'manifest'].includes(suite)
  const predictions = await predict(host, suite)
  const {results = {}} = readRecording(host, suite) ?? {}
  const differing = predictions.flatMap(({id, ours, unordered}) => {
    const result = results[id] ?? 'not recorded'
    const asVerdict = result === 'loaded' ? 'no error' : 'error'
    const theirs =
      typeof result === 'object'
        ? sequenceOf(result.start, result.touch, unordered)
        : !isVerdict || !(id in results)
          ? result
          : asVerdict
    return ours === theirs
      ? []
      : {id, line: `${id}: we say ${ours}, and the host: ${typeof result === 'object' ? theirs : result}`}
  })
  const isExcepted = ({id}: {id: string}): boolean =>
    (probingOf(host).exceptions ?? []).some(({probes}) => probes.test(id))
  return {
    probes: predictions.length,
    excepted: differing.filter(isExcepted).map(({id}) => id),
    disagreements: differing.filter((one) => !isExcepted(one)).map(({line}) => line)
  }
}
