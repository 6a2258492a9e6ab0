import {
  addsOrRemoves,
  childOf,
  closedObject,
  defineRule,
  groupBy,
  option,
  own,
  reachOfMention,
  rootName,
  text,
  texts
} from '@skillfence/core'
import {allHosts, configRootOf, type Objection} from '@skillfence/hosts'
import {
  asksHosts,
  byHostOption,
  type ConfigReader,
  configReadersOf,
  heldBy,
  objectionsToConfig,
  objectionsToManifest,
  pluginVariables,
  reachOfPlace,
  readerByName,
  verdicts
} from '@skillfence/model'
import * as v from 'valibot'
import {checkEntries} from './entries.js'
import {checkIgnored, checkVersion} from './shipping.js'

const format = closedObject({
  required: option('Keys that must have a value. `plugins[].name` means that key in each item.', texts),
  pathKeys: option('Keys that hold a path, or a list of paths.', texts),
  bareNamesUnder: option('The key that holds the folder under which a path without `./` is found.', text),
  commandKeys: option('Keys, at any depth, that hold a command line or its arguments.', texts)
})

export const rule = defineRule({
  id: 'V22',
  name: 'manifests',
  description: 'Plugin, marketplace and hook manifests parse, are complete, and point at files that exist.',
  reads: 'fields',
  options: {
    formats: option(
      'By file name, `{required, pathKeys, bareNamesUnder, commandKeys}`. Each key replaces the one that is built in.',
      v.record(v.string(), format),
      {}
    ),
    variables: option(
      'The variables that start a path in a command, each with its root.',
      v.record(v.string(), rootName),
      pluginVariables(allHosts)
    ),
    byHost: byHostOption(
      "Whether each manifest is held to all that its own host asks of it. Otherwise all are taken for Claude Code's.",
      ['formats']
    )
  },
  affectedBy: ({change, options, project}) => [
    addsOrRemoves(change) ? reachOfMention(change.path) : undefined,
    asksHosts(options) ? reachOfPlace({change, project}) : undefined
  ],
  check(context) {
    const {file, options, project, report, examined} = context
    if (file.format !== 'json' || file.fields.status === 'unchecked') return
    const found = asksHosts(options) ? configReadersOf(project, file.path)[0] : readerByName(project, file)
    if (!found) return
    const manifest = {...found.facts.manifest, ...own(options.formats, file.name)}
    const reader = {...found, facts: {...found.facts, manifest}}
    const ofTypes = objectionsToConfig(project, file, reader).filter(({id}) => id !== 'repeated-key')
    const objections = [...ofTypes, ...objectionsToManifest(project, file, reader, ofTypes, options.variables)]
    examined(1)
    if (!asksHosts(options)) return objections.forEach(report)
    for (const [noun, alike] of groupBy(objections, (objection) => nounFor(objection, reader)))
      verdicts(heldBy(reader, alike), noun).forEach(report)

    const root = configRootOf(file)
    if (!root) return
    checkEntries(context, root, reader)
    if (file.name !== 'hooks.json') checkIgnored(context, reader)
    if (manifest.updatesByVersion)
      checkVersion(context, reader.base, childOf(root, 'version'), reader.host, (former) => former.field('version'))
  }
})

function nounFor({id, outcome}: Objection, {facts}: ConfigReader): string {
  if (outcome.effect === 'unrun') return 'command'
  const isOfPath = ['missing-path', 'path-leaves', 'bare-path'].includes(id)
  return isOfPath && outcome.effect === 'dropped' ? 'part' : (facts.noun ?? 'file')
}
