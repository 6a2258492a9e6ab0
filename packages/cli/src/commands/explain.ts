import fs from 'node:fs'
import {type ActiveRule, readLayout} from '@skillfence/config'
import {isFolder} from '@skillfence/project'
import {engineRules, loadParser, manualOf, open, type Run, rules} from '@skillfence/remark-preset-lint/engine'
import {plural, quote} from '@skillfence/rule-kit'
import {parse, usageError} from '../arguments.js'
import {print, say, table} from '../output.js'
import {placeOf} from '../targets.js'

export async function run(args: string[]): Promise<number> {
  const [topic] = parse(args, {}, 1).positionals
  if (topic === undefined) {
    say(
      ...table(rules.map(({id, name, description}) => [id, name, description])),
      '',
      'Give a rule for its manual, or a path for its rules.'
    )
    return 0
  }
  const exists = fs.existsSync(topic)
  const rule = rules.find(({id, name}) => id === topic.toUpperCase() || (name === topic && !exists))
  const manual = rule ? manualOf(rule) : engineRules.get(topic)
  if (manual) {
    print(`${manual.trimEnd()}\n`)
    return 0
  }

  const {root, path: bare} = placeOf(topic)
  const path = /[/\\]$/.test(topic) && !isFolder(bare) ? `${bare}/` : bare
  const overlay = new Map(exists || isFolder(path) ? [] : [[path, '']])
  const project = open(readLayout(root, {overlay}), await loadParser(), {allowEmptyKinds: true, countKindsOf: [path]})
  if (!exists && project.project.kinds.of(path) === undefined) {
    throw usageError(`${quote(topic)} is neither a rule nor a path`, '`skillfence explain` lists the rules')
  }
  say(exists ? path || '.' : `${path} (not there yet)`, ...describe(project, path))
  return 0
}

function describe({config, project, baseline}: Run, path: string): string[] {
  const {layers, merged} = config.layout
  const kind = project.kinds.of(path)
  const sources = layers.map(({source}) => source).filter((source) => !source.startsWith('skillfence:kinds/'))
  const head = [`  config  ${sources.join(', ')}`]
  if (project.listing.ignores(path))
    return [...head, '  It is ignored, by "ignore", .gitignore or .remarkignore, so no rule runs on it.']
  if (kind === undefined)
    return [...head, `  It has no kind, so no rule runs on it. The kinds are ${[...merged.kinds.keys()].join(', ')}.`]

  const {match = [], source} = merged.kinds.get(kind) ?? {}
  const recorded = (id: string): number =>
    baseline.get(id)?.filter(({subject}) => subject === path.normalize()).length ?? 0
  return [
    ...head,
    `  kind    ${kind}, from ${source}: ${match.filter((glob) => !glob.startsWith('!')).join(' ')}`,
    ...config
      .overridesFor(path)
      .map(({rules, why, source}) => `  changed ${Object.keys(rules).join(', ')} by an override in ${source}: ${why}`),
    ...config.rulesFor(path).flatMap((active) => describeRule(active, recorded(active.rule.id)))
  ]
}

function describeRule({rule, tiers}: ActiveRule, recorded: number): string[] {
  return tiers.flatMap(({severity, options, setting}) => {
    const keys = Object.keys(options).filter((key) => key !== 'tier' && (key !== 'severity' || key in setting.sources))
    const lines = keys.map((key) => `  ${key}: ${JSON.stringify(options[key])}  (${setting.sources[key] ?? 'default'})`)
    const facts = [
      severity,
      ...(options.tier ? [`tier "${options.tier}"`] : []),
      ...(recorded ? [`${plural(recorded, 'entry')} in the baseline`] : [])
    ]
    return ['', `${rule.id} ${rule.name} (${facts.join(', ')})`, ...lines]
  })
}
