import {addsOrRemoves, defineRule, isMarkdown, option, reachOfMention, texts} from '@skillfence/core'
import {
  configReadersOf,
  handlersIn,
  heldBy,
  hookSetsOf,
  objectionsToEventsAtTop,
  objectionsToHooks,
  reachOfPlace,
  verdicts
} from '@skillfence/model'

export const rule = defineRule({
  id: 'V27',
  name: 'hooks',
  description: 'A hook can fire, its script can start, and a guard can block.',
  reads: 'path',
  options: {
    skipVariables: option(
      'Variables whose paths are not looked for here, since V22 does that in a manifest.',
      texts,
      []
    )
  },
  affectedBy: (context) => [
    reachOfPlace(context),
    addsOrRemoves(context.change) || !isMarkdown(context.change.path) ? reachOfMention(context.change.path) : undefined
  ],
  check({file, options, project, report, examined}) {
    const ofSets = hookSetsOf(project, file).flatMap((set) => {
      examined(handlersIn(set.events).length)
      const objections = heldBy(set.reader, objectionsToHooks(project, file, set))
      return objections.filter(({variable}) => !variable || !options.skipVariables.includes(variable))
    })
    const atTop = configReadersOf(project, file.path).flatMap((reader) =>
      heldBy(reader, objectionsToEventsAtTop(file, reader))
    )
    verdicts([...ofSets, ...atTop], 'hook').forEach(report)
  }
})
