import {
  type Context,
  candidateLinksIn,
  defineRule,
  isRealLink,
  linkForms,
  matchesAny,
  type OptionsOf,
  option,
  pattern,
  rootName,
  targetOf,
  texts,
  toPlugin,
  variablesOption
} from '@skillfence/rule-kit'
import * as v from 'valibot'
import {anchorProblem} from './anchors.js'
import {isJudged, isOnlyMentioned} from './judged.js'
import {deadLink, wrongCase} from './reports.js'
import {resolve} from './resolve.js'

const options = {
  forms: option('Which forms are links: `markdown`, `include`, `src` and `code`.', v.array(v.picklist(linkForms)), [
    'markdown'
  ]),
  bases: option('The roots that a relative path may start from.', v.array(rootName), ['file']),
  variables: variablesOption,
  anchors: option('Whether `#anchor` must name a heading or an id in the target.', v.boolean(), true),
  codeFolders: option('For the `code` form: judge only the paths that start with one of these folders.', texts),
  codeFolderMustExist: option('Whether to pass over such a path when its whole folder is absent.', v.boolean(), false),
  ignore: option('Patterns of targets that are not checked.', v.array(pattern), [])
}

export type LinksContext = Context<OptionsOf<typeof options>>

export const rule = defineRule({
  id: 'V10',
  name: 'links',
  description: 'Links, includes and cited paths lead to files and headings that exist.',
  reads: 'markdown',
  dependsOnOthers: true,
  options,
  check(context) {
    const {file, options, project, report, examined} = context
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

export default toPlugin(rule)
