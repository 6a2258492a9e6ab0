import {cached, type Document, escapeRegExp, quote, resolvePath, type Span, spanOf, toRegExp} from '@skillfence/core'
import type {DuplicationContext} from './options.js'
import {peersOf} from './peers.js'

interface MarkedBlock {
  name: string
  opening: Span
  /** Missing when the block is never closed. */
  content?: Span
}

/** The declared groups of copies that this file is in. */
export function copiesOf({file, options}: DuplicationContext): string[][] {
  const groups = options.copies.map((group) => group.map((path) => (resolvePath('', path) ?? path).normalize()))
  return groups.filter((group) => group.includes(file.path.normalize()))
}

export function checkCopiedFiles(context: DuplicationContext): void {
  const {file, project, report, examined} = context
  for (const group of copiesOf(context)) {
    // The first is held to all the others, so that either side hears of it when it is checked alone.
    const others = group[0] === file.path.normalize() ? group.slice(1) : group.slice(0, 1)
    for (const path of others) {
      examined(1)
      const found = project.tree.locate(resolvePath('', path))
      const about = `copy ${path}`
      if (typeof found !== 'object') {
        report({
          id: 'missing-copy',
          problem: `its declared copy ${path} does not exist`,
          advice: 'restore it, or take it out of "copies"',
          about
        })
        continue
      }
      const [ours, theirs] = [linesOf(file.text), linesOf(project.file(found.path).text)]
      const line = ours.findIndex((text, index) => text !== theirs[index])
      if (line === -1 && ours.length === theirs.length) continue
      const at = file.lines.around(line === -1 ? file.text.length : file.lines.startOf(line + 1))
      report({
        at,
        id: 'copy-differs',
        problem: `differs here from its declared copy ${path}`,
        advice: 'make the two identical',
        about
      })
    }
  }
}

export function checkCopiedBlocks(context: DuplicationContext): void {
  const {file, options, project, report, examined} = context
  for (const {name, opening, content} of markedBlocks(file, options.marker)) {
    examined(1)
    const about = `marked ${name}`
    if (!content) {
      report({
        at: opening,
        id: 'unclosed-block',
        problem: `block ${quote(name)} is never closed`,
        advice: `end it with <!-- /${options.marker} -->`,
        about
      })
      continue
    }
    const {key, paths} = peersOf(context)
    const versions = project.index(['V18 marked', key, options.marker], () => {
      const index = new Map<string, Map<string, string>>()
      for (const path of paths()) {
        for (const block of markedBlocks(project.file(path), options.marker)) {
          if (block.content)
            cached(
              cached(index, block.name, () => new Map()),
              textOf(project.file(path), block.content),
              () => path
            )
        }
      }
      return index
    })
    const [, other] = [...(versions.get(name) ?? [])].find(([text]) => text !== textOf(file, content)) ?? []
    if (other)
      report({
        at: opening,
        id: 'block-differs',
        problem: `block ${quote(name)} differs from its copy in ${other}`,
        advice: 'make them identical',
        about
      })
  }
}

export function markedBlocks(file: Document, marker: string): MarkedBlock[] {
  if (!file.text.includes(`${marker}:`)) return []
  const blocks: MarkedBlock[] = []
  for (const node of file.nodes('html')) {
    const [, name] = toRegExp(String.raw`^\s*<!--\s*${escapeRegExp(marker)}:\s*(\S+?)\s*-->\s*$`).exec(node.value) ?? []
    const open = blocks.at(-1)
    if (name) blocks.push({name, opening: spanOf(node)})
    else if (open && !open.content && toRegExp(String.raw`^\s*<!--\s*/${escapeRegExp(marker)}\b`).test(node.value)) {
      open.content = {start: open.opening.end, end: spanOf(node).start}
    }
  }
  return blocks
}

function linesOf(text: string): string[] {
  return text.trimEnd().split(/\r\n|\r|\n/)
}

function textOf(file: Document, span: Span): string {
  return linesOf(file.slice(span).trim()).join('\n')
}
