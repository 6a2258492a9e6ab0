import type {ActiveRule} from '@skillfence/config'
import {isRecord, type Skeleton} from '@skillfence/core'
import {yamlLibrary} from '@skillfence/languages'
import {headingFor, labelKey, stepsOf} from '@skillfence/rule-kit'

/** What all the rules of a path ask of a new file. */
export function skeletonFor(active: ActiveRule[]): Required<Skeleton> {
  const parts = active.flatMap(({rule, tiers}) => tiers.flatMap(({options}) => rule.skeleton?.(options) ?? []))
  return {
    fields: Object.assign({}, ...parts.map(({fields}) => fields)),
    sections: parts.flatMap(({sections = []}) => sections),
    bodies: Object.assign({}, ...parts.map(({bodies}) => bodies)),
    order: parts.flatMap(({order = []}) => order)
  }
}

/** `lead` stands under the title when no rule asks for a section. */
export function render(slug: string, {fields, sections, bodies, order}: Required<Skeleton>, lead: string): string {
  const words = slug.replace(/^\d+-/, '').replace(/[-_]+/g, ' ')
  const frontmatter =
    Object.keys(fields).length > 0 ? [`---\n${yamlLibrary().stringify(nested(fields), {lineWidth: 0})}---`] : []
  const bodyOf = new Map(Object.entries(bodies).map(([selector, body]) => [keyOf(selector), body]))
  const blocks = arrange(sections, order).flatMap((selector) => [
    headingFor(selector),
    bodyOf.get(keyOf(selector)) ?? 'Write this section.'
  ])
  return `${[...frontmatter, `# ${words.charAt(0).toUpperCase()}${words.slice(1)}`, ...(blocks.length > 0 ? blocks : [lead])].join('\n\n')}\n`
}

function keyOf(selector: string): string {
  return stepsOf(selector).map(labelKey).join(' > ')
}

/** Each heading once, in the config's order, with each child after its parent. */
function arrange(sections: string[], order: string[]): string[] {
  const withParents = sections.flatMap((selector) =>
    stepsOf(selector).map((_, depth, steps) => steps.slice(0, depth + 1).join(' > '))
  )
  const unique = [...new Map(withParents.map((selector) => [keyOf(selector), selector])).values()]
  const ranks = order.map(keyOf)
  const rankOf = (selector: string): number =>
    ranks.includes(keyOf(selector)) ? ranks.indexOf(keyOf(selector)) : ranks.length
  const under = (parent: string): string[] =>
    unique
      .filter((selector) => keyOf(stepsOf(selector).slice(0, -1).join(' > ')) === keyOf(parent))
      .sort((left, right) => rankOf(left) - rankOf(right))
      .flatMap((selector) => [selector, ...under(selector)])
  return under('')
}

/** `metadata.owner` becomes `owner` under `metadata`. */
function nested(fields: Record<string, unknown>): Record<string, unknown> {
  const root: Record<string, unknown> = Object.create(null)
  for (const [path, value] of Object.entries(fields)) {
    const steps = path.split('.')
    const last = steps.pop() ?? ''
    let holder = root
    for (const step of steps) {
      holder[step] = Object.assign(Object.create(null), isRecord(holder[step]) ? holder[step] : {})
      holder = holder[step] as Record<string, unknown>
    }
    holder[last] = value
  }
  return root
}
