import {type Document, extensionOf, formatOf, type Span} from '@skillfence/project'
import type {Definition, Image, Link as LinkNode} from 'mdast'
import {leakedSpans} from './fences.js'
import {spanOf} from './finding.js'
import {filler, mask, proseOf, spanOfMatch} from './prose.js'
import {contains} from './sections.js'

export const linkForms = ['markdown', 'include', 'src', 'code'] as const
export type LinkForm = (typeof linkForms)[number]

export interface Link {
  form: LinkForm
  /** As it is written, anchor included. */
  target: string
  at: Span
}

const readers: Record<LinkForm, (file: Document) => Link[]> = {
  markdown: markdownLinks,
  include: includes,
  src: sources,
  code: backtickedPaths
}

/** What points at a path. Each reader first looks for a sign of its form, since most files then need no parse. */
export function linksIn(file: Document, forms: readonly LinkForm[]): Link[] {
  const links = forms.flatMap((form) => file.derive(readers[form]))
  const seen = new Set<number>()
  const leaked = links.length > 0 ? file.derive(leakedSpans) : []
  return links.filter(({at}) => !seen.has(at.start) && seen.add(at.start) && !leaked.some((span) => contains(span, at)))
}

export function isUrl(target: string): boolean {
  return /^(?:[a-z][a-z\d+.-]*:|\/\/|www\.)/i.test(target)
}

function markdownLinks(file: Document): Link[] {
  if (!/\][(:](?!\s*<?https?:)/.test(file.text)) return []
  return [...file.nodes('link'), ...file.nodes('image'), ...file.nodes('definition')]
    .filter(({url}) => url !== '' && !isUrl(url))
    .map((node) => ({form: 'markdown', target: node.url, at: targetSpan(file, node)}))
}

function targetSpan(file: Document, node: LinkNode | Image | Definition): Span {
  const span = spanOf(node)
  const source = file.slice(span)
  const opening = node.type === 'definition' ? source.indexOf(']:') : source.lastIndexOf('](')
  const found = source.indexOf(node.url, opening + 2)
  return found === -1 ? span : {start: span.start + found, end: span.start + found + node.url.length}
}

const includeInProse = new RegExp(String.raw`(?<=^|[\s(\[*_"'|])@((?:\\ |[^\s${filler}|])+)`, 'gm')
const dataExtensions = ['json', 'yaml', 'yml', 'toml', 'txt']

function includes(file: Document): Link[] {
  if (!/(?<!\w)@[^\s.]*\.\S|_@/.test(file.text)) return []
  const inProse = [...proseOf(file).matchAll(includeInProse)].flatMap((match) => {
    const written = trimPunctuation(match[1] ?? '')
    return isIncludePath(written) ? [linkAt('include', written, spanOfMatch(match).start + 1)] : []
  })
  const inCode = codeSpans(file).filter(({text}) => /^@\.\.?\/(?:\\ |\S)*$/.test(text))
  return [...inProse, ...inCode.map(({text, start}) => linkAt('include', text.slice(1), start + 1))]
}

/** Tells a path from a handle (`@lee.chen`), a decorator (`@app.route`) and an npm scope (`@types/node`). */
function isIncludePath(written: string): boolean {
  const path = written.replace(/#.*/, '')
  if (/^\.\.?\/|^\$\{?\w+\}?\//.test(path) || formatOf(path) === 'markdown') return true
  return path.includes('/') ? /\.[a-z]+$/i.test(path) : dataExtensions.includes(extensionOf(path))
}

function sources(file: Document): Link[] {
  if (!file.text.includes('src:')) return []
  const text = mask(file.text, file.nodes('code').map(spanOf))
  return [...text.matchAll(/(?<![\w-])src:\**[ \t]+[`"']?([^\s`"'|]+)/g)].flatMap((match) => {
    const whole = match[1] ?? ''
    const written = trimPunctuation(whole.replace(/-->$/, ''))
    const isPath = /^\.\.?\/|\.[a-z]\w*(?:#.*)?$/i.test(written) && !isUrl(written)
    return isPath ? [linkAt('src', written, spanOfMatch(match).end - whole.length)] : []
  })
}

const filePath = /^[^\s@:=,;'"`()|]+\/[^\s:=,;'"`()|/#]*\.[a-z]\w*(?=$|#[\w-]+$|:\d[\d:-]*$)/i

function backtickedPaths(file: Document): Link[] {
  if (!/` ?[^\s`]+\/[^\s`]+ ?`/.test(file.text)) return []
  const labels = new Set(file.nodes('link').flatMap(({children}) => children.map((child) => spanOf(child).start)))
  return codeSpans(file).flatMap(({text, start, opening}) => {
    const path = filePath.exec(text)?.[0]
    return path && !labels.has(opening) ? [linkAt('code', path, start)] : []
  })
}

function codeSpans(file: Document): {text: string; start: number; opening: number}[] {
  return file.nodes('inlineCode').map((node) => {
    const span = spanOf(node)
    return {
      text: node.value,
      start: span.start + Math.max(file.slice(span).indexOf(node.value), 0),
      opening: span.start
    }
  })
}

/** Drops what belongs to the sentence around a path. A closing `*` stays after `/` or `.`, where it is a glob. */
function trimPunctuation(written: string): string {
  let end = written.length
  while (end > 0 && `.,;:!?)]"'_*`.includes(written.charAt(end - 1))) end--
  return /^[./]\*/.test(written.slice(end - 1)) || written.startsWith('...', end)
    ? written
    : written.slice(0, end).replace(/['’]s$/, '')
}

function linkAt(form: LinkForm, written: string, start: number): Link {
  return {form, target: written.replaceAll('\\ ', ' '), at: {start, end: start + written.length}}
}
