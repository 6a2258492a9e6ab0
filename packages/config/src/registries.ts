import {formatOf, isRecord, type Namespace, type Problem, parseJson, parseYaml} from '@skillfence/project'
import type {Layout} from './layout.js'

/** The namespaces, with the names in their registry files read in. */
export function readNamespaces({merged, read}: Layout): {namespaces: Record<string, Namespace>; problems: Problem[]} {
  const problems: Problem[] = []
  const namespaces = [...merged.namespaces].map(([name, {names, registries, from}]) => {
    const registered = registries.flatMap(({written, file}) => {
      const {text, fault} = read(file)
      const found = fault ? fault.problem : namesIn(text, written)
      if (typeof found !== 'string') return found
      problems.push({
        text: `config namespaces.${name}.registry: ${JSON.stringify(written)} ${found}`,
        hint: fault?.advice
      })
      return []
    })
    return [name, {names: [...names, ...registered], from}]
  })
  return {namespaces: Object.fromEntries(namespaces), problems}
}

/** Gives the names, or what is wrong with the file. */
function namesIn(text: string, path: string): string[] | string {
  const format = formatOf(path)
  if (format !== 'json' && format !== 'yaml') {
    return text
      .split(/[\r\n]+/)
      .map((line) => line.replace(/(?:^|\s)#.*/, '').trim())
      .filter(Boolean)
  }
  const parsed = format === 'json' ? parseJson(text, 'lenient') : parseYaml(text, {start: 0, end: text.length})
  return parsed.status === 'ok' ? namesOf(parsed.root.value) : `is not valid ${format.toUpperCase()}`
}

/** A list of names or of objects with a `name`, an object that holds such lists, or an object keyed by name. */
function namesOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.map((item) => String(isRecord(item) ? item.name : item))
  if (!isRecord(value)) return []
  const lists = Object.values(value).filter(Array.isArray)
  return lists.length > 0 ? lists.flatMap(namesOf) : Object.keys(value)
}
