import {
  type ContextOf,
  type Document,
  defineRule,
  fewOf,
  fieldsAt,
  listed,
  matchesAny,
  namespaceName,
  nearest,
  oneOrMany,
  option,
  pattern,
  quote,
  type Severity,
  text,
  toList
} from '@skillfence/core'
import {enablesPlugins} from '@skillfence/model'
import {
  type Item,
  isOpenEnded,
  type Member,
  membersOf,
  namesIn,
  patternMatches,
  reachOfNames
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
  searchBody: option('Whether the pattern searches the body too. It never searches comments.', v.boolean(), true),
  searchCode: option('Whether the pattern searches the code blocks of the body too.', v.boolean(), false),
  together: option(
    "Whether a file's unknown names make one warning. Errors stay apart, since a baseline holds each.",
    v.boolean(),
    false
  ),
  qualifier: option(
    'Check only the names whose part before this text, as in `plugin:skill`, is known to the namespace.',
    text
  ),
  ignore: option('Patterns of names that are not checked.', v.array(pattern), [])
}

type ReferencesContext = ContextOf<typeof options>

export const rule = defineRule({
  id: 'V11',
  name: 'references',
  description: 'Each tool, skill or agent that a file names exists.',
  reads: 'text',
  options,
  needs: [['namespace'], ['field', 'pattern']],
  affectedBy: (context) => reachOfNames(context, toList(context.options.namespace)),
  check(context) {
    const {file, options, project, report, examined} = context
    const unknown: Unknown[] = []
    const namespaces = toList(options.namespace)
    const lookUp = (name: string): Member[] =>
      namespaces.flatMap((namespace) => membersOf(project, namespace).get(name) ?? [])
    const allNames = (): string[] =>
      project.index(['V11', namespaces], () =>
        namespaces.flatMap((namespace) => [...membersOf(project, namespace).keys()])
      )

    const named = referencesIn(file, options, (whole) => lookUp(whole).length > 0)
    for (const {text: name, at} of named) {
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
        report({at, id: 'unavailable', problem, advice: 'set that there, or remove the reference', about: name})
        continue
      }
      if (!namespaces.some((namespace) => isOpenEnded(project, namespace)))
        unknown.push({text: name, at, guess: isWildcard ? undefined : nearest(name, allNames())})
    }
    // A name that is no slip changes nothing in a list that works, and such a name is mostly a retired tool. Nor does one of
    // another form, such as `open_page` among `Read` and `Bash`, unless it is all that an agent has.
    const isForeign = (name: string): boolean =>
      project.kinds.of(file.path) !== 'agent' && !allNames().some((known) => startsSmall(known) === startsSmall(name))
    // A skill or an agent may come from a plugin.
    const isPedantic = unknown.every(
      ({text: name, guess}) =>
        guess === undefined &&
        (options.together ? unknown.length < named.length || isForeign(name) : enablesPlugins(project))
    )
    reportUnknown({...context, report: (found) => report({...found, isPedantic})}, unknown)
  }
})

const startsSmall = (name: string): boolean => /^\p{Ll}/u.test(name)

/** A name that is in no namespace, with the one that may have been meant. */
type Unknown = Item & {guess: string | undefined}

function reportUnknown({file, options, report}: ReferencesContext, unknown: Unknown[]): void {
  const among = `among the known ${listed(toList(options.namespace), 'or')}`
  const [first, second] = unknown
  if (first && second && options.together && (options as {severity?: Severity}).severity === 'warning') {
    const guesses = unknown.flatMap(({guess}) => (guess ? quote(guess) : []))
    const advice = guesses.length > 0 ? `did you mean ${listed(guesses, 'and')}?` : 'correct or remove them'
    const names = unknown.map(({text}) => quote(text))
    report({
      at: first.at,
      id: 'unknown-names',
      problem: `${fewOf(names, 8)} are not ${among}`,
      advice,
      about: first.text
    })
    return
  }
  for (const {text: name, at, guess} of unknown) {
    report({
      at,
      id: 'unknown-name',
      problem: `${quote(name)} ${name.endsWith('*') ? 'matches nothing' : 'is not'} ${among}`,
      advice: guess ? `did you mean ${quote(guess)}?` : 'correct or remove it',
      about: name,
      expected: guess && file.slice(at) === name ? [guess] : undefined
    })
  }
}

function referencesIn(
  file: Document,
  options: ReferencesContext['options'],
  isName: (text: string) => boolean
): Item[] {
  const inFields = toList(options.field)
    .flatMap((key) => fieldsAt(file, key))
    .flatMap((field) => namesIn(file, field, isName))
  return options.pattern === undefined
    ? inFields
    : [
        ...inFields,
        ...patternMatches(file, options.pattern, options.searchFields, options.searchBody, options.searchCode)
      ]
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
