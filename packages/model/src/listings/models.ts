import {type Document, type Field, isSlip, nearest, newValue, type Project, quote, wholeField} from '@skillfence/core'
import {documented, type Host, type Objection} from '@skillfence/hosts'
import {hostsOf} from '../verdict.js'

/** A `model` that is a near miss of one of the host's aliases, or another host's. Any other may be new, or a gateway's. */
export function objectionsToModel(project: Project, file: Document, host: Host, field?: Field): Objection[] {
  const {models} = host
  if (!models?.minds || typeof field?.value !== 'string') return []
  const [, name = '', suffix = ''] = /^(.*?)(\[\w+\])?$/s.exec(field.value.trim()) ?? []
  if (name === '' || models.aliases.includes(name.toLowerCase()) || models.family.test(name)) return []
  const at = wholeField(file, field)
  const found = {topic: 'values', field, at, about: `model ${name}`, outcome: documented('misnamed')} as const
  const meant = models.aliases.find((alias) => isSlip(name, alias) || nearest(name, [alias]))
  if (meant) {
    const told = {problem: `${quote(name)} is no model`, advice: `write ${quote(meant + suffix)}`}
    return [{...found, id: 'unknown-model', ...told, ...newValue(file, field, meant + suffix, at)}]
  }
  const owner = hostsOf(project).find(
    (other) => other.models?.aliases.includes(name) || (models.minds === 'all' && other.models?.family.test(name))
  )
  if (!owner) return []
  const problem = `${quote(name)} is how ${owner.name} names a model`
  return [{...found, id: 'foreign-model', problem, advice: 'name one of its own, or remove the key'}]
}
