// What OpenCode's `permission` lacks, and the rules in it that silently do nothing.

import {childOf, type Document, type Field, fewOf, leavesOf, renamedKey} from '@skillfence/core'
import type {Objection} from '../src/objection.js'
import {type Outcome, observed} from '../src/outcome.js'
import {
  type ConfigLayer,
  type Decision,
  decisions,
  type PermissionSources,
  type Permissions,
  type Ruling
} from '../src/permission-facts.js'
import {type Flaw, outcomeOfDead, shown} from '../src/permission-flaws.js'
import {eachAt} from '../src/permission-layers.js'
import type {Shape} from '../src/shape.js'
import {coversPattern, mostRulesCompared} from '../src/wildcards.js'
import {flawOfKey, flawOfPattern} from './permission-flaws.js'
import type {OrderedRule} from './permission-rules.js'

/** The merged rules, with one agent in use. */
interface Procedure extends Pick<Permissions, 'decide'> {
  rules: OrderedRule[]
  layers: ConfigLayer[]
  agent: string
  agents: string[]
  deniesEdits(agent: string): boolean
}

type FiledObjection = Objection & {file: Document}

const strictestIn = (field: Field): Decision | undefined =>
  decisions.find((one) => leavesOf(field).some(({value}) => value === one))

/** The last pattern that matches wins, so a wider one cancels all that stands above it. */
function overruled({children}: Field): Objection[] {
  const rules = children.slice(0, mostRulesCompared)
  return rules.flatMap((later, index) => {
    const lost =
      typeof later.value === 'string'
        ? rules.slice(0, index).filter(({key, value}) => value !== later.value && coversPattern(later.key, key))
        : []
    if (lost.length === 0) return []
    const keys = lost.map(({key}) => shown(key))
    const losesDenial = later.value !== 'deny' && lost.some((field) => strictestIn(field) === 'deny')
    return {
      topic: 'values',
      at: later.keyAt,
      id: 'overruled-permission',
      problem: `${fewOf(keys, 3)} ${lost.length > 1 ? 'are' : 'is'} overruled by the later ${shown(later.key)}`,
      advice: `put ${shown(later.key)} first`,
      about: `final ${later.key}`,
      outcome: outcomeOfDead(losesDenial ? 'deny' : undefined, 'observed')
    }
  })
}

function deadEntries(permission: Field, file: Document): Objection[] {
  const objectionTo = (holder: Field, field: Field, flaw: Flaw | undefined, about: string): Objection[] => {
    if (!flaw) return []
    const twin = childOf(holder, flaw.meant)
    const isSpare =
      twin !== undefined && (twin.value === 'deny' || JSON.stringify(twin.value) === JSON.stringify(field.value))
    return [
      {
        topic: 'values',
        at: field.keyAt,
        id: flaw.id,
        problem: `${shown(field.key)} ${flaw.problem}`,
        advice: isSpare ? `remove it, since ${shown(twin.key)} does that` : flaw.advice,
        about: `permission ${about}`,
        ...(flaw.meant !== undefined && renamedKey(file, field, flaw.meant, holder)),
        outcome: outcomeOfDead(isSpare ? undefined : strictestIn(field), flaw.basis)
      }
    ]
  }
  return permission.children.flatMap((tool) => [
    ...objectionTo(permission, tool, flawOfKey(tool.key), tool.key),
    ...tool.children.flatMap((field) =>
      objectionTo(tool, field, flawOfPattern(tool.key, field.key), `${tool.key} ${field.key}`)
    )
  ])
}

const action = {values: ['allow', 'ask', 'deny']}

export const permission: Shape = {
  is: ['text', 'map'],
  ...action,
  objections: (field, file) => [...overruled(field), ...deadEntries(field, file)],
  each: {is: ['text', 'map'], ...action, objections: overruled, each: action}
}

/** In the next generation of its config this key holds a list. As a map it can only be a slip. */
export const pluralPermissions: Shape = {
  objections: (field, file) =>
    Array.isArray(field.value)
      ? []
      : [
          {
            at: field.keyAt,
            id: 'plural-permissions',
            problem: '"permissions" is no key of its config',
            advice: 'write "permission", with a key for each tool, such as "bash"',
            about: 'key permissions',
            ...(field.children.every(({value}) => !Array.isArray(value)) &&
              renamedKey(file, field, 'permission', undefined)),
            outcome: observed('fatal')
          }
        ]
}

