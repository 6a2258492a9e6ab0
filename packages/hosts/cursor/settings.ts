// Cursor's files of settings, with what each key means for a gate.

import {type Field, quote, words} from '@skillfence/core'
import type {ConfigFacts} from '../src/facts.js'
import {allows, anyCommand, harmless, mode, restricts, ruleList, runs} from '../src/grant-facts.js'
import type {Objection} from '../src/objection.js'
import {documented} from '../src/outcome.js'
import {lenientJson} from '../src/usual-facts.js'

export const docs = 'https://cursor.com/docs/'

function unknownRules(permissions: Field): Objection[] {
  return permissions.children
    .flatMap(({children}) => children)
    .filter(({value}) => !/^(?:Shell|Read|Write|WebFetch|Mcp)\(.*\)$/.test(String(value)))
    .map(({value, at}) => ({
      at,
      id: 'unknown-permission',
      problem: `${quote(String(value))} is no rule that it knows`,
      advice: 'write Shell(...), Read(...), Write(...), WebFetch(...) or Mcp(...)',
      about: `permission ${value}`,
      outcome: documented('ignored')
    }))
}

export const cursorSettings: ConfigFacts[] = [
  {
    path: '.cursor/cli.json',
    source: `${docs}cli/reference/permissions`,
    ...lenientJson,
    shape: {keys: {permissions: {objections: unknownRules}}},
    grants: [
      ruleList('permissions.allow', 'allows', 'needs no approval', anyCommand(/^Shell\(\*+\)$/)),
      ruleList('permissions.deny', 'restricts', 'is denied'),
      ...harmless('version editor')
    ]
  },
  {
    path: '.cursor/permissions.json',
    source: `${docs}reference/permissions`,
    ...lenientJson,
    grants: [
      ruleList('terminalAllowlist', 'allows', 'needs no approval', anyCommand(/^\*$/)),
      ruleList('mcpAllowlist', 'allows', 'needs no approval'),
      ...allows('autoRun.allow_instructions', 'tells the reviewing model what to let through'),
      ...restricts('autoRun.block_instructions', 'tells the reviewing model what to stop')
    ]
  },
  {
    path: '.cursor/sandbox.json',
    source: `${docs}reference/sandbox`,
    ...lenientJson,
    grants: [
      mode('type', 'says what commands may do in the sandbox', {
        workspace_readonly: 'restricts',
        workspace_readwrite: 'default',
        insecure_none: 'unguarded'
      }),
      ...allows('additionalReadwritePaths', 'may be written from the sandbox'),
      ...allows('additionalReadonlyPaths additionalReadPaths', 'may be read from the sandbox'),
      mode('readBoundary', 'says what may be read without asking', {workspace: 'restricts', system: 'default'}),
      ...restricts('disableTmpWrite networkPolicyStrict', 'narrows the sandbox'),
      ...allows('enableSharedBuildCache', 'shares build caches with commands outside the sandbox'),
      mode('networkPolicy.default', 'is what the sandbox does with any other address', {
        deny: 'default',
        allow: 'allows'
      }),
      ...allows('networkPolicy.allow', 'may be reached from the sandbox'),
      ...restricts('networkPolicy.deny', 'cannot be reached from the sandbox')
    ]
  },
  {
    path: '.cursor/worktrees.json',
    source: `${docs}configuration/worktrees`,
    ...lenientJson,
    grants: words('setup-worktree setup-worktree-unix setup-worktree-windows').map((at) =>
      ruleList(at, 'runs', 'in each new work tree')
    )
  },
  {
    path: '.cursor/environment.json',
    source: 'https://cursor.com/schemas/environment.schema.json',
    ...lenientJson,
    grants: [
      ...runs('install start terminals[].command', 'on the machine of a cloud agent'),
      ...harmless('name terminals[].{name,description}')
    ]
  }
]
