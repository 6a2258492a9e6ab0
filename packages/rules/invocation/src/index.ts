import {
  changesFields,
  defineRule,
  nameOf,
  type Project,
  parentOf,
  quote,
  reachOfMention,
  textOfField
} from '@skillfence/core'
import {hostNames, isArchived, isSet, listedPlaceOf} from '@skillfence/model'
import {namesIn} from '@skillfence/rule-kit'

export const rule = defineRule({
  id: 'V24',
  name: 'invocation',
  description: 'A skill can be invoked by someone, and by the agents that preload it.',
  reads: 'fields',
  affectedBy: ({change}) =>
    nameOf(change.path) === 'SKILL.md' && changesFields(change) ? reachOfMention(parentOf(change.path)) : undefined,
  check({file, project, report, examined}) {
    const {type, readers = [], folder = ''} = listedPlaceOf(project, file.path) ?? {}
    if (!type) return
    const hosts = readers.map(({host}) => host)
    const barred = hosts.filter((host) => {
      const {model = '', user = ''} = host[type]?.hiddenBy ?? {}
      return isSet(file.field(model)) && /^(?:false|no|off|0)$/i.test(textOfField(file.field(user)) ?? '')
    })
    const keys = barred[0]?.[type]?.hiddenBy
    if (keys && !isArchived(file.path) && !isReadByAnother(project, file.path)) {
      const problem = `${keys.model} keeps this ${type} from the model and ${keys.user} from the user, so in ${hostNames(barred)} nobody can invoke it`
      report({
        at: file.field(keys.model)?.keyAt,
        id: 'nobody-invokes',
        problem,
        advice: 'remove one of the two',
        about: 'nobody'
      })
    }
    for (const host of type === 'agent' ? hosts : []) {
      const [field, flag] = [host.agent?.preloads && file.field(host.agent.preloads), host.skill?.hiddenBy?.model]
      for (const {text: name, at} of field && flag ? namesIn(file, field) : []) {
        examined(1)
        const path = `${parentOf(folder)}skills/${name.replace(/.*:/, '')}/SKILL.md`
        if (!project.listing.has(path) || !isSet(project.file(path).field(flag ?? ''))) continue
        report({
          at,
          id: 'not-preloaded',
          problem: `${quote(name)} has ${flag}, so ${host.name} does not preload it`,
          advice: `remove that from ${path}, or remove the skill here`,
          about: `preload ${name}`
        })
      }
    }
  }
})

/** Another file may send the agent to this one by its path, which needs no invocation. */
function isReadByAnother(project: Project, path: string): boolean {
  const kind = project.kinds.of(path) ?? ''
  const local = path.slice(parentOf(parentOf(path)).length)
  return project.kinds
    .paths(kind, parentOf(parentOf(path)))
    .some((other) => other !== path && project.file(other).text.includes(local))
}
