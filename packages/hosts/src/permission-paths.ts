// Paths in attempts and in rules.

import {posix} from 'node:path'
import {type Document, lazily, parentOf, unique, whyTooCostly} from '@skillfence/core'
import type {Ignore} from 'ignore'
import type {PermissionRule} from './permission-facts.js'
import {attempts} from './permission-rulings.js'

const ignore = lazily<typeof import('ignore')>(import.meta.url, 'ignore')

/** Where an absolute path lies within an absolute folder. The folder itself is the empty text. */
export function within(folder: string, path: string): string | undefined {
  const relative = posix.relative(folder, path)
  return relative === '..' || relative.startsWith('../') ? undefined : relative
}

export function isTooCostly(pattern: string): boolean {
  return whyTooCostly(pattern.replace(/[{}()+]/g, '_')) !== undefined
}

/** Patterns as in a .gitignore, each with what it stands for. The last that matches decides, and `!` makes an exception. */
export class IgnoreList<Payload> {
  readonly #entries: Payload[] = []
  readonly #patterns: Ignore
  /** An entry whose pattern would cost too much to match, so that the list may say less than it should. */
  skipped: Payload | undefined

  constructor({ignoresCase}: {ignoresCase: boolean}) {
    this.#patterns = ignore()({ignorecase: ignoresCase, allowRelativePaths: true})
  }

  add(pattern: string, entry: Payload): void {
    if (isTooCostly(pattern)) this.skipped ??= entry
    else this.#patterns.add({pattern, mark: String(this.#entries.push(entry) - 1)})
  }

  /** The list that the lines of an ignore file make. */
  static of(rules: PermissionRule[], ignoresCase = true): IgnoreList<PermissionRule> {
    const list = new IgnoreList<PermissionRule>({ignoresCase})
    for (const rule of rules) list.add(rule.text, rule)
    return list
  }

  /** Gives `false` for a path that an exception takes out. A folder's path ends in a slash. */
  match(path: string): Payload | false | undefined {
    if (path === '' || path === '/') return undefined
    const {ignored, unignored, rule} = this.#patterns.test(path)
    return ignored ? this.#entries[Number(rule?.mark)] : unignored ? false : undefined
  }
}

/** The paths that a pattern of a .gitignore is written for, where `*` is any name. */
export function pathsCoveredBy(pattern: string): string[] {
  const plain = pattern.replace(/\[([^\]])[^\]]*\]/g, '$1').replace(/\\(.)/g, '$1')
  const rooted = /\/./.test(plain) ? plain.replace(/^\//, '') : `**/${plain}`
  const whole = rooted.replace(/\/$/, '/**')
  const shallow = whole.replaceAll('**/', '').replaceAll('**', '*')
  const deep = whole.replace(/\*\*(?!\/)/g, '*/*').replaceAll('**/', '*/')
  return unique([shallow, deep])
}

/** Each line of an ignore file, as a rule on reading. Unlike git, most hosts trim the spaces in front. */
export function ignoreRulesOf(file: Document | undefined, line = /\S.*/g, base?: string): PermissionRule[] {
  return [...(file?.text.matchAll(line) ?? [])].flatMap(({0: written, index}) => {
    const text = written.trimEnd()
    if (!file || text.startsWith('#')) return []
    const paths = pathsCoveredBy(text.replace(/^!/, '')).map((path) => (base ?? parentOf(file.path)) + path)
    const decision = text.startsWith('!') ? 'allow' : 'deny'
    return {file, at: {start: index, end: index + text.length}, text, decision, covers: attempts('read', paths)}
  })
}
