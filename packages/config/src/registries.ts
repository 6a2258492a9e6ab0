import {isRecord, type Language, type Namespace, type Problem, quote, selectFields, toList} from '@skillfence/core'
import {languageOf} from '@skillfence/project'
import type {Config} from './load.js'
import {located} from './locate.js'

/** The namespaces, with the names in their registry files read in. */
export function readNamespaces(
  {merged, read, layers}: Config,
  languages: readonly Language[]
): {namespaces: Record<string, Namespace>; problems: Problem[]} {
  const problems: Problem[] = []
  const namespaces = [...merged.namespaces].map(([name, {names, registries, from}]) => {
    const registered = registries.flatMap(({written, file, field}) => {
      const {text, obstacle} = read(file)
      const found = obstacle
        ? obstacle.problem
        : namesIn(text, languageOf(written.replace(/\.json$/i, '.jsonc'), languages), field)
      if (typeof found !== 'string') return found
      const problem = `config namespaces.${name}.registry: ${JSON.stringify(written)} ${found}`
      problems.push(
        located({text: problem, hint: obstacle?.advice, keys: ['namespaces', name, 'registry', written]}, layers)
      )
      return []
    })
    return [name, {names: [...names, ...registered], from}]
  })
  return {namespaces: Object.fromEntries(namespaces), problems}
}

/** Gives the names, or what is wrong with the file. */
function namesIn(text: string, language: Language, field: string | undefined): string[] | string {
  if (field === undefined && (language.isRaw || language.syntax)) {
    return text
      .split(/[\r\n]+/)
      .map((line) => line.replace(/(?:^|\s)#.*/, '').trim())
      .filter(Boolean)
  }
  const parsed = language.fields?.(text)
  if (parsed?.status !== 'ok') return `is not valid ${language.name}`
  if (field === undefined) return namesOf(parsed.root.value)
  const found = selectFields(parsed.root, field)
  if (found.length === 0) return `has no field ${quote(field)}`
  return found.flatMap(({value}) => (isRecord(value) ? Object.keys(value) : namesOf(toList(value))))
}

/** A list of names or of objects with a `name`, an object that holds such lists, or an object keyed by name. */
function namesOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.map((item) => String(isRecord(item) ? item.name : item))
  if (!isRecord(value)) return []
  const lists = Object.values(value).filter(Array.isArray)
  return lists.length > 0 ? lists.flatMap(namesOf) : Object.keys(value)
}
