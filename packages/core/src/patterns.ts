import {cached} from './collections.js'
import {lazily} from './lazily.js'
import {limits} from './limits.js'

const compiled = new Map<string, RegExp>()

/** Compiles a user's pattern once. A leading `(?i)` ignores case. */
export function toRegExp(pattern: string, flags: '' | 'g' | 'gd' = ''): RegExp {
  return cached(compiled, `${flags}/${pattern}`, () => {
    const source = pattern.replace(/^\(\?i\)/, '')
    const all = source === pattern ? flags : `${flags}i`
    try {
      return new RegExp(source, `${all}u`)
    } catch {
      // Unicode mode refuses escapes and braces that people commonly write, such as `\-` and `{{`.
      return new RegExp(source, all)
    }
  })
}

export function matchesAny(patterns: readonly string[], text: string): boolean {
  return patterns.some((pattern) => toRegExp(pattern).test(text))
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
}

const re2 = lazily<typeof import('re2js')>(import.meta.url, 're2js')

/**
 * The test for a pattern from a checked file, which costs no more than its size whatever it is. Gives nothing for one
 * that needs backtracking, or is too long.
 */
export function linearTest(pattern: string): ((text: string) => boolean) | undefined {
  if (pattern.length > limits.pathLength) return undefined
  // With no group and few repeats, the built-in engine is as safe, and needs no loading.
  const isTame = !/[({]/.test(pattern) && pattern.split('|').every((part) => part.split(/[*+?]/).length <= limits.stars)
  try {
    const compiled = isTame ? new RegExp(pattern) : re2().RE2JS.compile(pattern)
    return (text) => compiled.test(text)
  } catch {
    return undefined
  }
}
