import {type Document, defineRule, option, pattern, quote, text, toList, toRegExp, wholeField} from '@skillfence/core'
import {
  type Action,
  actionsFolderOption,
  actionsOf,
  findSections,
  isBlank,
  isComment,
  plainText,
  reachOfAction,
  slugOf
} from '@skillfence/rule-kit'

export const rule = defineRule({
  id: 'V7',
  name: 'argument-hint',
  description: 'A skill that takes input says what to pass it.',
  reads: 'markdown',
  options: {
    field: option('The field that holds the hint.', text, 'argument-hint'),
    folder: actionsFolderOption,
    inputSection: option('The heading under which an action states its input.', text, 'Input'),
    noInputPattern: option(
      'What that section says when the action takes nothing.',
      pattern,
      String.raw`(?i)^(none|nothing|n/a|no input)\b`
    )
  },
  check({file, options, project, report, examined}) {
    if (file.fields.status !== 'ok') return
    const actions = actionsOf(file, project, options.folder)
    const field = file.field(options.field)
    examined(actions.length)

    if (field && !isBlank(field)) {
      if (!listsOnly(actions, toList(field.value).join(' '))) return
      const problem = `${options.field} only lists the actions`
      return report({
        at: wholeField(file, field),
        id: 'lists-actions',
        problem,
        advice: 'say what the user passes instead',
        about: 'slugs'
      })
    }
    const taker = actions.find(({path}) => takesInput(project.file(path), options.inputSection, options.noInputPattern))
    if (!taker && actions.length > 0) return
    report({
      at: field?.keyAt,
      id: 'missing-hint',
      problem: `no ${quote(options.field)}, though ${taker ? `${taker.local} takes input` : 'the skill has no actions'}`,
      advice: 'add one that says what the user passes',
      about: 'missing'
    })
  },
  affectedBy: ({change, options}) => reachOfAction(change, options.folder),
  skeleton: ({field}) => ({fields: {[field]: '<what to work on>'}})
})

function takesInput(action: Document, heading: string, noInputPattern: string): boolean {
  return findSections(action, heading).some(({blocks}) => {
    const input = plainText(blocks.filter((block) => !isComment(block)))
    return input !== '' && !toRegExp(noInputPattern).test(input)
  })
}

function listsOnly(actions: Action[], hint: string): boolean {
  const slugs = new Set(actions.map(({slug}) => slug.toLowerCase()))
  const words = hint
    .normalize()
    .toLowerCase()
    .split(/[\s|,/;[\]()]+/)
    .filter((word) => word !== '' && word !== 'or')
  const named = new Set(words.map((word) => slugOf(words.length > 1 ? word.replace(/^<|>$/g, '') : word)))
  return slugs.size > 0 && named.size === slugs.size && [...named].every((word) => slugs.has(word))
}
