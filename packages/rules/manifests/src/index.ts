import {
  closedObject,
  defineRule,
  isRecord,
  option,
  own,
  quote,
  rootName,
  selectFields,
  text,
  texts,
  toPlugin
} from '@skillfence/rule-kit'
import * as v from 'valibot'
import {manifests} from './formats.js'
import {checkCommand, checkPath} from './paths.js'

const format = closedObject({
  required: option('Keys that must have a value. `plugins[].name` means that key in each item.', texts),
  pathKeys: option('Keys that hold a path, or a list of paths.', texts),
  bareNamesUnder: option('The key that holds the folder under which a path without `./` is found.', text),
  commandKeys: option('Keys, at any depth, that hold a command line or its arguments.', texts)
})

export type ManifestFormat = v.InferOutput<typeof format>

export const rule = defineRule({
  id: 'V22',
  name: 'manifests',
  description: 'Plugin, marketplace and hook manifests parse, are complete, and point at files that exist.',
  reads: 'fields',
  dependsOnOthers: true,
  options: {
    formats: option(
      'By file name, `{required, pathKeys, bareNamesUnder, commandKeys}`. Each key replaces the one that is built in.',
      v.record(v.string(), format),
      {}
    ),
    variables: option(
      'The variables that start a path in a command, each with its root.',
      v.record(v.string(), rootName),
      {CLAUDE_PLUGIN_ROOT: 'plugin'}
    )
  },
  check(context) {
    const {file, options, report} = context
    const {fields} = file
    if (file.format !== 'json' || fields.status === 'unchecked' || fields.status === 'absent') return
    if (fields.status === 'invalid') {
      const problem = `invalid JSON (${fields.reason}), so the host skips it`
      return report({at: file.lines.around(fields.offset), problem, advice: 'mend the syntax', about: 'syntax'})
    }
    if (!isRecord(fields.root.value))
      return report({problem: 'is not a JSON object', advice: 'put its keys in { }', about: 'syntax'})

    const format = {...own(manifests, file.name), ...own(options.formats, file.name)}
    for (const path of format.required ?? []) {
      const [, list, key = path] = /^(.*\[\])\.(.*)$/.exec(path) ?? []
      for (const holder of list ? selectFields(fields.root, list) : [fields.root]) {
        const [field] = selectFields(holder, key)
        if (field && field.value !== null && field.value !== '') continue
        const at = field?.keyAt ?? (list ? file.lines.around(holder.at.start) : undefined)
        report({at, problem: `${quote(path)} is missing`, advice: 'add it', about: `required ${path}`})
      }
    }
    for (const field of (format.pathKeys ?? []).flatMap((path) => selectFields(fields.root, path)))
      checkPath(context, field, format)
    checkCommand(context, fields.root, format.commandKeys ?? [], options.variables)
  }
})

export default toPlugin(rule)
