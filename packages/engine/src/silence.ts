import {cached, countUpTo, type Document, type Finding, groupBy, insideAny, type Span, spanOf} from '@skillfence/core'
import type {Nodes} from 'mdast'
import {visit} from 'unist-util-visit'
import type {Run} from './open.js'

const comment = /^\s*(?:<!--|\/\*)\s*lint\s+(disable|enable|ignore)(?=\s|-->|\*\/)([\s\S]*?)(?:-->|\*\/)\s*$/
const quoted = /"((?:[^"\\]|\\.)*)"/g

/** Where a rule, or every rule, is turned off and on, in order. */
interface Switches {
  offsets: number[]
  states: boolean[]
}

interface Comment {
  verb: string
  /** The rules, by id or name. None means all. */
  keys: string[]
  /** With any, it speaks only of the findings that have one of these as their `about`. */
  abouts: string[]
  start: number
  nextEnd: number
}

const everyRule = ''

/** What a comment switches: a rule, or those of its findings that are about one thing. */
const switchOf = (id: string, about?: string): string => (about === undefined ? id : `${id}\0${about}`)

/** The comment that speaks only of a rule's findings with this `about`. */
export function commentFor(verb: 'disable' | 'ignore', rule: string, about: string): string {
  // These could end the comment or its line, or be taken for an import or a command by a host that reads comments.
  const escaped = about.replace(
    /["\\<>@`\p{C}\u2028\u2029]|-(?=-)/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`
  )
  return `<!--lint ${verb} ${rule} "${escaped}"-->`
}

function unescaped(text: string): string {
  return text.replace(
    /\\(?:u\{([\da-f]{1,5}|10[\da-f]{4})\}|(.))/gi,
    (_, code, plain) => plain ?? String.fromCodePoint(Number.parseInt(code, 16))
  )
}

/** Parts findings by whether `<!--lint disable V5-->` and the like turn them off. The comments are remark-lint's. */
export function silence(
  {config, project, options}: Run,
  subject: string,
  findings: Finding[]
): {findings: Finding[]; silenced: Finding[]} {
  const file = project.file(subject)
  const obeys = options.inlineComments ?? config.merged.inlineComments
  if (findings.length === 0 || !obeys || !file.language.syntax || !/lint\s+(?:disable|ignore)/.test(file.text))
    return {findings, silenced: []}

  const [switches, ignored] = [new Map<string, Switches>(), new Map<string, Span[]>()]
  const flip = (id: string, offset: number, isOn: boolean): void => {
    const own = cached(switches, id, () => ({offsets: [], states: []}))
    own.offsets.push(offset)
    own.states.push(isOn)
  }
  /** What is switched off, by rule, since to enable a rule is to enable each of its findings too. */
  const off = new Map<string, string[]>()
  for (const {verb, keys, abouts, start, nextEnd} of commentsIn(file)) {
    const enablesWhole = verb === 'enable' && abouts.length === 0
    const named = keys.length > 0 ? keys.map(config.merged.idOf) : enablesWhole ? [...off.keys()] : [everyRule]
    for (const rule of named) {
      const ids = abouts.length > 0 ? abouts.map((about) => switchOf(rule, about)) : [rule]
      if (verb === 'ignore') for (const id of ids) cached(ignored, id, () => []).push({start, end: nextEnd})
      else for (const id of enablesWhole ? (off.get(rule) ?? []) : ids) flip(id, start, verb === 'enable')
      if (verb === 'disable') cached(off, rule, () => []).push(...ids)
      if (enablesWhole) off.delete(rule)
    }
  }
  const ignoreTests = new Map([...ignored].map(([id, spans]) => [id, insideAny(spans)]))
  const isOff = (id: string, start: number): boolean => {
    const own = switches.get(id)
    return (
      own?.states[countUpTo(own.offsets, start) - 1] === false || ignoreTests.get(id)?.({start, end: start}) === true
    )
  }
  const parts = groupBy(findings, ({rule, about, position}) =>
    [rule, everyRule].flatMap((id) => [id, switchOf(id, about)]).some((id) => isOff(id, position?.start.offset ?? 0))
  )
  return {findings: parts.get(false) ?? [], silenced: parts.get(true) ?? []}
}

function partsOf(node: Nodes): string[] {
  return (node.type === 'html' && comment.exec(node.value)) || []
}

function commentsIn(file: Document): Comment[] {
  const body = file.tree.children.filter(({type}) => type !== 'yaml')
  const opening = body.findIndex((node) => partsOf(node)[1] !== 'disable')
  // No comment can stand above frontmatter, so those right below it speak for the whole file.
  const forFile = new Set<Nodes>(opening === -1 ? body : body.slice(0, opening))
  const found: Comment[] = []
  /** The comments in a row, which all speak of the block after the last of them. */
  let row: Comment[] = []
  visit(file.tree, (node: Nodes, index = 0, parent) => {
    const [, verb, rest = ''] = partsOf(node)
    if (!verb) return
    const own = {
      verb,
      keys: rest.replace(quoted, ' ').split(/\s+/).filter(Boolean),
      abouts: [...rest.matchAll(quoted)].map(([, about = '']) => unescaped(about)),
      start: forFile.has(node) ? 0 : spanOf(node).start,
      nextEnd: Infinity
    }
    found.push(own)
    row.push(own)
    const next = parent?.children[index + 1]
    if (next && partsOf(next).length > 0) return
    if (next) for (const one of row) one.nextEnd = spanOf(next).end
    row = []
  })
  return found
}
