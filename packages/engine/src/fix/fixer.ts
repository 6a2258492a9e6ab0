import {type Finding, lastOfEach, unique} from '@skillfence/core'
import type {Alteration} from '@skillfence/project'
import {runRules} from '../check.js'
import {onTree, type Run} from '../open.js'
import {type Edit, editsFor, overlayOf, pathsOf} from './edits.js'
import {type Harm, harmsOf, isWrittenByTool} from './harm.js'

/** A fix that was tried and not made. */
export interface Withheld {
  finding: Finding
  harm: Harm
}

const keyOf = (findings: Finding[]): string =>
  findings.map(({subject, rule, id, about, position}) => [subject, rule, id, about, position?.start.line]).join('\0')

/** Edits each file, then looks again, since an edit moves or reveals the next. It all happens in memory. */
export class Fixer {
  /** The project as the fixes so far leave it. */
  run: Run
  /** By the paths that the files have on disk, so they are written before the alterations are made. */
  readonly texts = new Map<string, string>()
  readonly alterations: Alteration[] = []
  readonly #unsafe: boolean
  readonly #formerPaths = new Map<string, string>()
  readonly #refused = new Set<string>()
  readonly #withheld = new Map<string, Withheld[]>()
  /** Two rules that undo each other would otherwise never stop. */
  readonly #made = new Set<string>()

  constructor(run: Run, unsafe: boolean) {
    this.run = run
    this.#unsafe = unsafe
  }

  get withheld(): Withheld[] {
    return lastOfEach([...this.#withheld.values()].flat(), ({finding}) => keyOf([finding]))
  }

  get moved(): string[] {
    return [...this.#formerPaths.keys()]
  }

  async fix(subjects: string[]): Promise<void> {
    for (let pending = subjects; pending.length > 0; ) {
      const made = this.#made.size
      await this.#fixInRounds(pending)
      if (this.#made.size === made) return
      // A move or a new name may reveal a fix in any file, and any edit may clear the way for one that was refused.
      pending = this.#unsafe ? unique([...subjects, ...this.moved]) : [...this.#withheld.keys()]
      this.#refused.clear()
      this.#withheld.clear()
    }
  }

  async #fixInRounds(subjects: string[]): Promise<void> {
    for (let pending = subjects; pending.length > 0; ) {
      const round: Edit[] = []
      const waiting: string[] = []
      const touched = new Set<string>()
      for (const subject of pending) {
        const edit = await this.#nextEdit(subject)
        if (!edit) continue
        waiting.push(subject)
        // Each edit was worked out on the files as they were, so a file takes one a round.
        const claims = pathsOf(edit)
        if (claims.some((path) => touched.has(path))) continue
        for (const path of claims) touched.add(path)
        round.push(edit)
      }
      await this.#makeHarmless(round)
      pending = waiting
    }
  }

  /** Baselined findings are fixed too. */
  async #nextEdit(subject: string): Promise<Edit | undefined> {
    const {run} = this
    // A link's text belongs to the file that it points at.
    if (run.project.tree.typeOf(subject) !== 'file') return undefined
    const {findings} = await runRules(run, subject, undefined, true)
    const wanted = findings.filter(({isFixable, fixIs}) => isFixable && (this.#unsafe || fixIs !== 'unsafe'))
    for (const edit of editsFor(run, subject, wanted))
      if (
        !this.#refused.has(keyOf(edit.findings)) &&
        !this.#made.has(JSON.stringify([[...edit.texts], edit.alteration])) &&
        !pathsOf(edit).some((path) => isWrittenByTool(run.project, path))
      )
        return edit
    return undefined
  }

  /** All are tried at once. Where that does harm, the edits of the files that show it are refused, or else each half is tried. */
  async #makeHarmless(edits: Edit[]): Promise<void> {
    if (edits.length === 0) return
    const {tree} = this.run.project
    const after = onTree(this.run, tree.under(overlayOf(tree, edits)))
    const harms = await harmsOf(this.run, after, edits, this.#unsafe)
    if (harms.length === 0) {
      this.run = after
      for (const edit of edits) this.#record(edit)
      return
    }
    const byPath = new Map(harms.toReversed().map((harm) => [harm.path, harm]))
    const rest = edits.filter((edit) => {
      const [harm] = edits.length === 1 ? harms : pathsOf(edit).flatMap((path) => byPath.get(path) ?? [])
      if (harm) this.#refuse(edit, harm)
      return !harm
    })
    const half = rest.length < edits.length ? rest.length : Math.ceil(rest.length / 2)
    await this.#makeHarmless(rest.slice(0, half))
    await this.#makeHarmless(rest.slice(half))
  }

  /** A later, smaller edit knows better which of a file's fixes does the harm. */
  #refuse(edit: Edit, harm: Harm): void {
    this.#refused.add(keyOf(edit.findings))
    const earlier = this.#withheld.get(edit.subject) ?? []
    this.#withheld.set(edit.subject, [...earlier, ...edit.findings.map((finding) => ({finding, harm}))])
  }

  #record({texts, alteration}: Edit): void {
    this.#made.add(JSON.stringify([[...texts], alteration]))
    for (const [path, text] of texts) this.texts.set(this.#formerPaths.get(path) ?? path, text)
    if (!alteration) return
    this.alterations.push(alteration)
    if ('moveTo' in alteration)
      this.#formerPaths.set(alteration.moveTo, this.#formerPaths.get(alteration.path) ?? alteration.path)
  }
}
