import type {Document, Span} from '@skillfence/core'
import {contains, escapeRegExp, insideAny, parentOf, spanOf, stemOf, toRegExp} from '@skillfence/core'
import {
  type Action,
  filler,
  isComment,
  linksIn,
  matchesLabel,
  plainText,
  type Section,
  spanOfMatch,
  withoutBlocks
} from '@skillfence/rule-kit'

export interface Citation {
  /** In lower case, from the actions folder, without `.md`. */
  name: string
  at: Span
  /** Whether it surely means an action, so that its file must exist. */
  binding: boolean
}

export function spellingsOf({local, slug}: Action): string[] {
  const names = [stemOf(local), slug]
  return [...names, ...names.map((name) => parentOf(local) + name)].map(toName)
}

/** Paths into the folder and the cells of the action column bind. Other cells and code spans may cite, but need not. */
export function citationsIn(file: Document, section: Section, folder: string, known: Set<string>): Citation[] {
  const paths = pathsIn(file, section, folder)
  const mentions = [...file.nodes('inlineCode'), ...file.nodes('tableCell')]
    .filter((node) => contains(section, spanOf(node)))
    .map((node) => ({name: toName(plainText(node)), at: spanOf(node), binding: false}))
  const holdsPath = new Set(paths.map(({at}) => file.lines.around(at.start).start))
  // A row that cites a path has said which action it means.
  const cells = actionCells(file, section, known).filter(({at}) => !holdsPath.has(file.lines.around(at.start).start))
  return [...paths, ...cells, ...mentions]
}

function toName(written: string): string {
  return written.normalize().toLowerCase().replace(/\.md$/, '')
}

function pathsIn(file: Document, section: Section, folder: string): Citation[] {
  const start = String.raw`(?:\./|\$\{\w+\}/)?${escapeRegExp(folder)}/`
  const links = linksIn(file, ['markdown']).filter(({at}) => contains(section, at))
  const linked = links.flatMap(({target, at}) => {
    const [, name] = toRegExp(`^${start}([^#{<*]+\\.md)(?:#|$)`).exec(target.replaceAll('%20', ' ')) ?? []
    return name ? [{name: toName(name), at, binding: true}] : []
  })

  const path = toRegExp(
    String.raw`(?<![\w./-])${start}([\p{L}\p{M}\p{N}_/-]*[\p{L}\p{M}\p{N}])(\.md)?(?![\p{L}\p{N}_/*{<-]|\.\w)`,
    'g'
  )
  const isPassedOver = insideAny(
    [...file.nodes('html').filter(isComment), ...(linked.length > 0 ? file.nodes('link') : [])].map(spanOf)
  )
  const written = [...file.slice(section).matchAll(path)].map((match) => {
    const [, name = '', extension] = match
    // With no extension it could be a folder or a phrase, unless it is numbered. `NN-` marks an example.
    const isFile = (extension !== undefined || /(?:^|\/)\d+-[^/]*$/.test(name)) && !/\bNN-/.test(name)
    const at = spanOfMatch(match, section.start)
    // A path in a code block cites an action as well as any, but may be an example too.
    return {name: toName(name), at, binding: isFile && withoutBlocks(file).charAt(at.start) !== filler}
  })
  return [...linked, ...written.filter(({at}) => !isPassedOver(at))]
}

/** The column headed Action, or else the one in which most cells name an action. */
function actionCells(file: Document, section: Section, known: Set<string>): Citation[] {
  const tables = file.nodes('table').filter((table) => contains(section, spanOf(table)))
  return tables.flatMap(({children: [header, ...rows]}) => {
    const columns = (header?.children ?? []).map((title, index) => {
      const cells = rows.flatMap(({children}) => children[index] ?? [])
      const citations = cells.map((cell) => ({name: toName(plainText(cell)), at: spanOf(cell), binding: true}))
      const hits = citations.filter(({name}) => known.has(name)).length
      return {citations, hits, titled: ['Action', 'Actions'].some((label) => matchesLabel(plainText(title), label))}
    })
    const [fullest] = columns.toSorted((left, right) => right.hits - left.hits)
    const titled = columns.find((column) => column.titled && column.hits === fullest?.hits)
    const column = titled ?? (fullest && fullest.hits * 2 >= rows.length ? fullest : undefined)
    return (
      column?.citations.filter(
        ({name}) => /^(?=.*\p{L})[\p{L}\p{N}][\p{L}\p{N}_/-]*$/u.test(name) && !['none', 'n/a'].includes(name)
      ) ?? []
    )
  })
}
