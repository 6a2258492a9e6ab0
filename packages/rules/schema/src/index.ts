import type {Document, Field, Report} from '@skillfence/core'
import {
  childOf,
  defineRule,
  fewOf,
  isMarkdown,
  isUnknown,
  option,
  parentOf,
  quote,
  resolvePath,
  rootField,
  text,
  toList,
  wholeField
} from '@skillfence/core'
import type {ErrorObject} from 'ajv'
import {validatorOf} from './validator.js'

export const rule = defineRule({
  id: 'V33',
  name: 'schema',
  description: "A file's fields fit a JSON Schema.",
  reads: 'fields',
  options: {file: option('The schema, in JSON or YAML, from the project root.', text)},
  needs: [['file']],
  configFiles: ({file}) => (file === undefined ? [] : [resolvePath('', file) ?? file]),
  affectedBy: ({change, options}) =>
    parentOf(change.path) === parentOf(resolvePath('', options.file ?? '') ?? '') && !isMarkdown(change.path)
      ? {under: ''}
      : undefined,
  check({file, options, project, report}) {
    const {fields} = file
    if (fields.status === 'invalid')
      return report({
        at: file.lines.around(fields.offset),
        problem: `invalid ${file.language.name}, so the schema was not applied`,
        advice: 'correct the syntax',
        about: 'syntax'
      })
    const validate = validatorOf(project, resolvePath('', options.file ?? '') ?? '')
    const root = rootField(file)
    if (validate(root?.value ?? {})) return
    // Of a choice between schemas, the faults of each branch would contradict each other.
    for (const error of (validate.errors ?? []).filter(
      ({keyword, schemaPath}) => keyword !== 'if' && !/\/(?:anyOf|oneOf)\/\d/.test(schemaPath)
    )) {
      const found = toReport(file, root, error)
      if (found) report({...found, advice: `make it fit ${options.file}`})
    }
  }
})

function toReport(
  file: Document,
  root: Field | undefined,
  {instancePath, keyword, params, message}: ErrorObject
): Omit<Report, 'advice'> | undefined {
  const steps = instancePath
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'))
  const field = steps.reduce<Field | undefined>(childOf, root)
  const extra: string | undefined = params.additionalProperty ?? params.unevaluatedProperty
  const key: string | undefined = extra ?? params.missingProperty
  const label = [...steps, ...toList(key)].join('.')
  // An index would change whenever an item is added above.
  const about = `${keyword} ${label.replace(/(?<=^|\.)\d+(?=\.|$)/g, '[]')}`
  if (extra !== undefined) return {at: childOf(field, extra)?.keyAt, problem: `unknown key ${quote(label)}`, about}
  const isComputed = key === undefined ? field?.computed || field?.open : field && isUnknown(field, key)
  if (isComputed) return undefined
  const at = field && field !== root ? wholeField(file, field) : undefined
  if (key !== undefined) return {at: at && field?.keyAt, problem: `${quote(label)} is missing`, about}
  const allowed = params.allowedValues
    ? `: ${fewOf(
        params.allowedValues.map((value: unknown) => JSON.stringify(value)),
        8
      )}`
    : ''
  return {at, problem: `${label === '' ? 'the file' : quote(label)} ${message?.replace('NOT', 'not')}${allowed}`, about}
}
