import {quote} from '@skillfence/core'
import type {LinkForm} from './links.js'

/** Where a path is written: as one of the forms of a link, or as a word of a command. */
export type PathSyntax = LinkForm | 'command'

const syntaxNames: Record<PathSyntax, string> = {
  markdown: 'a link',
  include: 'an import',
  src: 'a source',
  code: 'a code span',
  command: 'a command'
}

/** A path as one syntax needs it. Gives nothing where that syntax cannot hold it. */
export function spelt(path: string, syntax: PathSyntax): string | undefined {
  if (syntax === 'markdown')
    return path.replace(/[\s()<>{}*$#?%&:"'`|\\[\]]/g, (character) =>
      Array.from(Buffer.from(character), (byte) => `%${byte.toString(16).padStart(2, '0').toUpperCase()}`).join('')
    )
  // Hosts differ on escapes, and a space or a final stop would end the path.
  if (!/^[\p{L}\p{M}\p{N}_./+-]*[\p{L}\p{M}\p{N}/]$/u.test(path)) return undefined
  return (syntax === 'include' && !/^[A-Za-z.]/.test(path)) || path.startsWith('-') ? `./${path}` : path
}

/** What to do about a path that has moved. `meant` is how it can be written there, if it can. */
export function adviceOnMove(path: string, meant: string | undefined, syntax: PathSyntax, isSure: boolean): string {
  if (!isSure) return `if ${path} takes its place, name that, or else remove this`
  return meant === undefined
    ? `it is now at ${path}, which ${syntaxNames[syntax]} cannot hold, so give it a plainer name`
    : `it is now at ${path}, so write ${quote(meant)}`
}
