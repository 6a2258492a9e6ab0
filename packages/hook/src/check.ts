import nodePath from 'node:path'
import {defaultConfig} from '@skillfence/config'
import {CannotRun, configName, inTurn, type Problem, toProjectPath, unique} from '@skillfence/core'
import type {Engine, OpenOptions, Run} from '@skillfence/engine'
import type {Overlay} from '@skillfence/project'
import {builtIn} from '@skillfence/remark-preset-lint/built-in'
import {inert, lineOf} from '@skillfence/reporters'
import {isSetting, type ProjectWrite} from './locate.js'
import {PluginGuard} from './plugin-guard.js'
import {replyText} from './reply-text.js'
import {statesOf} from './states.js'

interface Told {
  /** A line for each thing that the write broke. */
  errors: string[]
  /** A line for each check that was not made. */
  skipped: string[]
}

export async function checkWrites(writes: ProjectWrite[]): Promise<{text: string} | {silent: string}> {
  const engine = await builtIn()
  const results = await inTurn(writes, (write) => brokenBy(engine, write))
  const errors = results.flatMap((told) => told.errors)
  const skipped = unique(results.flatMap((told) => told.skipped)).map(inert)
  return errors.length + skipped.length > 0 ? {text: replyText(errors, skipped)} : {silent: 'the write broke nothing'}
}

const lenient = {allowEmptyKinds: true, countKindsOf: []}
/** What to check with where the config or the baseline was broken before the write. Each keeps less of the team's own. */
const fallbacks: [OpenOptions, string][] = [
  [lenient, 'as far as the config allows'],
  [{...lenient, replacesConfigs: true}, 'without the baseline'],
  [{...lenient, config: defaultConfig}, `with ${defaultConfig}`],
  [{...lenient, config: defaultConfig, replacesConfigs: true}, `with ${defaultConfig}, and without the baseline`]
]

async function brokenBy(engine: Engine, write: ProjectWrite): Promise<Told> {
  const {view, cwd, changes} = write
  const {config, listing} = view
  const {root} = config
  const states = statesOf(listing.tree, changes)
  const setting = changes.find(({path}) => isSetting(config, path))
  const guard = new PluginGuard(write)
  const openWith = async (laid: Overlay, more: OpenOptions = {}): Promise<Run | CannotRun> => {
    const overlay = new Map([...laid].map(([path, text]) => [nodePath.join(root, path), text]))
    // Counting the kinds of every path would make each write as slow as the project is large.
    const countKindsOf = setting
      ? undefined
      : changes.map(({path}) => path).filter((path) => listing.tree.under(laid).typeOf(path) && !listing.ignores(path))
    try {
      return await engine.open(root, {cwd, disk: listing.tree.disk, overlay, countKindsOf, ...guard.options, ...more})
    } catch (error) {
      if (error instanceof CannotRun) return error
      throw error
    }
  }
  const check = async (run: Run): Promise<Told> => {
    // Both states are judged by today's config and baseline, so that a stricter config is not blamed on a file.
    const before = states.before.map((state) => new Map([...state].filter(([path]) => !isSetting(config, path))))
    const errors = (await engine.checkWrite(run, {...states, before})).map(lineOf)
    return {errors, skipped: guard.skipped(errors.length > 0)}
  }

  const now = await openWith(states.now)
  if (!(now instanceof CannotRun)) return check(now)
  const before = await openWith(states.before[0] ?? new Map())
  const earlier = new Set(before instanceof CannotRun ? before.problems.map(aboutOf) : [])
  const broken = now.problems
    .filter((problem) => !earlier.has(aboutOf(problem)))
    .map((problem) => lineOfProblem(problem, root, setting?.path ?? configName))
  for (const [options, how] of fallbacks) {
    const run = await openWith(states.now, options)
    if (run instanceof CannotRun) continue
    const {errors, skipped} = await check(run)
    const why = errors.length > 0 && broken.length === 0 ? [`It checked ${how}, since ${now.problems[0]?.text}`] : []
    return {errors: [...broken, ...errors], skipped: [...why, ...skipped]}
  }
  return {errors: broken, skipped: [`It checked nothing, since ${now.problems[0]?.text}`]}
}

function aboutOf({text, place}: Problem): string {
  return place?.about ?? text
}

function lineOfProblem(problem: Problem, root: string, written: string): string {
  const {hint, place} = problem
  const where = place ? `${toProjectPath(root, place.file) ?? place.file}:${place.line}` : `${written}:1`
  return inert(`${where} ${aboutOf(problem)}${hint ? ` (${hint})` : ''}`)
}