/** `as` gives the same rules with another agent in use. */
export function objectionsAcrossFiles(
  sources: PermissionSources,
  own: Procedure,
  as: (agent: string) => Procedure
): FiledObjection[] {
  const rules = own.rules.slice(0, mostRulesCompared)
  const servers = eachAt(own.layers, 'mcp').flatMap(({field}) => field.children.map(({key}) => key))
  const others = own.agents
    .filter((name) => name !== own.agent)
    .slice(0, mostAgentsTried)
    .map(as)
  return [
    ...rules.flatMap(
      (rule) =>
        missedPath(sources, own, rule) ?? serverAlone(servers, rule) ?? cancelledDenial([own, ...others], rule) ?? []
    ),
    ...cancelledDefault(
      own.decide({action: 'read', value: '.env'}),
      /env/,
      'reads .env unasked',
      'add "*.env": "ask" and "*.env.*": "ask" last under "read"'
    ),
    ...others
      .filter(({agent}) => own.deniesEdits(agent))
      .flatMap((other) => {
        const ruling = other.decide({action: 'write', value: '…'})
        const isCommon = rules.some(({file, at}) => file === ruling.origin?.file && at.start === ruling.origin.at.start)
        const advice = `add "edit": "deny" to that agent's own "permission"`
        return isCommon ? cancelledDefault(ruling, /$^/, `lets the agent ${other.agent} edit files`, advice) : []
      })
  ]
}

const mostAgentsTried = 50

/** Left out, the outcome is that of a rule that can match nothing. */
function filed(rule: OrderedRule, id: string, problem: string, advice: string, outcome?: Outcome): FiledObjection {
  const {file, field, key, pattern, decision} = rule
  const about = `permission ${key} ${pattern}`
  return {file, at: field.keyAt, id, problem, advice, about, outcome: outcome ?? outcomeOfDead(decision, 'observed')}
}

function missedPath(sources: PermissionSources, procedure: Procedure, rule: OrderedRule): FiledObjection | undefined {
  const {key, pattern, decision} = rule
  if ((key !== 'read' && key !== 'edit') || decision === 'allow' || flawOfPattern(key, pattern)) return undefined
  const misses = (value: string): boolean =>
    ![decision, 'deny'].includes(procedure.decide({action: key === 'read' ? key : 'write', value}).decision)
  const folder = pattern.replace(/\/$/, '')
  const isFolder = !pattern.includes('*') && (folder !== pattern || sources.isFolder(sources.absolute(folder)))
  if (isFolder && misses(`${folder}/…`)) {
    const problem = `${shown(pattern)} is a folder, and matches no file in it`
    return filed(rule, 'bare-folder', problem, `write ${shown(`${folder}/*`)}`)
  }
  const atRoot = pattern.replace(/^\*\*\//, '')
  return atRoot !== pattern && misses(atRoot.replace(/\*+/g, '…'))
    ? filed(rule, 'misses-root', `${shown(pattern)} needs a folder in front`, `add ${shown(atRoot)} beside it`, {
        ...observed('ignored'),
        only: 'at the root'
      })
    : undefined
}

function serverAlone(servers: string[], rule: OrderedRule): FiledObjection | undefined {
  const {key, covers} = rule
  if (!servers.includes(key) || covers.some(({action}) => action !== 'use')) return undefined
  const problem = `${shown(key)} is a server, and the name of no tool`
  return filed(rule, 'dead-permission-key', problem, `write ${shown(`${key}_*`)}`)
}

/** An agent that names the very same pattern is meant to be an exception, and is passed over. */
function cancelledDenial(procedures: Procedure[], rule: OrderedRule): FiledObjection | undefined {
  const attempt = rule.covers.at(-1)
  if (rule.decision !== 'deny' || !attempt || rule.agent) return undefined
  for (const [index, procedure] of procedures.entries()) {
    const {decision, origin} = procedure.decide({...attempt, value: attempt.value.replace(/\*+/g, '…')})
    const winner = procedure.rules.find((one) => one === origin)
    // Within one map the shape tells of it.
    if (
      decision === 'deny' ||
      !winner ||
      (winner.agent ? winner.pattern === rule.pattern : winner.file === rule.file || index > 0)
    )
      continue
    const problem = `${shown(rule.text)} is overruled by ${shown(winner.text)} in ${winner.file.path}`
    return winner.agent
      ? filed(rule, 'cancelled-by-agent', problem, "repeat it last in that agent's rules", {
          ...observed('ignored'),
          only: `for the agent ${procedure.agent}`
        })
      : filed(rule, 'cancelled-by-file', problem, 'remove one of the two', observed('unenforced'))
  }
  return undefined
}

/** `meant` fits a rule that was written for this very thing. */
function cancelledDefault({decision, origin}: Ruling, meant: RegExp, does: string, advice: string): FiledObjection[] {
  if (decision !== 'allow' || !origin || meant.test(origin.text)) return []
  const problem = `${shown(origin.text)} also overrules a built-in permission rule`
  const outcome = {...observed('unguarding'), does}
  return [
    {file: origin.file, at: origin.at, id: 'lifts-default', problem, advice, about: `lifts default: ${does}`, outcome}
  ]
}
