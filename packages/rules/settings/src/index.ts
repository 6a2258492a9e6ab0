import {addsOrRemoves, defineRule, reachOfMention} from '@skillfence/core'
import {
  configReadersOf,
  heldBy,
  itemsOfConfig,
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
        ...objectionsToConfig(project, file, reader),
        ...itemsOfConfig(project, reader, file.path).missing
      ])
    )
    const noun = readers[0]?.facts.noun ?? 'part of the file'
    verdicts([...ofConfig, ...objectionsToPermissions(project, file)], noun).forEach(report)
    verdicts(objectionsToHookName(project, file.path), 'hook').forEach(report)
  }
})
