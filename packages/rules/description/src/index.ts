import {
  changesFields,
  closedObject,
  count,
  countCharacters,
  type Document,
  defineRule,
  groupBy,
  oneLine,
  option,
  overLimit,
  type Project,
  pattern,
  plural,
  quote,
  rootName,
  sum,
  text,
  toRegExp,
  wholeField
} from '@skillfence/core'
import {
  asksHosts,
  byHostOption,
  objectionsTo,
  placeOfFile,
  reachOfPlace,
  specDescriptionLength,
  verdicts
} from '@skillfence/model'
import * as v from 'valibot'

const patterns = v.array(v.union([pattern, closedObject({pattern, why: v.optional(text)})]))
const largestNamed = 3

export const rule = defineRule({
  id: 'V2',
  name: 'description',
  description: 'A description fits its budget and stands apart from its siblings.',
  reads: 'fields',
  options: {
    field: option('The field that holds the description.', text, 'description'),
    maxChars: option('The most characters in one description.', count),
    minChars: option('The fewest characters in one description.', count),
    maxTotalChars: option('The most characters in all descriptions of the kind together.', count),
    required: option('Patterns that it must match. Each is text, or `{pattern, why}`.', patterns, []),
    forbidden: option('Patterns that it must not match. Each is text, or `{pattern, why}`.', patterns, []),
    distinctChars: option("How many opening characters must differ from every sibling's.", count),
    within: option('The root in which files of the same kind are siblings.', rootName, 'project'),
    byHost: byHostOption('Whether the limits of the hosts that read the file apply, where `maxChars` is not set.', [
      'length'
    ])
  },
  check({file, options, project, report}) {
    const field = file.field(options.field)
    const description = descriptionOf(file, options.field)
    if (!field || description === undefined) return
    const at = wholeField(file, field)
    const length = countCharacters(description)

    if (options.maxChars !== undefined && length > options.maxChars) {
      const problem = `${options.field} has ${overLimit(length, 'character', options.maxChars)}`
      report({
        at,
        id: 'too-long',
        problem,
        advice: 'keep what it does and when to use it',
        about: 'length',
        measure: length
      })
    }
    if (asksHosts(options) && options.maxChars === undefined) {
      const reports = verdicts(objectionsTo(project, file, ['length']), placeOfFile(project, file.path)?.type ?? 'file')
      reports.forEach(report)
      const problem = `${options.field} has ${overLimit(length, 'character', specDescriptionLength)} in the Agent Skills specification`
      if (reports.length === 0 && length > specDescriptionLength && file.name === 'SKILL.md')
        report({
          at,
          id: 'over-spec',
          problem,
          advice: 'keep what it does and when to use it',
          about: 'length',
          measure: length,
          severity: 'warning'
        })
    }
    if (options.minChars !== undefined && length < options.minChars) {
      const problem = `${options.field} has ${plural(length, 'character')}, minimum ${options.minChars}`
      report({at, id: 'too-short', problem, advice: 'say what it does and when to use it', about: 'minimum'})
    }
    for (const {pattern, why = 'reword it so that it does'} of options.required.map(withReason)) {
      if (toRegExp(pattern).test(description)) continue
      report({
        at,
        id: 'required-pattern',
        problem: `${options.field} does not match ${pattern}`,
        advice: why,
        about: `required ${pattern}`
      })
    }
    for (const {pattern, why = 'reword it'} of options.forbidden.map(withReason)) {
      const [found] = toRegExp(pattern).exec(description) ?? []
      if (found === undefined) continue
      report({
        at,
        id: 'forbidden-pattern',
        problem: `${options.field} says ${quote(found)}`,
        advice: why,
        about: `forbidden ${pattern}`
      })
    }
    if (options.distinctChars && description !== '') {
      const twin = twinOf(file, project, options.field, options.distinctChars, options.within)
      const problem = `${options.field} opens with the same ${plural(options.distinctChars, 'character')} as ${twin}`
      if (twin) report({at, id: 'same-opening', problem, advice: 'lead with what sets it apart', about: 'opening'})
    }
  },
  affectedBy({change, kind, options, project}) {
    const hasTwins = options.distinctChars && change.kind === kind && changesFields(change, [options.field])
    // A twin opens with the same word.
    const openings = [change.before, change.after].flatMap((file) => (file && descriptionOf(file, options.field)) || [])
    const mentioning = openings.map((opening) => /^[a-z\d]*/i.exec(opening.slice(0, options.distinctChars))?.[0] ?? '')
    return [
      hasTwins ? {under: project.roots.of(options.within, change.path) ?? '', mentioning} : undefined,
      asksHosts(options) ? reachOfPlace({change, project}) : undefined
    ]
  },
  overKind: {
    option: 'maxTotalChars',
    check({kind, files, options: {field, maxTotalChars = Infinity}, report}) {
      const sizes = files.map((file) => ({path: file.path, size: countCharacters(descriptionOf(file, field) ?? '')}))
      const total = sum(sizes.map(({size}) => size))
      if (total <= maxTotalChars) return
      const largest = sizes.sort((left, right) => right.size - left.size).slice(0, largestNamed)
      report({
        at: 'name',
        id: 'total-too-long',
        problem: `${kind} descriptions total ${overLimit(total, 'character', maxTotalChars)}`,
        advice: `shorten the largest, ${largest.map(({path, size}) => `${path} (${size})`).join(', ')}`,
        about: `total ${kind}`,
        measure: total
      })
    }
  },
  skeleton: ({field}) => ({fields: {[field]: `Write the ${field} here`}})
})

function descriptionOf(file: Document, field: string): string | undefined {
  const value = file.field(field)?.value
  return typeof value === 'string' ? value.trim() : undefined
}

function withReason(entry: v.InferOutput<typeof patterns>[number]): {pattern: string; why?: string | undefined} {
  return typeof entry === 'string' ? {pattern: entry} : entry
}

function twinOf(file: Document, project: Project, field: string, length: number, within: string): string | undefined {
  const kind = project.kinds.of(file.path) ?? ''
  const root = project.roots.of(within, file.path) ?? ''
  const openingOf = (path: string): string =>
    [
      ...oneLine(descriptionOf(project.file(path), field) ?? '')
        .normalize()
        .toLowerCase()
    ]
      .slice(0, length)
      .join('')
  const byOpening = project.index(['V2', kind, root, field, length], () =>
    groupBy(project.kinds.paths(kind, root), openingOf)
  )
  return byOpening.get(openingOf(file.path))?.find((path) => !project.isSameFile(path, file.path))
}
