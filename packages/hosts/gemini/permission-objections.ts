// The rules that Gemini CLI does not load or can never match, and the lists that do more than they say.

import {childOf, type Document, type Field, itemsOf, replacement, rootField, toList} from '@skillfence/core'
import type {Objection} from '../src/objection.js'
import {observed} from '../src/outcome.js'
import type {Decision} from '../src/permission-facts.js'
import {type Flaw, objectionToItem, objectionToRule, outcomeOfDead, seen, shown, told} from '../src/permission-flaws.js'
import {textsIn} from '../src/permission-layers.js'
import {decisionOf, faultsOfPolicy, rulesOfPolicy, shellTool, testOfPattern} from './permission-rules.js'
import {partsOfEntry} from './permission-settings.js'

export const settingsFile = '.gemini/settings.json'
export const policyFolder = '.gemini/policies/'

/** `rm -rf *` does match the command that has that very star, though not what was meant. */
function flawOfPrefix(prefix: string, spelt = (plain: string): string => plain): Flaw | undefined {
  const plain = prefix.replace(/[ :]?\*+$/, '')
  if (!prefix.includes('*') || /[/.]$|^rm /.test(plain)) return undefined
  const problem = 'has a star, which is only a character in a prefix'
  return plain.includes('*') || plain === ''
    ? seen('star-in-prefix', problem, 'leave it out, or use commandRegex in a policy file')
    : seen('star-in-prefix', problem, `write ${shown(spelt(plain))}`, spelt(plain))
}

function flawOfToolName(name: string): Flaw | undefined {
  const meant = `mcp_${name.replace(/^mcp__/, '').replace('__', '_')}`
  return name.includes('__') ? seen('server-name', 'is the name of no tool', `write ${shown(meant)}`, meant) : undefined
}

