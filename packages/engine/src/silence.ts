import type {Document, Finding, Span} from '@skillfence/core'
import {cached, countUpTo, groupBy, insideAny, spanOf} from '@skillfence/core'
import type {Nodes} from 'mdast'
import {visit} from 'unist-util-visit'
import type {Run} from './open.js'

const comment = /^\s*(?:<!--|\/\*)\s*lint\s+(disable|enable|ignore)(?=\s|-->|\*\/)([\s\S]*?)(?:-->|\*\/)\s*$/

/** Where a rule, or every rule, is turned off and on, in order. */
interface Switches {
  offsets: number[]
  states: boolean[]
}

const everyRule = ''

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
  for (const {verb, keys, start, nextEnd} of commentsIn(file)) {
    const ids = keys.length > 0 ? keys.map(config.merged.idOf) : [everyRule]
    if (verb === 'ignore') for (const id of ids) cached(ignored, id, () => []).push({start, end: nextEnd})
    else
      for (const id of keys.length === 0 && verb === 'enable' ? [...switches.keys()] : ids)
        flip(id, start, verb === 'enable')
  }
  const ignoreTests = new Map([...ignored].map(([id, spans]) => [id, insideAny(spans)]))
  const isOff = (id: string, start: number): boolean => {
    const own = switches.get(id)
    return (
      own?.states[countUpTo(own.offsets, start) - 1] === false || ignoreTests.get(id)?.({start, end: start}) === true
    )
  }
  const parts = groupBy(findings, ({rule, position}) =>
    [rule, everyRule].some((id) => isOff(id, position?.start.offset ?? 0))
  )
  return {findings: parts.get(false) ?? [], silenced: parts.get(true) ?? []}
}

function commentsIn(file: Document): {verb: string; keys: string[]; start: number; nextEnd: number}[] {
  const first = file.tree.children.find(({type}) => type !== 'yaml')
  const found: ReturnType<typeof commentsIn> = []
  visit(file.tree, (node: Nodes, index = 0, parent) => {
    const [, verb, keys = ''] = (node.type === 'html' && comment.exec(node.value)) || []
    if (!verb) return
    const next = parent?.children[index + 1]
    // No comment can stand above frontmatter, so one right below it speaks for the whole file.
    const start = node === first && verb === 'disable' ? 0 : spanOf(node).start
    found.push({verb, keys: keys.split(/\s+/).filter(Boolean), start, nextEnd: next ? spanOf(next).end : Infinity})
  })
  return found
}
