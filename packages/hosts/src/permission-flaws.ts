// How a rule that silently does nothing is told, whichever host's it is.

import {type Document, type Field, maskedCommand, newValue, quote, type Span} from '@skillfence/core'
import type {Objection} from './objection.js'
import {type Basis, documented, type Outcome, observed} from './outcome.js'
import type {Decision} from './permission-facts.js'

/** What is wrong with one rule. `problem` follows the rule's text. */
export interface Flaw {
  id: string
  problem: string
  advice: string
  /** `observed` where a host was seen to pass over such a rule, and it can mean nothing else. */
  basis: Basis
  /** The text that was meant, if that is plain. */
  meant?: string | undefined
}

/** A flaw that a host was seen to have. */
export function seen(id: string, problem: string, advice: string, meant?: string): Flaw {
  return {id, problem, advice, meant, basis: 'observed'}
}

/** A flaw by a host's docs or source. */
export function told(id: string, problem: string, advice: string): Flaw {
  return {id, problem, advice, basis: 'documented'}
}

/** A pattern with several commands, for a host that matches each by itself. */
export function chained(problem: string): Flaw {
  return seen('chained-commands', problem, 'write a rule for the command that matters')
}

/** A team relies on a denial, so one that is known to be dead is an error. Any other dead rule is a nuisance. */
export function outcomeOfDead(decision: Decision | undefined, basis: Basis): Outcome {
  if (basis !== 'observed') return documented('ignored')
  return observed(decision === 'deny' ? 'unenforced' : 'ignored')
}

export function shown(rule: string): string {
  return quote(maskedCommand(rule))
}

export function objectionToRule(at: Span, rule: string, {id, problem, advice}: Flaw, outcome: Outcome): Objection {
  return {at, id, problem: `${shown(rule)} ${problem}`, advice, about: `permission ${rule}`, outcome}
}

/** The same for a dead rule that is an item of a list, with its correction. */
export function objectionToItem(file: Document, field: Field, decision: Decision | undefined, flaw: Flaw): Objection {
  return {
    ...objectionToRule(field.at, String(field.value), flaw, outcomeOfDead(decision, flaw.basis)),
    advice: maskedCommand(flaw.advice),
    ...(flaw.meant !== undefined && newValue(file, field, flaw.meant))
  }
}

/** `*.{pem,key}` as the two patterns that it was meant to be. */
export function withoutBraces(pattern: string): string[] | undefined {
  const [, head, choices, tail] = /^([^{]*)\{([^{}]*)\}(.*)$/s.exec(pattern) ?? []
  return choices?.includes(',') ? choices.split(',').map((choice) => head + choice.trim() + tail) : undefined
}

const takesFiles =
  /^(?:sudo )?(?:rm|ls|cat|cp|mv|chmod|chown|find|grep|rg|sed|head|tail|less|du|source|git (?:add|rm|checkout|restore)) /

/** A pattern for commands that is written as a regular expression. `flaw` says how its host is known to mind. */
export function flawOfRegExp(pattern: string, flaw: typeof told): Flaw | undefined {
  const advice = 'write * for any text, and one rule for each choice'
  return isLikeRegExp(pattern) ? flaw('regular-expression', 'is written as a regular expression', advice) : undefined
}

/** `rm -rf .*` is none: it names the dot files. */
function isLikeRegExp(pattern: string): boolean {
  if (/["']/.test(pattern)) return false
  const hasChoice = /\([\w -]+\|[\w |-]+\)/.test(pattern) || (/[\w-]\|[\w-]/.test(pattern) && !pattern.includes('*'))
  return (
    hasChoice ||
    /^\^|\\s[+*]/.test(pattern) ||
    (/^[a-z][\w -]* [\w-]*\.\*(?: |$|-)/.test(pattern) && !takesFiles.test(pattern))
  )
}
