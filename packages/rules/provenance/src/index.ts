import {
  type Document,
  defineRule,
  formatOf,
  type Item,
  namesIn,
  nearest,
  oneOrMany,
  option,
  parentOf,
  quote,
  resolvePath,
  text,
  toList,
  toPlugin
} from '@skillfence/rule-kit'
import {entriesOf} from './entries.js'

export const rule = defineRule({
  id: 'V19',
  name: 'provenance',
  description: 'The sources that a skill claims agree with its sources file.',
  reads: 'fields',
  dependsOnOthers: true,
  options: {
    field: option('The field, or a list of them, that holds source keys.', oneOrMany(text), [
      'source_keys',
      'metadata.source_keys'
    ]),
    sourcesFile: option("The sources file, from this file's folder.", text, 'references/sources.md'),
    filesLabel: option('The label or column in an entry that lists the files it fed.', text, 'Contributing files')
  },
  check({file, options, project, report, examined}) {
    const keysOf = (document: Document): Item[] =>
      toList(options.field)
        .flatMap((path) => document.field(path) ?? [])
        .flatMap((field) => namesIn(document, field))
    const [field] = toList(options.field).flatMap((path) => file.field(path) ?? [])
    if (!field) return
    const at = field.keyAt
    const folder = parentOf(file.path)
    const keys = keysOf(file)
    const found = project.disk.locate(resolvePath(folder, options.sourcesFile) ?? '')
    if (typeof found !== 'object' || formatOf(found.path) !== 'markdown') {
      const problem = `${field.key} is set, but ${options.sourcesFile} does not exist`
      if (keys.length > 0) report({at, problem, advice: 'write it, with an entry for each key', about: 'file'})
      return
    }

    const sources = project.file(found.path)
    if (sources.fault) return
    const bundled = project.listing.walk(folder).filter((path) => formatOf(path) === 'markdown')
    const used = new Set(bundled.flatMap((path) => keysOf(project.file(path))).map(({text}) => text))
    const entries = entriesOf(sources, options.filesLabel, used)
    const listed = entries.map(({key}) => key)
    examined(keys.length + entries.length)

    for (const {text: key, at} of keys.filter(({text}) => !listed.includes(text))) {
      const guess = nearest(key, listed)
      const advice = guess ? `did you mean ${quote(guess)}?` : 'add its entry, or remove the key'
      report({at, problem: `source ${quote(key)} has no entry in ${options.sourcesFile}`, advice, about: `key ${key}`})
    }
    for (const {key, files, offset} of entries) {
      const entry = `entry ${quote(key)} at ${options.sourcesFile}:${sources.lines.pointAt(offset).line}`
      if (!used.has(key))
        report({
          at,
          problem: `${entry} is not in ${field.key}`,
          advice: 'add the key, or remove the entry',
          about: `entry ${key}`
        })
      for (const path of files) {
        const candidates = [folder, parentOf(found.path), ''].map((base) => resolvePath(base, path))
        if (
          candidates.some((candidate) =>
            candidate === undefined ? candidates[0] === undefined : project.disk.locate(candidate)
          )
        )
          continue
        report({
          at,
          problem: `${entry} lists ${quote(path)}, which does not exist`,
          advice: 'mend or remove that path',
          about: `file ${key} ${path}`
        })
      }
    }
  }
})

export default toPlugin(rule)
