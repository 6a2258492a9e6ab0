import {limits, type Syntax} from '@skillfence/core'
import type {Nodes, Root} from 'mdast'

const deepLine = new RegExp(String.raw`^(?:[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)])[ \t])){${limits.depth + 1}}`, 'm')
const markerCharacters = '> \t-+*.)0123456789'

/** Spots deep quotes and lists before parsing, since parsers take quadratic time on them. */
export function opensTooManyContainers(text: string): boolean {
  // Such a line is a long run of markers, so it must cover one of these probes.
  for (let probe = 0; probe < text.length; probe += limits.depth / 2) {
    let end = probe
    while (end < text.length && markerCharacters.includes(text.charAt(end)))
      if (++end - probe > limits.depth / 2) return deepLine.test(text)
  }
  return false
}

/** Walks a tree once, without recursion. Gives nothing when it is too deep. */
function indexSyntax(tree: Root): Syntax | undefined {
  const byType = new Map<string, Nodes[]>()
  const stack: Iterator<Nodes>[] = [tree.children.values()]
  for (let siblings = stack.at(-1); siblings; siblings = stack.at(-1)) {
    const {done, value: node} = siblings.next()
    if (done) {
      stack.pop()
      continue
    }
    if (node.position) {
      const same = byType.get(node.type)
      if (same) same.push(node)
      else byType.set(node.type, [node])
    }
    if ('children' in node && stack.push(node.children.values()) > limits.depth + 2) return undefined
  }
  return {tree, byType}
}

/** Parses and indexes. Gives nothing when the text is nested too deeply. */
export function parseSyntax(text: string, parse: (markdown: string) => Root): Syntax | undefined {
  try {
    return indexSyntax(parse(text))
  } catch (error) {
    if (error instanceof RangeError) return undefined
    throw error
  }
}