function flawOfRegex(pattern: string): Flaw | undefined {
  if (/^\^|(?<!\\)\$$/.test(pattern)) {
    const meant = pattern.replace(/^\^/, '').replace(/(?<!\\)\$$/, '"')
    const advice = 'leave out ^, and write a double quote for $'
    const flaw = seen('anchored-pattern', 'has ^ or $, and is matched inside the JSON of the call', advice, meant)
    // Another choice may still match.
    return /^[^(]*\|/.test(pattern) ? {...flaw, basis: 'documented', meant: undefined} : flaw
  }
  const advice = 'use no lookaround, and repeat no group that has a repeat in it'
  return testOfPattern(pattern) ? undefined : told('refused-pattern', 'is no pattern that it takes', advice)
}

export function objectionsToPolicy(file: Document, isLoaded: boolean, folder: string): Objection[] {
  const faults = faultsOfPolicy(file)
  const rules = file.derive(rulesOfPolicy)
  const ofRules = (childOf(rootField(file), 'rule')?.children ?? []).flatMap((table) => {
    const flawsAt = (key: string, flawOf: (text: string) => Flaw | undefined): Objection[] =>
      toList(childOf(table, key))
        .flatMap(itemsOf)
        .flatMap((field) => {
          const flaw = typeof field.value === 'string' ? flawOf(field.value) : undefined
          return flaw ? objectionToItem(file, field, decisionOf(table), flaw) : []
        })
    return [
      ...flawsAt('commandPrefix', flawOfPrefix),
      ...flawsAt('toolName', flawOfToolName),
      ...flawsAt('commandRegex', flawOfRegex)
    ]
  })
  if (isLoaded || rules.length === 0) return [...faults, ...ofRules]
  const unloaded: Objection = {
    id: 'unloaded-policy',
    problem: "a project's policies are loaded only when its settings name them",
    advice: `add "policyPaths": ["${policyFolder.slice(0, -1)}", "~/${policyFolder.slice(0, -1)}"] to ${folder}${settingsFile}`,
    about: 'unloaded',
    outcome: {
      ...outcomeOfDead(rules.some(({decision}) => decision === 'deny') ? 'deny' : undefined, 'observed'),
      does: 'skips this file, which protects nothing'
    }
  }
  return [unloaded, ...faults, ...ofRules]
}

export function objectionsToLists(file: Document, root: Field): Objection[] {
  const listAt = (key: string): Field | undefined => childOf(childOf(root, 'tools'), key)
  const flawsIn = (key: string, decision: Decision, flawOf: (text: string) => Flaw | undefined): Objection[] =>
    textsIn(listAt(key)).flatMap((field) => {
      const flaw = flawOfToolName(field.value.replace(/\(.*/s, '')) ?? flawOf(field.value)
      return flaw ? objectionToItem(file, field, decision, flaw) : []
    })
  const advice = 'write a rule in a policy file that "policyPaths" names'
  const withArgument = seen('argument-in-list', 'has an argument, and this list takes only whole tools', advice)
  const ofWholeTool = (text: string): Flaw | undefined =>
    partsOfEntry(text).argument === undefined ? undefined : withArgument
  const ofApproval = (text: string): Flaw | undefined => {
    const {name, tool, argument} = partsOfEntry(text)
    return tool === shellTool && argument !== undefined
      ? flawOfPrefix(argument, (plain) => `${name}(${plain})`)
      : undefined
  }
  return [
    ...flawsIn('exclude', 'deny', ofWholeTool),
    ...flawsIn('confirmationRequired', 'ask', ofWholeTool),
    ...['allowed', 'core'].flatMap((key) => [...flawsIn(key, 'allow', ofApproval), ...surprisesIn(key, listAt(key))]),
    ...hiddenPolicies(file, childOf(root, 'policyPaths'))
  ]
}

function surprisesIn(key: string, list: Field | undefined): Objection[] {
  const entries = textsIn(list).map((field) => ({field, ...partsOfEntry(field.value)}))
  const advice = 'write a rule with argsPattern in a policy file that "policyPaths" names'
  const flaw = seen('path-in-list', 'has a path, which this list does not look at', advice)
  const found = entries
    .filter(({tool, argument}) => tool !== shellTool && argument !== undefined && argument !== '*')
    .map(({field: {at, value}, name}) =>
      objectionToRule(at, value, flaw, {...observed('unguarding'), does: `allows every use of ${name}`})
    )
  const commands = entries.filter(({tool}) => tool === shellTool)
  const at = list?.keyAt
  if (key === 'allowed' && commands.length > 0 && commands.every(({argument}) => argument !== undefined))
    found.push({
      at,
      id: 'denies-the-rest',
      problem: '"tools.allowed" names a command',
      advice: 'to be asked about the others, move the commands to a policy file that "policyPaths" names',
      about: 'list allowed',
      outcome: {...observed('literal'), does: 'denies every command that is not there, even ls'}
    })
  const [approved] =
    key === 'core' ? entries.filter(({tool, name}) => tool === shellTool || /^(?:write_file|replace)$/.test(name)) : []
  if (approved)
    found.push({
      at,
      id: 'approves-the-listed',
      problem: '"tools.core" also approves what it lists',
      advice: `to be asked first, add ${shown(approved.tool)} to "tools.confirmationRequired"`,
      about: 'list core',
      outcome: {...observed('unguarding'), does: `allows ${shown(approved.field.value)} unasked`}
    })
  return found
}

function hiddenPolicies(file: Document, paths: Field | undefined): Objection[] {
  const named = textsIn(paths)
  const last = named.at(-1)
  if (!last || named.some(({value}) => value.startsWith(`~/${policyFolder.slice(0, -1)}`))) return []
  const own = `"~/${policyFolder.slice(0, -1)}"`
  return [
    {
      at: last.at,
      id: 'hides-user-policies',
      problem: '"policyPaths" takes the place of each user\'s own policy folder',
      advice: `add ${own} to it`,
      about: 'list policyPaths',
      ...replacement(file, last.at, `${file.slice(last.at)}, ${own}`),
      isPedantic: true,
      outcome: {...observed('ignored'), does: 'ignores the policies there'}
    }
  ]
}
