import nodePath from 'node:path'
import {tracesIn} from '@skillfence/baseline'
import {
  CannotRun,
  configName,
  extensionOf,
  type Finding,
  masked,
  messageOf,
  missingOptions,
  type Namespace,
  nameOf,
  parentOf,
  printable,
  type Rule,
  readTier,
  toProjectPath
} from '@skillfence/core'
import {checkSubject, createEngine, type Engine, kindsWithTotals, type Run, withConfig} from '@skillfence/engine'
import {allHosts} from '@skillfence/hosts'
import {languagesWith} from '@skillfence/languages'
import {contentOf, findRoot, type RootMarkers, realFolder, withRealFolders} from '@skillfence/project'
import type {Root} from 'mdast'
import remarkFrontmatter from 'remark-frontmatter'
import remarkGfm from 'remark-gfm'
import type {Plugin, Processor} from 'unified'
import {lintRule} from 'unified-lint-rule'
import type {ObjectEntries} from 'valibot'
import type {VFile} from 'vfile'
import {manualOf} from './manual.js'

/** What the config would provide. Here a kind is written as its glob. */
interface StandInConfig {
  roots?: RootMarkers
  namespaces?: Record<string, Namespace>
  hosts?: string[]
}

/** Makes a rule work alone, as any remark-lint rule does: `.use(rule, options)`. */
export function toPlugin<Entries extends ObjectEntries>(defined: Rule<Entries>): Plugin<[unknown?], Root> {
  const rule = defined as unknown as Rule
  const origin = `remark-lint:${rule.id}`
  function plugin(this: Processor, setting?: unknown): unknown {
    const [level, given] = Array.isArray(setting)
      ? setting
      : typeof setting === 'object'
        ? [1, setting]
        : [setting ?? 1]
    const {roots, namespaces, hosts, ...options} = (given ?? {}) as StandInConfig
    const {tier, problems} = readTier(rule, options, rule.id, {namespace: Object.keys(namespaces ?? {})})
    const attach = lintRule({origin, url: manualOf(rule).href}, (tree: Root, file: VFile) => {
      const {text} = contentOf(String(file))
      const languages = languagesWith((markdown) => (markdown === text ? tree : (this.parse(markdown) as Root)))
      const engine = createEngine({rules: [rule], languages, hosts: allHosts})
      const {ran, findings} = tracesIn(file)
      ran.add(rule.id)
      for (const finding of checkAlone(engine, rule, file, options, {roots, namespaces, hosts})) {
        const message = file.message(printable(masked(messageOf(finding))), {place: finding.position})
        findings.set(Object.assign(message, {expected: finding.expected}), finding)
      }
    })
    const transformer = attach.call(this, [tier.severity === 'error' && level === 1 ? 'error' : level, undefined])
    if (transformer) problems.push(...missingOptions(rule, tier.options, rule.id))
    if (problems.length > 0) throw new CannotRun(problems)
    // Without these two, frontmatter would read as a heading, and a table as a paragraph.
    this.use(remarkFrontmatter).use(remarkGfm)
    return transformer
  }
  return Object.defineProperty(plugin, 'name', {value: origin}) as Plugin<[unknown?], Root>
}

/** The engine runs under a config that is made for this one rule, and never saved. */
function checkAlone(
  engine: Engine,
  rule: Rule,
  file: VFile,
  options: {kinds?: string[]},
  surroundings: Record<keyof StandInConfig, unknown>
): Finding[] {
  const absolute = withRealFolders(nodePath.resolve(file.cwd, file.path ?? 'stdin.md'))
  const root = findRoot(nodePath.dirname(absolute), realFolder(file.cwd))
  const path = toProjectPath(root, absolute) ?? ''
  // All SKILL.md files are one kind, and any other file is of a kind with those like it in its folder.
  const own =
    nameOf(path) === 'SKILL.md' ? '**/SKILL.md' : `${parentOf(path).replace(/[^\w/.-]/g, '\\$&')}*.${extensionOf(path)}`
  const sources = Object.values((surroundings as StandInConfig).namespaces ?? {}).flatMap(({from = []}) =>
    from.map(({kind}) => kind)
  )
  const kinds = [...sources, ...(options.kinds ?? []), own].map((glob) => [
    glob,
    {match: [glob], fallback: true, optional: true, rules: {[rule.id]: options}}
  ])
  const config = nodePath.join(root, configName)
  const overlay = new Map([
    [absolute, String(file)],
    [config, JSON.stringify({...surroundings, kinds: Object.fromEntries(kinds)})]
  ])
  // With no plugins, nothing here is asynchronous.
  const run = engine.open(root, {
    config,
    overlay,
    replacesConfigs: true,
    inlineComments: false,
    countKindsOf: []
  }) as Run
  const totalsOf = kindsWithTotals(run, [path])
  return withConfig(run, [path])
    .flatMap((subject) => checkSubject(run, subject, totalsOf) as Finding[])
    .filter((finding) => finding.rule === rule.id)
}
