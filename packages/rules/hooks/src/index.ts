import type {Document, Project} from '@skillfence/core'
import {addsOrRemoves, defineRule, option, own, quote, reachOfMention, texts} from '@skillfence/core'
import {
  configReadersOf,
  configRootOf,
  handlersIn,
  hookSetsOf,
  hostsOf,
  observed,
  type ReaderObjection,
  reachOfPlace,
  verdicts
} from '@skillfence/hosts'
import {checkEvents} from './events.js'
import {checkScripts} from './scripts.js'

export const rule = defineRule({
  id: 'V27',
  name: 'hooks',
  description: 'A hook has an event, a shape and a script that its host can run.',
  reads: 'path',
  options: {
    skipVariables: option('Variables whose paths are not checked here, since V22 checks them in a manifest.', texts, [])
  },
  affectedBy: (context) => [
    reachOfPlace(context),
    addsOrRemoves(context.change) ? reachOfMention(context.change.path) : undefined
  ],
  check({file, options, project, report, examined}) {
    const objections = [
      ...hookSetsOf(project, file).flatMap((set) => {
        examined(handlersIn(set.events).length)
        const found = [
          ...checkEvents(file, set, hostsOf(project)),
          ...checkScripts(project, file, set, options.skipVariables)
        ]
        return found.map((objection) => ({...objection, reader: set.reader}))
      }),
      ...eventsAtTop(project, file)
    ]
    verdicts(objections, 'hook').forEach(report)
  }
})

/** Events that stand where the key that should hold them is missing. */
function eventsAtTop(project: Project, file: Document): ReaderObjection[] {
  return configReadersOf(project, file.path).flatMap((reader) => {
    const {hooksAt, shape, manifest} = reader.facts
    const root = hooksAt === undefined || shape?.otherKeys || manifest ? undefined : configRootOf(file)
    return (root?.children ?? [])
      .filter(({key, value}) => Array.isArray(value) && own(reader.host.hooks?.events, key))
      .map(({key, keyAt}) => ({
        at: keyAt,
        problem: `${quote(key)} stands outside "${hooksAt}"`,
        advice: 'move it in there',
        about: `outside ${key}`,
        reader,
        outcome: observed('unrun')
      }))
  })
}
