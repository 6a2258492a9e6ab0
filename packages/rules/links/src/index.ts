import {addsOrRemoves, defineRule, matchesAny, quote, type Report, reachOfMention} from '@skillfence/core'
import {asksHosts, reachOfPlace} from '@skillfence/model'
import {candidateLinksIn, isRealLink, targetOf} from '@skillfence/rule-kit'
import {anchorProblem, isHeadingInCode, outlineOf} from './anchors.js'
import {isBundledPage, lackedFolderOf, mayBeMeant} from './doubts.js'
import {byReach, checkImports, isFromProjectRoot} from './hosts.js'
import {isJudged, isOnlyMentioned} from './judged.js'
import {options} from './options.js'
import {deadLink, wrongCase} from './reports.js'
import {resolve} from './resolve.js'

export const rule = defineRule({
  id: 'V10',
  name: 'links',
  description: 'Links, includes and cited paths lead to files and headings that exist.',
  reads: 'markdown',
  options,
  affectedBy({change, options, project}) {
    const {path, before, after} = change
    const hasOtherAnchors = options.anchors && before && after && outlineOf(before) !== outlineOf(after)
    const skill = asksHosts(options, 'reach') ? project.roots.of('skill', path) : undefined
    return [
      addsOrRemoves(change) || hasOtherAnchors ? reachOfMention(path) : undefined,
      // Any file of a skill may be the one that leads to another.
      skill === undefined ? undefined : {under: skill},
      asksHosts(options) ? reachOfPlace({change, project}) : undefined,
      asksHosts(options, 'imports') &&
      (addsOrRemoves(change) || [before, after].some((file) => file?.text.includes('@')))
        ? {under: '', mentioning: ['@']}
        : undefined
    ]
  },
  check(given) {
    const context = asksHosts(given.options, 'reach') ? byReach(given) : given
    const {file, options, project, examined} = context
    if (asksHosts(options, 'imports')) checkImports(context)
    const lackedFolders = new Set<string>()
    for (const link of candidateLinksIn(file, options.forms)) {
      const target = targetOf(link, file, project, options.variables)
      if (!target || matchesAny(options.ignore, link.target) || !isJudged(context, link, target)) continue
      const found = resolve(context, link, target)
      if (found === 'unknown' || (!found && link.form === 'code' && isOnlyMentioned(context, link, target))) continue
      if (!found?.exactCase && !isRealLink(file, link)) continue
      examined(1)

      const report = (problem: Report): void => {
        const isPedantic = problem.isPedantic || mayBeMeant(context, link, target, problem)
        // Where a skill lacks a whole folder that it speaks of, the first mention tells of them all.
        const folder = link.form === 'code' && !isPedantic ? lackedFolderOf(context, target) : undefined
        const isRepeat = folder !== undefined && lackedFolders.size === lackedFolders.add(folder).size
        context.report({...problem, isPedantic: isPedantic || isRepeat})
      }
      if (!found && isFromProjectRoot(context, target))
        report({
          ...deadLink(context, link, target),
          id: 'from-project-root',
          severity: asksHosts(options, 'reach') ? 'warning' : undefined
        })
      else if (!found) report(deadLink(context, link, target))
      else if (!found.exactCase) report(wrongCase(file, link, target, found.path))
      else if (options.anchors && target.anchor && isRealLink(file, link)) {
        if (isHeadingInCode(project.file(found.path), target.anchor, 'unclosed')) continue
        const problem = anchorProblem(file, link, target.anchor, project.file(found.path), project)
        // A heading that a fence has swallowed is still read by an agent, and the fault is the fence.
        const isSwallowed =
          problem && asksHosts(options, 'reach') && isHeadingInCode(project.file(found.path), target.anchor)
        if (problem)
          report(
            isSwallowed
              ? {
                  ...problem,
                  id: 'heading-in-code',
                  problem: `${quote(`#${target.anchor}`)} is a heading inside a code block`,
                  advice: 'close the fence above it, or use a longer one around a block that holds fences',
                  severity: 'warning'
                }
              : {...problem, ...(isBundledPage(context) && {severity: 'warning'})}
          )
      }
    }
  }
})
