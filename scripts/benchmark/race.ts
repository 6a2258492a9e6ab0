import {spawnSync} from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'

export interface Bench {
  tree: string
  config: string | undefined
  runs: number
  scratch: string
}

export interface Contender {
  name: string
  cwd: string
  command: string[]
  input?: string
  /** Whether the output shows that the work was really done. */
  didWork: (output: string, status: number | null) => boolean
}

export const checkout = path.resolve(import.meta.dirname, '../..')
export const skillfence = [process.execPath, path.join(checkout, 'dist/skillfence.cjs')]
export const remark = [process.execPath, path.join(checkout, 'node_modules/remark-cli/cli.js'), '.']
export const header =
  '| Work | Against | Time | Its time | Ratio | Peak memory | Its peak |\n| --- | --- | --: | --: | --: | --: | --: |'

// Extra certificates alone can make Node start several times slower.
const {NODE_EXTRA_CA_CERTS: _, NODE_OPTIONS: __, ...inherited} = process.env
export const environment = {...inherited, NO_COLOR: '1'}

export function execute({cwd, command: [program = '', ...args], input = ''}: Omit<Contender, 'didWork' | 'name'>): {
  output: string
  status: number | null
} {
  const {stdout, stderr, status} = spawnSync(program, args, {
    cwd,
    input,
    env: environment,
    encoding: 'utf8',
    maxBuffer: Infinity
  })
  return {output: stdout + stderr, status}
}

export function median(values: number[]): number {
  return values.toSorted((left, right) => left - right)[Math.floor(values.length / 2)] ?? Number.NaN
}

/** Runs two commands in turn, so that a busy moment hits both, and prints one row. */
export function race({runs, scratch}: Bench, ours: Contender, theirs: Contender): void {
  const [ourPeak, theirPeak] = [ours, theirs].map((contender) => peakMemory(contender, scratch))
  const pairs = Array.from({length: runs}, () => ({our: time(ours), their: time(theirs)}))
  const times = [median(pairs.map(({our}) => our)), median(pairs.map(({their}) => their))].map(
    (ms) => `${ms.toFixed(0)} ms`
  )
  const ratio = median(pairs.map(({our, their}) => our / their)).toFixed(2)
  console.log(`| ${[ours.name, theirs.name, ...times, ratio, ourPeak, theirPeak].join(' | ')} |`)
}

function time(contender: Contender): number {
  const start = performance.now()
  const {output, status} = execute(contender)
  const elapsed = performance.now() - start
  if (!contender.didWork(output, status))
    throw new Error(`${contender.name} did not do its work (exit ${status}):\n${output.slice(-1000)}`)
  return elapsed
}

/** It needs GNU time, and also warms the disk cache. */
function peakMemory(contender: Contender, scratch: string): string {
  const report = path.join(scratch, 'peak')
  fs.writeFileSync(report, '')
  execute({...contender, command: ['/usr/bin/time', '--format=%M', `--output=${report}`, ...contender.command]})
  const kilobytes = Number(fs.readFileSync(report, 'utf8').trim().split('\n').at(-1))
  return kilobytes ? `${(kilobytes / 1024).toFixed(0)} MB` : 'unknown'
}

/** The command on a whole tree. It must have checked something, and must print the same each time. */
export function fullCheck(name: string, cwd: string, command = skillfence): Contender {
  const contender = {name, cwd, command}
  const first = execute(contender).output
  return {
    ...contender,
    didWork: (output, status) => status !== 2 && output === first && / in [1-9]\d* paths?.*\n$/.test(output)
  }
}
