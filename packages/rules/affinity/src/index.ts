import {type Document, defineRule, fieldsAt, listed, namespaceName, option, quote, text, toList} from '@skillfence/core'
import {hasUnknown, membersOf, namesIn, reachOfNames} from '@skillfence/rule-kit'

export const rule = defineRule({
  id: 'V12',
  name: 'affinity',
  description: 'A file refers only to files that suit it.',
  reads: 'fields',
  options: {
    field: option('The field that names the other files.', text),
    namespace: option('The namespace in which they are found.', namespaceName),
    compare: option('The field that must agree between this file and each of them.', text),
    default: option('Its value where a file leaves it out. With none, such a file fits all.', text),
    any: option('The value that fits all others.', text)
  },
  needs: [['field'], ['namespace'], ['compare']],
  check({file, options: {namespace = '', compare = '', ...options}, project, report, examined}) {
    const fields = fieldsAt(file, options.field ?? '')
    if (fields.length === 0) return
    const valuesOf = (document: Document): string[] => {
      if (document.fields.status !== 'ok' && document.fields.status !== 'absent') return []
      if (hasUnknown(document, compare) || document.field(compare)?.open) return []
      return toList(document.field(compare)?.value ?? options.default).map(String)
    }
    const fitsAll = (values: string[]): boolean => values.length === 0 || values.some((value) => value === options.any)
    const members = membersOf(project, namespace)
    const ours = valuesOf(file)

    for (const {text: name, at} of fields.flatMap((field) => namesIn(file, field, (whole) => members.has(whole)))) {
      const candidates = (members.get(name) ?? []).map(({path}) => (path ? valuesOf(project.file(path)) : []))
      const [theirs] = candidates
      if (!theirs) continue
      examined(1)
      if (fitsAll(ours) || candidates.some((values) => fitsAll(values) || values.some((value) => ours.includes(value))))
        continue
      report({
        at,
        id: 'mismatch',
        problem: `${quote(name)} has ${compare} ${quote(theirs.join(', '))}, but this file has ${quote(ours.join(', '))}`,
        advice: `remove it here, or set its ${compare} to ${listed([...ours, ...toList(options.any)].map(quote), 'or')}`,
        about: `${compare} ${name}`
      })
    }
  },
  affectedBy: (context) => reachOfNames(context, toList(context.options.namespace), toList(context.options.compare))
})
