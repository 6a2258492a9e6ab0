import type {Document, Field} from '@skillfence/core'
import {listed, quote, toRegExp} from '@skillfence/core'
import type {EventFacts, HookSet, Objection, Outcome} from '@skillfence/hosts'
import {documented, objectionsToShape} from '@skillfence/hosts'

export function checkMatcher(
  file: Document,
  {facts, reader}: HookSet,
  name: string,
  {matches}: EventFacts,
  field: Field | undefined
): Objection[] {
  if (!field || field.value === null) return []
  if (typeof field.value !== 'string')
    return objectionsToShape(
      file,
      field,
      {is: 'text', advice: 'write it as text, with | between the names'},
      'matcher',
      facts.malformed.matcher
    )
  const matcher = field.value
  if (['', '*', '.*'].includes(matcher)) return []
  const object = (problem: string, advice: string, outcome: Outcome): Objection[] => [
    {at: field.at, problem, advice, about: `matcher ${matcher}`, outcome}
  ]
  const unrun: Outcome = {effect: 'unrun', basis: facts.basis}
  if (matches === 'nothing') return object(`${name} takes no matcher`, 'remove it', documented('ignored'))

  const isExact = facts.exactMatcher?.test(matcher) || (facts.comparesValuesExactly && Array.isArray(matches))
  const names = facts.exactMatcher?.test(matcher) ? matcher.split(/[|,]/).map((part) => part.trim()) : [matcher]
  const pattern = isExact ? undefined : compile(matcher)
  if (!isExact && !pattern)
    return object(`the matcher ${quote(matcher)} is no regular expression`, 'correct or escape its brackets', unrun)
  if (Array.isArray(matches) && !matches.some((value) => pattern?.test(value) ?? names.includes(value))) {
    const isSlipOfKnown = matches.some((value) => matcher.toLowerCase().includes(value))
    const advice = `write ${facts.comparesValuesExactly ? 'just one of ' : ''}${listed(matches.map(quote), 'or')}`
    return object(`the matcher ${quote(matcher)} fits no ${name}`, advice, {...unrun, mayBeNewer: !isSlipOfKnown})
  }
  if (matches !== 'tools' || !isExact) return []
  const {tools = []} = reader.host
  const meantFor = (tool: string): string | undefined =>
    /^mcp__(?:(?!__).)+$/.test(tool)
      ? `${tool}__.*`
      : tools.includes(tool)
        ? undefined
        : tools.find((known) => known.toLowerCase() === tool.toLowerCase())
  const wrong = names.find(meantFor)
  // A list that also holds the right spelling was written for several hosts.
  if (wrong === undefined || names.includes(meantFor(wrong) ?? '')) return []
  return object(
    `${quote(wrong)} is the name of no tool`,
    `write ${quote(meantFor(wrong) ?? '')}`,
    names.every(meantFor) ? unrun : documented('ignored')
  )
}

function compile(matcher: string): RegExp | undefined {
  try {
    return toRegExp(matcher)
  } catch {
    return undefined
  }
}
