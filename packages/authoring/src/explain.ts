import type {ActiveRule} from '@skillfence/config'
import {configName, plural, type Rule, toList, unique} from '@skillfence/core'
import {type Run, rulesFor} from '@skillfence/engine'
import {onOneLine} from '@skillfence/languages'
import * as v from 'valibot'
import {hostLines} from './explain-hosts.js'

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
  const overrides = ruleMap.overridesFor(kind, path)
  const active = rulesFor(run, path)
  /** An override is applied last, so a rule that one has set can be changed only by a later override. */
  const lineFor = ({id, name}: Rule, setting: unknown): string => {
    const rules = {[name]: setting}
    const last = overrides.findLast((override) => id in override.rules)
    return last
      ? `"overrides": ${onOneLine([{match: last.match, kinds: [kind], rules, why: 'say why'}])}`
      : `"kinds": ${onOneLine({[kind]: {rules}})}`
  }
  return [
    ...head,
    `  kind    ${kind}, from ${source}: ${unique(globs).slice(0, 2).join(' ')}`,
    ...hostLines(project, path),
    `  rules   ${active.map(({rule}) => titleOfRule(rule)).join(', ')}`,
    ...overrides.map(
      ({rules, why, source}) => `  changed ${Object.keys(rules).join(', ')} by an override in ${source}: ${why}`
    ),
    ...active.flatMap((entry) =>
      describeRule(
        entry,
        run.baseline.get(entry.rule.id)?.filter(({subject}) => subject === path.normalize()).length ?? 0,
        (setting) => lineFor(entry.rule, setting)
      )
    ),
    '',
    `Each "to" line goes in ${configName}. Any option can stand where "severity" does, and false in place of a rule's setting turns it off.`
  ]
}

function titleOfRule({id, name}: Rule): string {
  return name === id ? name : `${name} (${id})`
}

function describeRule({rule, tiers}: ActiveRule, recorded: number, lineFor: (setting: unknown) => string): string[] {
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
    const changed = {severity: severity === 'warning' ? 'error' : 'warning'}
    const change = lineFor(options.tier ? [{tier: options.tier, ...changed}] : changed)
    return [
      '',
      `${titleOfRule(rule)}: ${facts.join(', ')}`,
      ...lines,
      `  to ${severity === 'warning' ? 'fail' : 'warn'}: ${change}`
    ]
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
