import type {ActiveRule} from '@skillfence/config'
import type {Rule} from '@skillfence/core'
import {groupBy, listed, plural, toList, unique} from '@skillfence/core'
import type {Run} from '@skillfence/engine'
import {rulesFor} from '@skillfence/engine'
import {configReadersOf, readersOf, scopedRuleOf} from '@skillfence/hosts'
import * as v from 'valibot'

/** A path's kind and rules in a few lines, and then every option with the config that set it. */
export function explainPath(run: Run, path: string): string[] {
  const {config, project, ruleMap} = run
  const kind = project.kinds.of(path)
  const sources = config.layers.map(({source}) => source).filter((source) => !source.startsWith('skillfence:kinds/'))
  const head = [`  config  ${sources.join(', ')}`]
  if (project.listing.ignores(path))
    return [...head, '  It is ignored, by "ignore", git or .remarkignore, so no rule runs on it.']
  if (kind === undefined)
    return [
      ...head,
      `  It has no kind, so no rule runs on it. The kinds are ${[...config.merged.kinds.keys()].join(', ')}.`
    ]

  const {match = [], unclaimed = [], source} = config.merged.kinds.get(kind) ?? {}
  const globs = [...match, ...unclaimed].filter(
    (glob) => !glob.startsWith('!') && run.view.roots.globs([glob]).selects(path)
  )
  const readers = [
    ...readersOf(project, path),
    ...configReadersOf(project, path),
    ...toList(scopedRuleOf(project, path)?.reader)
  ]
  const hosts = [...groupBy(readers, ({judges}) => judges)].map(
    ([judges, same]) =>
      `${judges ? 'judged' : 'also read'} by ${listed(
        same.map(({host}) => host.name),
        'and'
      )}`
  )
  const active = rulesFor(run, path)
  return [
    ...head,
    `  kind    ${kind}, from ${source}: ${globs.slice(0, 2).join(' ')}`,
    ...(hosts.length > 0 ? [`  hosts   ${hosts.sort().reverse().join('; ')}`] : []),
    `  rules   ${active.map(({rule}) => titleOfRule(rule)).join(', ')}`,
    ...ruleMap
      .overridesFor(kind, path)
      .map(({rules, why, source}) => `  changed ${Object.keys(rules).join(', ')} by an override in ${source}: ${why}`),
    ...active.flatMap((entry) =>
      describeRule(
        entry,
        run.baseline.get(entry.rule.id)?.filter(({subject}) => subject === path.normalize()).length ?? 0
      )
    )
  ]
}

function titleOfRule({id, name}: Rule): string {
  return unique([id, name]).join(' ')
}

function describeRule({rule, tiers}: ActiveRule, recorded: number): string[] {
  return tiers.flatMap(({severity, options, setting}) => {
    const isEmpty = (key: string): boolean =>
      ['[]', '{}', 'false'].includes(JSON.stringify(options[key])) && !(key in setting.sources)
    const keys = Object.keys(options).filter((key) => key !== 'tier' && !isEmpty(key))
    const lines = keys.map((key) => `  ${key}: ${JSON.stringify(options[key])}  (${setting.sources[key] ?? 'default'})`)
    const facts = [
      severity ?? (toList(options.byHost).some(Boolean) ? 'by host' : 'error'),
      ...(options.tier ? [`tier "${options.tier}"`] : []),
      ...(recorded ? [`${plural(recorded, 'entry')} in the baseline`] : [])
    ]
    return ['', `${titleOfRule(rule)} (${facts.join(', ')})`, ...lines]
  })
}

/** A manual for a plugin's rule, which has only its definition. */
export function explainPlugin({config}: Run, rule: Rule): string[] {
  const options = Object.entries(rule.options ?? {}).map(
    ([key, schema]) =>
      `  ${key}  ${v.getDescription('wrapped' in schema ? (schema.wrapped as v.GenericSchema) : schema) ?? ''}`
  )
  return [
    `${rule.id}, from ${config.merged.plugins.get(rule.id)?.specifier}`,
    '',
    rule.description,
    ...(options.length > 0 ? ['', 'Options', ...options] : [])
  ]
}
