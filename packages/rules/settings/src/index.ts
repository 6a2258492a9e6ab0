import {addsOrRemoves, defineRule, type Project, reachOfMention} from '@skillfence/core'
import type {Objection} from '@skillfence/hosts'
import {
  type ConfigReader,
  configReadersOf,
  heldBy,
  inventoryOf,
  itemsOfConfig,
  looksLikeServer,
  objectionsToConfig,
  objectionsToHookName,
  objectionsToPermissions,
  reachOfPermissions,
  reachOfPlace,
  verdicts
} from '@skillfence/model'

export const rule = defineRule({
  id: 'V26',
  name: 'settings',
  description: "A host's config file has the syntax, the types and the permission rules that this host takes.",
  reads: 'path',
  readsIfItCan: true,
  affectedBy: (context) => [
    reachOfPlace(context),
    reachOfPermissions(context),
    addsOrRemoves(context.change) ? reachOfMention(context.change.path) : undefined
  ],
  check({file, project, report}) {
    const readers = configReadersOf(project, file.path)
    const ofConfig = readers.flatMap((reader) =>
      heldBy(reader, [
        ...objectionsToConfig(project, file, reader).map((one) =>
          repeatsServers(project, reader, one) ? {...one, isPedantic: true} : one
        ),
        ...itemsOfConfig(project, reader, file.path).missing
      ])
    )
    const noun = readers[0]?.facts.noun ?? 'part of the file'
    verdicts([...ofConfig, ...objectionsToPermissions(project, file)], noun).forEach(report)
    verdicts(objectionsToHookName(project, file.path), 'hook').forEach(report)
  }
})

/** Servers in the wrong file lose nothing when the host has each of them from the right one. */
function repeatsServers(project: Project, {host, base}: ConfigReader, {id, field}: Objection): boolean {
  if (id !== 'misplaced-key' || !field?.children.some(looksLikeServer)) return false
  const servers = inventoryOf(project, host, {folder: base, startOnly: true}).items.filter(
    ({type}) => type === 'server'
  )
  return field.children.every(({key}) => servers.some(({name}) => name === key))
}
