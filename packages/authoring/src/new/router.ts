import {type Document, type Splice, spanOf, stemOf} from '@skillfence/core'
import {
  type Action,
  findSections,
  headingFor,
  labelKey,
  lineEndOf,
  matchesLabel,
  matchesSection,
  plainText,
  sectionsOf,
  slugOf
} from '@skillfence/rule-kit'
import type {Table} from 'mdast'

export interface Route {
  /** The new action's path from the skill's folder. */
  link: string
  section: string
  order: string[]
  others: Action[]
}

const purpose = 'Say what it does'

/** The edit that cites a new action in its skill, in the style that the router already has. */
export function cite(skill: Document, route: Route): Splice {
  const insert = (offset: number, lines: string[]): Splice => {
    const {end} = skill.lines.around(Math.max(offset - 1, 0))
    return {start: end, end, text: lines.map((line) => lineEndOf(skill.text) + line).join('')}
  }
  const newTable = ['', '| Action | Does |', '| --- | --- |', `| ${linkTo(route)} | ${purpose} |`]
  const [section] = findSections(skill, route.section)
  if (!section) return insert(placeForSection(skill, route), ['', headingFor(route.section), ...newTable])

  const tables = section.blocks.filter((block) => block.type === 'table')
  const table = tables.findLast((candidate) => actionColumn(candidate, route) !== -1) ?? tables[0]
  if (table) return insert(spanOf(table).end, [rowFor(skill, table, route)])
  const last = section.blocks.find((block) => block.type === 'list')?.children.at(-1)
  if (!last) return insert(section.end, newTable)
  const [marker = '-'] = skill.slice(spanOf(last)).split(/\s/, 1)
  const end = spanOf(last).start + skill.slice(spanOf(last)).trimEnd().length
  return insert(end, [`${marker.replace(/\d+/, (number) => String(Number(number) + 1))} ${linkTo(route)}`])
}

function linkTo({link}: Route): string {
  return `[${slugOf(link)}](${encodeURI(link)})`
}

/** Before the first section that the config ranks later, or else at the end. */
function placeForSection(skill: Document, {section, order}: Route): number {
  const rank = order.findIndex((selector) => labelKey(selector) === labelKey(section))
  const later = rank === -1 ? [] : order.slice(rank + 1)
  const next = sectionsOf(skill).find((candidate) => later.some((selector) => matchesSection(candidate, selector)))
  return skill.text.slice(0, next?.start).trimEnd().length
}

function actionColumn({children: [header, ...rows]}: Table, {others}: Route): number {
  const slugs = new Set(others.map(({slug}) => slug))
  const namesAction = (index: number): boolean =>
    rows.some(({children}) => slugs.has(slugOf(plainText(children[index] ?? []))))
  return (
    header?.children.findIndex((cell, index) => matchesLabel(plainText(cell), 'Action*') || namesAction(index)) ?? -1
  )
}

function rowFor(skill: Document, table: Table, route: Route): string {
  const column = Math.max(actionColumn(table, route), 0)
  const [header, ...rows] = table.children
  const cells = (header?.children ?? []).map((_, index) => {
    const above = rows.at(-1)?.children[index]
    if (index === column) {
      const isBare = above && !/\]\(|\//.test(skill.slice(spanOf(above)))
      const name = /^\d+-/.test(plainText(above ?? [])) ? stemOf(route.link) : slugOf(route.link)
      if (!isBare) return linkTo(route)
      return above.children[0]?.type === 'inlineCode' ? `\`${name}\`` : name
    }
    if (above && /^\d+$/.test(plainText(above))) return /^\d+/.exec(stemOf(route.link))?.[0] ?? String(rows.length + 1)
    return index === column + 1 ? purpose : '-'
  })
  return `| ${cells.join(' | ')} |`
}
