import {
  type Context,
  type Document,
  defineRule,
  type Item,
  listed,
  type Member,
  matchesAny,
  membersOf,
  namesIn,
  namespaceName,
  nearest,
  type OptionsOf,
  oneOrMany,
  option,
  pattern,
  patternMatches,
  quote,
  text,
  toList,
  toPlugin
} from '@skillfence/rule-kit'
import * as v from 'valibot'

const options = {
  namespace: option('The namespace, or a list of them, in which the names must exist.', oneOrMany(namespaceName)),
  field: option('A field, or a list of them, that holds names as a list or as text.', oneOrMany(text)),
  pattern: option(
    'A pattern that finds names in text. Its first group, or else the whole match, is the name.',
    pattern
  ),
  searchFields: option('The fields that the pattern searches.', v.array(text), ['description']),
  searchBody: option(
    'Whether the pattern searches the body too. It never searches code blocks or comments.',
    v.boolean(),
    true
  ),
  qualifier: option(
    'Judge only the names whose part before this text, as in `plugin:skill`, is known to the namespace.',
    text
  ),
  ignore: option('Patterns of names that are not checked.', v.array(pattern), [])
}

type ReferencesContext = Context<OptionsOf<typeof options>>

export const rule = defineRule({
  id: 'V11',
  name: 'references',
  description: 'Each tool, skill or agent that a file names exists.',
  reads: 'fields',
  dependsOnOthers: true,
  options,
  needs: [['namespace'], ['field', 'pattern']],
  check(context) {
    const {file, options, project, report, examined} = context
    const namespaces = toList(options.namespace)
    const lookUp = (name: string): Member[] =>
      namespaces.flatMap((namespace) => membersOf(project, namespace).get(name) ?? [])
    const allNames = (): string[] =>
      project.index(['V11', namespaces], () =>
        namespaces.flatMap((namespace) => [...membersOf(project, namespace).keys()])
      )

    for (const {text: name, at} of referencesIn(file, options, (whole) => lookUp(whole).length > 0)) {
      if (matchesAny(options.ignore, name) || !isQualified(context, name, allNames)) continue
      examined(1)
      const isWildcard = name.endsWith('*')
      const members = isWildcard
        ? allNames()
            .filter((known) => known.startsWith(name.slice(0, -1)))
            .flatMap(lookUp)
        : lookUp(name)
      if (members.some(({unmet}) => !unmet)) continue

      const [barred] = members
      if (barred) {
        const problem = `${quote(name)} exists but is not available, since ${barred.path} lacks ${quote(barred.unmet ?? '')}`
        report({at, problem, advice: 'set that there, or remove the reference', about: name})
        continue
      }
      const guess = isWildcard ? undefined : nearest(name, allNames())
      report({
        at,
        problem: `${quote(name)} ${isWildcard ? 'matches nothing' : 'is not'} in ${listed(namespaces, 'or')}`,
        advice: guess ? `did you mean ${quote(guess)}?` : 'mend or remove it, or add it to the namespace',
        about: name,
        expected: guess && file.slice(at) === name ? [guess] : undefined
      })
    }
  }
})

function referencesIn(
  file: Document,
  options: ReferencesContext['options'],
  isName: (text: string) => boolean
): Item[] {
  const inFields = toList(options.field)
    .flatMap((key) => file.field(key) ?? [])
    .flatMap((field) => namesIn(file, field, isName))
  return options.pattern === undefined
    ? inFields
    : [...inFields, ...patternMatches(file, options.pattern, options.searchFields, options.searchBody)]
}

function isQualified(
  {options: {qualifier, namespace}, project}: ReferencesContext,
  name: string,
  allNames: () => string[]
): boolean {
  if (qualifier === undefined) return true
  const ownerOf = (known: string): string => known.slice(0, known.indexOf(qualifier) + 1)
  const owners = project.index(['V11 owners', namespace, qualifier], () => new Set(allNames().map(ownerOf)))
  return name.includes(qualifier) && owners.has(ownerOf(name))
}

export default toPlugin(rule)
