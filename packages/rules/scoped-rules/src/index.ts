import {
  addsOrRemoves,
  type Context,
  childOf,
  countCharacters,
  defineRule,
  type Field,
  isSlip,
  overLimit,
  type Project,
  quote,
  type Report,
  renamedKey
} from '@skillfence/core'
import {hasValue, objectionsToShape, type RuleFacts} from '@skillfence/hosts'
import {
  hasEnding,
  heldBy,
  hostsOf,
  isSet,
  objectionsToEnding,
  objectionsToIncludes,
  readRule,
  type ScopedRule,
  scopedRulesOf,
  verdicts
} from '@skillfence/model'
import {withoutBlocks} from '@skillfence/rule-kit'
import {checkGlobs} from './globs.js'

export const rule = defineRule({
  id: 'V25',
  name: 'scoped-rules',
  description: "A host's scoped rule can attach, and does so where its author meant.",
  reads: 'text',
  affectedBy: ({change}) => (addsOrRemoves(change) ? {under: '', mentioning: ['---']} : undefined),
  check(context) {
    const {file, project, report} = context
    const [scoped, ...others] = scopedRulesOf(project, file.path)
    if (!scoped) return
    const {facts, reader} = scoped
    if (!hasEnding(file.path, facts.endings)) return verdicts(objectionsToEnding(file, scoped), 'rule').forEach(report)
    const {root, brokenAt, attachment, globs} = readRule(file, facts)
    const warn = (found: Report): void => report({...found, severity: 'warning'})
    if (brokenAt !== undefined) {
      const problem = `invalid YAML, so ${reader.host.name} ${facts.brokenYaml ?? 'may not read where this rule applies'}`
      return warn({
        at: file.lines.around(brokenAt),
        id: 'syntax',
        problem,
        advice: 'put each value in quotes',
        about: 'syntax'
      })
    }
    if (/^\s+---[ \t]*\r?\n[\w-]+:/.test(file.text))
      return warn({
        id: 'not-at-start',
        problem: `the frontmatter does not start the file, so ${reader.host.name} reads it as text`,
        advice: 'remove all that is before `---`',
        about: 'syntax'
      })

    const ofFields = [scoped, ...others].flatMap((one) =>
      heldBy(one.reader, objectionsToShape(file, root, one.facts.fields))
    )
    verdicts(ofFields, 'rule').forEach(report)
    const foreign = childOf(root, facts.globKey) ? undefined : foreignKey(project, root, facts)
    if (foreign && (attachment.when !== 'start' || !isMeantAlways(project, root))) {
      const effect = attachment.when === 'start' ? 'loads this rule always' : 'does not attach this rule by its files'
      const renaming = renamedKey(file, foreign, facts.globKey, root)
      const problem = `${reader.host.name} does not read ${quote(foreign.key)}, so it ${effect}`
      warn({
        at: foreign.keyAt,
        id: 'foreign-key',
        problem,
        advice: `write ${quote(facts.globKey)}`,
        about: `key ${foreign.key}`,
        ...renaming
      })
    } else for (const one of [scoped, ...others]) checkAttachment(context, one)

    checkGlobs(context, scoped, globs)
    const ofIncludes = objectionsToIncludes(project, scoped, () => withoutBlocks(file))
    verdicts(ofIncludes, 'include').forEach(report)
    const measure = countCharacters(facts.mostCharacters ? file.text : '')
    if (facts.mostCharacters && measure > facts.mostCharacters)
      warn({
        id: 'too-long',
        problem: `${overLimit(measure, 'character', facts.mostCharacters)}, so ${reader.host.name} probably cuts it short`,
        advice: 'split it',
        about: 'length',
        measure
      })
  }
})

function checkAttachment({file, report}: Context<unknown>, {facts, reader}: ScopedRule): void {
  const {attachment} = readRule(file, facts)
  if (attachment.when === 'never' && attachment.isUnmeant)
    report({
      id: 'never-attached',
      problem: `${reader.host.name} never attaches this rule by itself, since ${attachment.why}`,
      advice: 'say in its frontmatter when it applies',
      about: 'never',
      severity: 'warning',
      // Where a rule can be named by hand, it may be kept there for that.
      isPedantic: attachment.onRequest
    })
}

/** Another host's key for globs, or a slip for this one's. */
function foreignKey(project: Project, root: Field, {globKey}: RuleFacts): Field | undefined {
  const others = hostsOf(project).flatMap(({rules = []}) => rules.map((facts) => facts.globKey))
  return root.children.find(
    (field) =>
      hasValue(field) &&
      (others.includes(field.key) || isSlip(field.key, globKey) || /^appl(?:y|ies)[-_]?(?:to)?$/i.test(field.key))
  )
}

/** A rule that was written for another host may say in that host's words that its globs do not count. */
function isMeantAlways(project: Project, root: Field): boolean {
  return hostsOf(project).some(({rules = []}) =>
    rules.some(({alwaysKey}) => alwaysKey && isSet(childOf(root, alwaysKey)))
  )
}
