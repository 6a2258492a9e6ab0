import nodePath from 'node:path'
import {
  CannotRun,
  contentOf,
  Disk,
  extensionOf,
  findRoot,
  Globs,
  type KindIndex,
  Listing,
  type Namespace,
  nameOf,
  type Parse,
  Project,
  parentOf,
  type RootMarkers,
  Roots,
  toProjectPath
} from '@skillfence/project'
import type {Root} from 'mdast'
import remarkFrontmatter from 'remark-frontmatter'
import remarkGfm from 'remark-gfm'
import type {Plugin, Processor} from 'unified'
import {type Label, lintRule} from 'unified-lint-rule'
import type * as v from 'valibot'
import type {VFile} from 'vfile'
import {type Finding, messageOf} from './finding.js'
import type {Rule} from './rule.js'
import {canRead, overTiers, runRule} from './run-rule.js'
import {missingOptions, readTier, type Tier} from './tiers.js'

/** What the config would provide. Here a kind is written as its glob. */
interface Surroundings {
  roots?: RootMarkers
  namespaces?: Record<string, Namespace>
}

type Options<Entries extends v.ObjectEntries> = v.InferInput<v.ObjectSchema<Entries, undefined>> & Surroundings
type Level = Label | boolean | 0 | 1 | 2
export type RulePlugin<Entries extends v.ObjectEntries> = Plugin<
  [(Options<Entries> | [Level, Options<Entries>?] | Level)?],
  Root
>

/** Makes a rule work alone, as any remark-lint rule does: `.use(rule, options)`. */
export function toPlugin<Entries extends v.ObjectEntries>(rule: Rule<Entries>): RulePlugin<Entries> {
  function plugin(this: Processor, setting?: unknown): unknown {
    const [level, given] = Array.isArray(setting)
      ? setting
      : typeof setting === 'object'
        ? [1, setting]
        : [setting ?? 1]
    const {roots, namespaces, ...options} = (given ?? {}) as Surroundings
    const {tier, problems} = readTier(rule, options, rule.id, {namespace: Object.keys(namespaces ?? {})})
    const attach = lintRule(`remark-lint:${rule.id}`, (tree: Root, file: VFile) => {
      const own = contentOf(String(file)).text
      const parse: Parse = (text) => (text === own ? tree : (this.parse(text) as Root))
      for (const finding of checkAlone(rule, tier, file, {roots, namespaces}, parse)) {
        file.message(messageOf(finding), {place: finding.position}).expected = finding.expected
      }
    })
    const transformer = attach.call(this, ['severity' in options && level === 1 ? levelOf(tier) : level, undefined])
    if (transformer) problems.push(...missingOptions(rule, tier.options, rule.id))
    if (problems.length > 0) throw new CannotRun(problems)
    // Without these two, frontmatter would read as a heading, and a table as a paragraph.
    this.use(remarkFrontmatter).use(remarkGfm)
    return transformer
  }
  return Object.defineProperty(plugin, 'name', {value: `remark-lint:${rule.id}`}) as RulePlugin<Entries>
}

function levelOf({severity}: Tier): Label {
  return severity === 'error' ? 'error' : 'warn'
}

function checkAlone(
  rule: Rule,
  tier: Tier,
  file: VFile,
  {roots, namespaces = {}}: Surroundings,
  parse: Parse
): Finding[] {
  const absolute = nodePath.resolve(file.cwd, file.path ?? 'stdin.md')
  const root = findRoot(nodePath.dirname(absolute), file.cwd)
  const path = toProjectPath(root, absolute) ?? ''
  const listing = new Listing(new Disk(root, new Map([[path, String(file)]])))
  const kinds = kindsByGlob(listing)
  const project = new Project({listing, roots: new Roots(listing.disk, roots), kinds, namespaces, parse})
  const document = project.file(path)
  if (!canRead(rule, document) || !tier.appliesTo(path) || document.fault) return []
  const findings = runRule(rule, [tier], document, project)

  const {overKind} = rule
  if (!overKind || tier.options[overKind.option] === undefined) return findings
  const kind = kinds.of(path) ?? ''
  const files = kinds.paths(kind).map((member) => project.file(member))
  return [
    ...findings,
    ...overTiers(document, rule, [tier], ({options}, report) => overKind.check({kind, files, options, report}))
  ]
}

/** With no config, all SKILL.md files are one kind, and any other file is of a kind with those like it in its folder. */
function kindsByGlob(listing: Listing): KindIndex {
  return {
    of(path) {
      if (nameOf(path) === 'SKILL.md') return '**/SKILL.md'
      return `${parentOf(path).replace(/[^\w/-]/g, '\\$&')}*.${extensionOf(path)}`
    },
    paths(kind, under) {
      return listing.selectedBy(new Globs([kind]), under)
    }
  }
}
