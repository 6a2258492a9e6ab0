import {
  type Context,
  extensionOf,
  fewOf,
  Globs,
  groupBy,
  quote,
  unique,
  whyTooCostly,
  withoutSlash
} from '@skillfence/core'
import {objectionsToGlobs, type ReadRule, type ScopedRule, verdicts} from '@skillfence/model'

export function checkGlobs(context: Context<unknown>, scoped: ScopedRule, globs: ReadRule['globs']): void {
  const {project, report, examined} = context
  const {base, reader} = scoped
  examined(globs.length)
  const broken = objectionsToGlobs(scoped, globs)
  verdicts(broken, 'rule').forEach(report)
  const [first] = globs
  if (!first || broken.length > 0) return
  const costly = globs.filter(({text}) => whyTooCostly(text))
  for (const {text, at} of costly)
    report({
      at,
      id: 'costly-glob',
      problem: `the glob ${quote(text)} ${whyTooCostly(text)}, so it was not checked`,
      advice: 'write simpler ones',
      about: `glob ${text}`,
      severity: 'warning'
    })
  if (costly.length > 0) return

  const matchesSome = (glob: string): boolean => {
    const globs = new Globs([base + glob, `${base}${withoutSlash(glob)}/**`])
    // Many rules over many files stay cheap when each looks only at its own extension, or under its own folder.
    const extension = /^\*\*\/.*\.(\w+)$/.exec(glob)?.[1]?.toLowerCase()
    if (extension && /\*[^/]*$/.test(glob)) {
      const byExtension = project.index(['V25 extensions'], () => groupBy(project.listing.walk(), extensionOf))
      return (byExtension.get(extension) ?? []).some((path) => globs.selects(path))
    }
    const start = base + (/^(?:[^*?[{(\\/]+\/)*(?=.)/.exec(glob)?.[0] ?? '')
    const [selects, reaches] = [globs.selects.bind(globs), globs.reaches.bind(globs)]
    return project.listing.has(start) && project.listing.find(start, selects, reaches) !== undefined
  }
  const patterns = globs.map(({text}) => text.replace(/^\.?\//, '')).filter((text) => !text.startsWith('!'))
  // Hosts differ on whether a bare `*.ts` goes into folders, and a rule may be for files that are built or ignored.
  const isMet = (glob: string): boolean =>
    matchesSome(glob) ||
    (!glob.includes('/') && matchesSome(`**/${glob}`)) ||
    project.listing.ignores(base + glob.replaceAll('*', 'x'))
  if (patterns.length === 0 || patterns.some(isMet)) return
  const problem = `no file matches ${fewOf(unique(patterns).map(quote), 3)}, so ${reader.host.name} never attaches this rule`
  report({
    at: first.at,
    id: 'no-match',
    problem,
    advice: 'correct the glob, or remove the rule',
    about: 'no match',
    severity: 'warning',
    // `**/*.sql` names no place that could have moved, only a kind of file that may yet come.
    isPedantic: patterns.every((glob) => glob.startsWith('**/') || !glob.includes('/'))
  })
}
