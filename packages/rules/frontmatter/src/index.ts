import {
  type Context,
  defineRule,
  isBlank,
  nameOf,
  type OptionsOf,
  option,
  parentOf,
  quote,
  stemOf,
  text,
  textOfField,
  texts,
  toPlugin,
  wholeField
} from '@skillfence/rule-kit'
import * as v from 'valibot'
import {checkKeys} from './keys.js'
import {cutAtHash, toYamlText} from './quoting.js'
import {syntaxProblem} from './syntax.js'
import {exampleFor, fieldSchema, valueProblem} from './values.js'

const options = {
  optional: option('Whether a file may have no frontmatter at all.', v.boolean(), false),
  required: option('Fields that must have a value.', texts, []),
  nameEquals: option(
    'What `name` must equal: the `parent` folder, or the `stem` of the file.',
    v.picklist(['parent', 'stem'])
  ),
  fields: option('The known fields, each with what its value must be.', v.record(v.string(), fieldSchema), {}),
  retired: option('Keys that are no longer used, each with what to do instead.', v.record(v.string(), text), {}),
  unknownKeys: option(
    'What to do with other keys: `allow` them, report a `near-miss` of a known key, or `forbid` them.',
    v.picklist(['allow', 'near-miss', 'forbid']),
    'allow'
  ),
  uncut: option('Fields that YAML must not cut short at ` #`.', texts, ['description'])
}

export type FrontmatterContext = Context<OptionsOf<typeof options>>

export const rule = defineRule({
  id: 'V1',
  name: 'frontmatter',
  description: 'Frontmatter is valid YAML, with the right keys and values.',
  reads: 'fields',
  options,
  check(context) {
    const {file, options, report} = context
    const broken = syntaxProblem(file, options.optional)
    if (broken) return report(broken)
    if (file.fields.status !== 'ok') return

    const cut = options.uncut.filter((key) => {
      const problem = cutAtHash(file, key)
      if (problem) report(problem)
      return problem !== undefined
    })
    const missing = options.required.filter((key) => isBlank(file.field(key)) && !cut.includes(key))
    for (const key of missing) {
      const field = file.field(key)
      report({
        at: field?.keyAt,
        problem: `${quote(key)} is ${field ? 'empty' : 'missing'}`,
        advice: field ? 'give it a value' : 'add that field',
        about: `required ${key}`
      })
    }
    const {value: values} = file.fields.root
    const isSet = (key: string): boolean => key in (values as object) || key.includes('.')
    for (const key of Object.keys(options.fields).filter(isSet)) {
      const problem =
        cut.includes(key) || missing.includes(key) ? undefined : valueProblem(file, key, options.fields[key] ?? {})
      if (problem) report(problem)
    }
    checkName(context)
    checkKeys(context, file.fields.root)
  },
  skeleton: ({required, fields}) => ({
    fields: Object.fromEntries(required.map((key) => [key, exampleFor(key, fields[key])]))
  })
})

function checkName({file, options: {nameEquals}, report}: FrontmatterContext): void {
  const field = file.field('name')
  const name = textOfField(field)
  // At the project root the parent has no name of its own: it is whatever the checkout was called.
  const wanted = nameEquals === 'parent' ? nameOf(parentOf(file.path)) : stemOf(file.path)
  if (!nameEquals || !field || !name || wanted === '' || name.normalize() === wanted) return
  const at = wholeField(file, field)
  const value = file.format === 'json' ? JSON.stringify(wanted) : toYamlText(wanted)
  const replacement = `${file.slice(field.keyAt)}: ${value}`
  report({
    at,
    problem: `name ${quote(name)} differs from the ${nameEquals === 'parent' ? 'folder' : 'file name'}`,
    advice: `set it to ${quote(wanted)}`,
    about: `name ${name}`,
    expected: [replacement],
    fix: () => [{start: field.at.start, end: at.end, text: value}]
  })
}

export default toPlugin(rule)
