import {matchesAny, nameOf, type Project, parentOf, quote, type Report, resolvePath, toList} from '@skillfence/core'
import {
  folderServedBy,
  hasEnding,
  type ImportNode,
  importTree,
  isIncludePath,
  onDeadImport,
  parentSkillOf,
  placeOfFile,
  readersOf,
  scopedRuleOf,
  takesImports,
  verdicts
} from '@skillfence/model'
import {
  isNamedBySkill,
  isRealLink,
  isSidePage,
  type Link,
  reachableFrom,
  speaksOfProject,
  type Target,
  targetOf
} from '@skillfence/rule-kit'
import {isJudged} from './judged.js'
import type {LinksContext} from './options.js'
import {deadLink, wrongCase} from './reports.js'
import {resolve} from './resolve.js'

/** A dead link harms no one in a file that is never loaded. Whether it is loaded is asked only once there is one. */
export function byReach(context: LinksContext): LinksContext {
  const {file, project} = context
  const report = (found: Report): void => {
    // A page in a folder that is only called `agents` is none of our business.
    const isBystander =
      nameOf(parentOf(file.path)) === 'agents' &&
      !placeOfFile(project, file.path) &&
      project.roots.of('skill', file.path) === undefined
    if (isBystander) return
    const weight = weightOf(project, file.path)
    context.report({
      ...found,
      ...(weight !== 'full' && {severity: 'warning'}),
      isPedantic: found.isPedantic || weight === 'none'
    })
  }
  return {...context, report}
}

/** What a dead link weighs in a file: in full where a host loads it or a skill names it, and less one step further. */
function weightOf(project: Project, path: string): 'full' | 'less' | 'none' {
  const place = placeOfFile(project, path)
  if (place && !place.isIdle) return 'full'
  const rule = scopedRuleOf(project, path)
  if (rule) return hasEnding(path, rule.facts.endings) ? 'full' : 'none'
  const skill = place?.type === 'skill' ? parentSkillOf(project, path) : project.roots.of('skill', path)
  if (skill === undefined || place?.type === 'instructions') return place ? 'none' : 'full'
  const entry = `${skill}SKILL.md`
  if (weightOf(project, entry) === 'none' || !reachableFrom(entry, skill, project).has(path)) return 'none'
  return isNamedBySkill(project, path) ? 'full' : isSidePage(project, path) ? 'none' : 'less'
}

/** Follows the imports of each host that reads the file. One that is dead further down is told at the import that leads there. */
export function checkImports(context: LinksContext): void {
  const {file, project, report, examined} = context
  const readers = scopedRuleOf(project, file.path)
    ? toList(scopedRuleOf(project, file.path)?.reader)
    : readersOf(project, file.path)
  const objections = readers.flatMap((reader) => {
    const facts = reader.host.instructions?.imports
    if (!facts || !takesImports(facts, file.path)) return []
    const nodes = importTree(project, file.path, facts)
    examined(nodes.filter(({hop, miss}) => hop === 1 && !miss).length)
    return nodes.flatMap((node) => {
      // Another instruction file answers for its own imports.
      const isOurs =
        node.hop === 1 || (node.hop <= facts.hops && placeOfFile(project, node.from)?.type !== 'instructions')
      const found = node.miss === 'dead' && isOurs ? deadImport(context, node) : undefined
      return found ? {...found, ...onDeadImport(reader, facts)} : []
    })
  })
  verdicts(objections, 'import').forEach(report)
}

function deadImport(given: LinksContext, {written, at, from, hop, first}: ImportNode): Report | undefined {
  const context = {...given, file: given.project.file(from)}
  const {file, options, project} = context
  const bare = written.replace(/[.,:;!?)]+$/, '')
  const link: Link = {
    form: 'include',
    target: bare.replaceAll('\\ ', ' '),
    at: {start: at.start, end: at.start + bare.length}
  }
  const target = targetOf(link, file, project, options.variables)
  if (
    !target ||
    !isIncludePath(bare) ||
    matchesAny(options.ignore, link.target) ||
    !isJudged(context, link, target) ||
    !isRealLink(file, link)
  )
    return undefined
  const found = resolve(context, link, target)
  if (found === 'unknown' || (found?.exactCase && bare === written)) return undefined
  const punctuated = {
    at,
    id: 'punctuated-import',
    problem: `the punctuation in ${quote(written)} is read as part of the path`,
    advice: 'put a space after the path, or end the line with it',
    about: written
  }
  const own = found?.exactCase
    ? punctuated
    : found
      ? wrongCase(file, link, target, found.path)
      : deadLink(context, link, target)
  if (hop === 1) return own
  return {
    at: first.at,
    id: own.id,
    problem: `in ${from}:${file.lines.pointAt(at.start).line}, ${own.problem}`,
    advice: own.advice,
    about: `${from} ${own.about}`
  }
}

/** An agent works from the root, so it finds what a skill of that very project names from there. */
export function isFromProjectRoot({file, project}: LinksContext, {base, path}: Target): boolean {
  const skill = base === undefined ? project.roots.of('skill', file.path) : undefined
  return (
    skill !== undefined &&
    speaksOfProject(project, `${skill}SKILL.md`) &&
    typeof project.tree.locate(resolvePath(folderServedBy(project, file.path), path)) === 'object'
  )
}
