import {readLayout} from '@skillfence/config'
import {CannotRun, configName, type Overlay, type Parse} from '@skillfence/project'
import {loadParser, open, type Run} from '@skillfence/remark-preset-lint/engine'
import {inert, lineOf} from '@skillfence/reporters/line'
import {isSetting, type Write} from './locate.js'
import {newErrors} from './new-errors.js'
import {replyText} from './reply-text.js'
import {statesOf} from './states.js'

export async function judge(writes: Write[]): Promise<{text: string} | {silent: string}> {
  const parse = await loadParser()
  const verdicts = writes.map((write) => brokenBy(write, parse))
  const lines = verdicts.flatMap((verdict) => (Array.isArray(verdict) ? verdict : []))
  if (lines.length > 0) return {text: replyText(lines)}
  const [earlier] = verdicts.filter((verdict) => verdict instanceof CannotRun)
  return {
    silent: earlier
      ? `the config or baseline was broken before this write:\n${earlier.message}`
      : 'the write broke nothing'
  }
}

/** A line for each thing that a write broke, or the reason why the project could not be checked even before it. */
function brokenBy({layout, changes}: Write, parse: Parse): string[] | CannotRun {
  const {disk} = layout.listing
  const states = statesOf(disk, changes)
  const setting = changes.find(({path}) => isSetting(layout, path))
  const openWith = (overlay: Overlay): Run | CannotRun => {
    const laid = overlay.size > 0 ? readLayout(layout.root, {overlay, disk}) : layout
    // Counting the kinds of every path would make each write as slow as the project is large.
    const countKindsOf = setting ? undefined : changes.map(({path}) => path).filter((path) => laid.listing.has(path))
    try {
      return open(laid, parse, {countKindsOf})
    } catch (error) {
      if (error instanceof CannotRun) return error
      throw error
    }
  }

  const now = openWith(states.now)
  if (!(now instanceof CannotRun)) {
    // Both states are judged by today's config and baseline, so that a stricter config is not blamed on a file.
    const openEarlier = (state: Overlay): Run => {
      const overlay = new Map([...state].filter(([path]) => !isSetting(layout, path)))
      return open(readLayout(layout.root, {overlay, disk}), parse, {countKindsOf: [], allowEmptyKinds: true})
    }
    const checked = changes.filter(({path}) => !isSetting(layout, path))
    return newErrors(now, checked, states, openEarlier).map(lineOf)
  }
  const before = openWith(states.before[0] ?? new Map())
  const earlier = new Set(before instanceof CannotRun ? before.problems.map(({text}) => withoutLine(text)) : [])
  const problems = now.problems.filter(({text}) => !earlier.has(withoutLine(text)))
  const file = setting?.path ?? configName
  return problems.length > 0
    ? problems.map(({text, hint}) =>
        inert(`${file}:${/\.json:(\d+):/.exec(text)?.[1] ?? 1} ${text}${hint ? ` (${hint})` : ''}`)
      )
    : now
}

function withoutLine(problem: string): string {
  return problem.replace(/:\d+:/, ':')
}
