import {type Earlier, type Finding, groupBy, type Maybe, quote, refusal} from '@skillfence/core'
import {checkTargets, type Result} from './check.js'
import {checkWrite, type WriteStates} from './check-write.js'
import {checkSince} from './compare.js'
import type {Fixed, FixOptions} from './fix/index.js'
import {type OpenOptions, open, type Parts, type Run} from './open.js'
import type {BaselineCheck, Rewrite} from './record.js'
import {Past, pastOf} from './rewind.js'
import {select, withConfig} from './select.js'
import {findTargets, type Target} from './target.js'

export interface Engine extends Parts {
  /** One look at one project. Throws `CannotRun` when its config or baseline is broken. */
  open(root: string, options?: OpenOptions): Maybe<Run>
  /** Checks files and folders as the user typed them, in whichever projects they lie. No path means the whole project. */
  checkPaths(paths: string[], options?: OpenOptions): Promise<Result>
  /** Checks all of one open project. */
  checkProject(run: Run): Promise<Result>
  /** Checks the same paths, and keeps what is new since the merge base with a git ref. */
  checkChange(paths: string[], ref: string, options?: OpenOptions): Promise<Result>
  /** The errors that a write to a few files has made, wherever they are. */
  checkWrite(run: Run, states: WriteStates): Promise<Finding[]>
  /** The same project at the merge base with a git ref, under today's config, with the paths that differ. */
  openEarlier(run: Run, ref: string): Earlier
  /** Works out the fixes in memory. The caller writes them. */
  fix(paths: string[], options?: FixOptions): Promise<Fixed>
  baseline: {
    init(options?: OpenOptions): Promise<Rewrite[]>
    prune(options?: OpenOptions): Promise<Rewrite[]>
    update(ref: string, options?: OpenOptions): Promise<Rewrite[]>
    check(ref: string, options?: OpenOptions): Promise<BaselineCheck>
  }
}

/** The engine knows no rule, language or host but those that it is given. */
export function createEngine(parts: Parts): Engine {
  const [id] = [...groupBy(parts.rules, (rule) => rule.id)].find(([, same]) => same.length > 1) ?? []
  if (id !== undefined) throw refusal(`two rules have the id ${quote(id)}`, 'give each its own')
  const everything = async (options: OpenOptions = {}): Promise<Target[]> => findTargets(parts, [], options)
  // What a plain check never calls is loaded when it is asked for.
  const recording = (): Promise<typeof import('./record.js')> => import('./record.js')
  return {
    ...parts,
    open: (root, options) => open(parts, root, options),
    checkPaths: async (paths, options = {}) => checkTargets(await findTargets(parts, paths, options)),
    checkProject: (run) => checkTargets([{run, subjects: withConfig(run, select(run, '')), prefix: '', kindless: []}]),
    async checkChange(paths, ref, options = {}) {
      const targets = await findTargets(parts, paths, options)
      return checkSince(targets, pastOf(targets, ref))
    },
    checkWrite,
    openEarlier: (run, ref) => new Past([run], ref).earlierOf(run),
    fix: async (paths, options = {}) =>
      (await import('./fix/index.js')).fixTargets(await findTargets(parts, paths, options), options),
    baseline: {
      init: async (options) => (await recording()).initBaselines(await everything(options)),
      prune: async (options) => (await recording()).pruneBaselines(await everything({...options, mayBeEmpty: true})),
      update: async (ref, options) =>
        (await recording()).updateBaselines(
          await everything({...options, mayBeEmpty: true, takesConflicts: true}),
          ref
        ),
      check: async (ref, options) =>
        (await recording()).checkBaselines(await everything({...options, mayBeEmpty: true}), ref)
    }
  }
}
