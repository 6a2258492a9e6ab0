import {addsOrRemoves, defineRule, matchesAny, reachOfMention} from '@skillfence/core'
import {asksHosts, reachOfPlace} from '@skillfence/hosts'
import {candidateLinksIn, isRealLink, targetOf} from '@skillfence/rule-kit'
import {anchorProblem, anchorsOf} from './anchors.js'
import {byReach, checkImports} from './hosts.js'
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
    const hasOtherAnchors =
      options.anchors && before && after && [...anchorsOf(before)].join() !== [...anchorsOf(after)].join()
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
    const {file, options, project, report, examined} = context
    if (asksHosts(options, 'imports')) checkImports(context)
    for (const link of candidateLinksIn(file, options.forms)) {
      const target = targetOf(link, file, project, options.variables)
      if (!target || matchesAny(options.ignore, link.target) || !isJudged(context, link, target)) continue
      const found = resolve(context, link, target)
      if (found === 'unknown' || (!found && link.form === 'code' && isOnlyMentioned(context, link, target))) continue
      if (!found?.exactCase && !isRealLink(file, link)) continue
      examined(1)

      if (!found) report(deadLink(context, link, target))
      else if (!found.exactCase) report(wrongCase(file, link, target, found.path))
      else if (options.anchors && target.anchor && isRealLink(file, link)) {
        const problem = anchorProblem(file, link, target.anchor, project.file(found.path), project)
        if (problem) report(problem)
      }
    }
  }
})
