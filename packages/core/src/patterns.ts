import {cached} from './collections.js'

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
