export {
  ancestorsOf,
  cached,
  compareCodePoints,
  type Document,
  defaultNameOf,
  extensionOf,
  type Field,
  findFrontmatter,
  formatOf,
  Globs,
  groupBy,
  isFolder,
  isRecord,
  type Located,
  nameOf,
  own,
  type Project,
  parentOf,
  parseYaml,
  relativePath,
  resolvePath,
  type Span,
  selectFields,
  stemOf,
  toList,
  withoutSlash
} from '@skillfence/project'
export * from './actions.js'
export * from './fences.js'
export * from './fields.js'
export * from './finding.js'
export * from './issues.js'
export * from './links.js'
export * from './namespaces.js'
export * from './nearest.js'
export * from './options.js'
export * from './pattern-matches.js'
export * from './patterns.js'
export * from './prose.js'
export * from './rule.js'
export * from './run-rule.js'
export * from './sections.js'
export * from './spans.js'
export * from './splice.js'
export * from './targets.js'
export * from './tiers.js'
export * from './to-plugin.js'
export * from './unfilled.js'
export * from './wording.js'
