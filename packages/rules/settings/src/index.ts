import type {Document} from '@skillfence/core'
import {childOf, defineRule, quote, repeatedKeys} from '@skillfence/core'
import type {ConfigReader, Objection} from '@skillfence/hosts'
import {
  configReadersOf,
  configRootOf,
  documented,
  objectionsToShape,
  reachOfPlace,
  syntaxProblem,
  verdicts
} from '@skillfence/hosts'

export const rule = defineRule({
  id: 'V26',
  name: 'settings',
  description: "A host's config file has the syntax, the types and the permission rules that this host takes.",
  reads: 'path',
  readsIfItCan: true,
  affectedBy: reachOfPlace,
  check({file, project, report}) {
    const readers = configReadersOf(project, file.path)
    if (readers.length === 0 || file.obstacle || file.text.trim() === '') return
    const objections = readers.flatMap((reader) => objectionsOf(file, reader).map((found) => ({...found, reader})))
    verdicts(objections, readers[0]?.facts.noun ?? 'part of the file').forEach(report)
  }
})

function objectionsOf(file: Document, {facts, host}: ConfigReader): Objection[] {
  if (facts.belongsIn)
    return [
      {
        problem: 'no host reads this path',
        advice: `move its content to ${facts.belongsIn}`,
        about: 'misplaced',
        outcome: documented('ignored')
      }
    ]
  const broken = syntaxProblem(file, facts)
  if (broken) return [{...broken, about: 'syntax', outcome: facts.broken}]
  const root = configRootOf(file)
  if (!root)
    return [
      {problem: 'the file is not a map of keys', advice: 'put its keys in { }', about: 'syntax', outcome: facts.broken}
    ]
  const permissions = facts.permissionsAt === undefined ? undefined : childOf(root, facts.permissionsAt)
  return [
    ...objectionsToShape(file, root, facts.shape ?? {}),
    ...((permissions && host.permissions?.objections(permissions)) ?? []),
    ...repeatedKeys(root)
      .filter(({key}) => !/^(?:\/\/|[$_#])/.test(key))
      .map(({key, keyAt}) => ({
        at: keyAt,
        problem: `${quote(key)} is there twice, and only the last counts`,
        advice: 'merge the two, or rename one',
        about: `twice ${key}`,
        outcome: documented('garbled')
      }))
  ]
}
