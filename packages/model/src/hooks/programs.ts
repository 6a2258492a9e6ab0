// Hooks that are no entry of a config, but a program that is named after its event.

import {extensionOf, Globs, isSlip, namesUnder, type Project, parentOf, quote, stemOf} from '@skillfence/core'
import {type CodeFacts, type Host, observed} from '@skillfence/hosts'
import {hostsOf, type ReaderObjection} from '../verdict.js'

type NameTest = (name: string, event: string) => boolean

function eventWhere({namedAfter}: CodeFacts, path: string, fits: NameTest): string | undefined {
  return namedAfter?.extensions.includes(extensionOf(path))
    ? Object.keys(namedAfter.events).find((event) => fits(stemOf(path).toLowerCase(), event.toLowerCase()))
    : undefined
}

export function eventOfProgram(facts: CodeFacts, path: string): string | undefined {
  return eventWhere(facts, path, (name, event) => name === event)
}

/** Whether a file in a host's place for code is run from there. */
export function isRunAsNamed(facts: CodeFacts, path: string): boolean {
  return !facts.namedAfter || eventOfProgram(facts, path) !== undefined
}

/** Each place where a host takes a file for code, or for permission rules, as a whole. */
export function codeGlobsOf(project: Project): {host: Host; facts: CodeFacts; globs: Globs}[] {
  return project.index(['code globs'], () =>
    hostsOf(project).flatMap((host) =>
      (host.code ?? []).map((facts) => ({
        host,
        facts,
        globs: new Globs([facts.inPlugin ? facts.glob : `**/${facts.glob}`])
      }))
    )
  )
}

/** A name that just misses an event. Beside a hook for that event, the file may well be its helper. */
export function objectionsToHookName(project: Project, path: string): ReaderObjection[] {
  return codeGlobsOf(project).flatMap(({host, facts, globs}) => {
    const isNear: NameTest = (name, event) => isSlip(name, event) && name.startsWith('pre') === event.startsWith('pre')
    const meant = facts.namedAfter && globs.selects(path) ? eventWhere(facts, path, isNear) : undefined
    if (meant === undefined) return []
    const beside = namesUnder(project, parentOf(path))
    if (beside.some((name) => eventOfProgram(facts, name) === meant)) return []
    const stem = stemOf(path)
    return {
      at: 'name',
      id: 'misnamed-hook',
      problem: `${quote(stem)} is no known event`,
      advice: `rename the file to ${meant}${path.slice(parentOf(path).length + stem.length)}`,
      about: `event ${stem}`,
      outcome: observed('unrun'),
      reader: {host, judges: false}
    }
  })
}
