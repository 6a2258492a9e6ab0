// Kilo Code decides as OpenCode does, from other files and with stricter defaults.

import {type Document, words} from '@skillfence/core'
import {
  type BuiltInRule,
  type OrderDialect,
  Procedure,
  patternTest,
  permissionsInOrder
} from '../opencode/permission-procedure.js'
import {keysOfActions, type OrderedRule} from '../opencode/permission-rules.js'
import {opencodeDialect} from '../opencode/permissions.js'
import type {Attempt, PermissionFacts, PermissionRule, Ruling} from '../src/permission-facts.js'
import {within} from '../src/permission-paths.js'
import {attempts, byDefault, byRule} from '../src/permission-rulings.js'
import {configNames, folders} from './config.js'

export const ignoreFile = '.kilocodeignore'

const unasked =
  words(`cat head tail less ls tree pwd echo wc which type file diff du df date uname whoami printenv man grep
  rg ag sort uniq cut tr jq touch mkdir cp mv tsc tsgo tar unzip gzip gunzip`)

/** The tools of a server are named `server_tool`. */
const readOnly: BuiltInRule[] = [
  ['edit', '*', 'deny'],
  ['*_*', '*', 'ask']
]

const steersIt = /(?:^|\/)\.kilo(?:code)?\/(?!plans\/)|^(?:(?:kilo|opencode)\.jsonc?|AGENTS\.md)$/
const holdsVariables = /\.env(?:\..*)?$(?<!\.env\.example)/

/** Some files need approval in spite of a rule that allows them. */
function guarded(ruling: Ruling, action: Attempt['action'], path: string): Ruling {
  if (ruling.decision !== 'allow') return ruling
  if (action === 'write' && steersIt.test(path)) return byDefault('ask', 'that file steers it')
  const rule = ruling.origin as OrderedRule | undefined
  return action === 'read' && holdsVariables.test(path) && (rule?.key === '*' || rule?.pattern === '*')
    ? byDefault('ask', 'a rule for all files does not cover that one')
    : ruling
}

const dialect: OrderDialect = {
  ...opencodeDialect,
  userFiles: ['config.json', ...configNames].map((name) => `~/.config/kilo/${name}`),
  projectFiles: [
    configNames.slice(0, 2),
    configNames.slice(2),
    ...folders.toReversed().map((folder) => configNames.map((name) => folder + name))
  ],
  agentFolders: ['~/.config/kilo/', ...folders.toReversed()].flatMap((folder) => [
    `${folder}agent/`,
    `${folder}agents/`
  ]),
  defaultAgent: 'code',
  defaults: [
    ...opencodeDialect.defaults,
    ['bash', '*', 'ask'],
    ...unasked.map((program): BuiltInRule => ['bash', `${program} *`, 'allow'])
  ],
  agents: {code: [], plan: readOnly, ask: readOnly}
}

/** Each line becomes a pattern for the whole path, so `.env` is not also `api/.env`. Exceptions come last. */
function rulesIn(file: Document): (PermissionRule & {test(path: string): boolean})[] {
  const rules = [...file.text.matchAll(/^[ \t]*(!?)([^#\s].*)/gm)].map(({0: line, 1: not, 2: written = '', index}) => {
    const pattern = written
      .trim()
      .replace(/\/(?:\*\*)?$/, '/*')
      .replace(/^\//, '')
      .replaceAll('**/', '*')
    return {
      file,
      text: line.trim(),
      at: {start: index, end: index + line.length},
      decision: not ? ('allow' as const) : ('deny' as const),
      covers: (['read', 'write'] as const).map((action) => ({action, value: pattern})),
      test: patternTest(pattern)
    }
  })
  return ['deny', 'allow'].flatMap((decision) => rules.filter((rule) => rule.decision === decision))
}

const inOrder = permissionsInOrder(dialect)

export const kiloPermissions: PermissionFacts = {
  ...inOrder,
  files: [...inOrder.files, ignoreFile],
  builtIn: [...(inOrder.builtIn ?? []), ...attempts('run', ['cat *', 'mv *'])],
  read(sources) {
    const procedure = new Procedure(dialect, sources)
    const file = sources.file(sources.folder + ignoreFile)
    const ignored = file ? rulesIn(file) : []
    return {
      rules: [...ignored, ...procedure.rules],
      agents: procedure.agents,
      remedies: (decision, attempt) => procedure.remedies(decision, attempt),
      decide(attempt) {
        const ruling = procedure.decide(attempt)
        const {action, value} = attempt
        const path =
          action === 'read' || action === 'write' ? within(sources.absolute(''), sources.absolute(value)) : undefined
        const rule = path === undefined ? undefined : ignored.findLast(({test}) => test(path))
        // A config's rules are merged over these, and only its `"*"` in the map of that tool keeps its place before them.
        const later = ruling.origin as OrderedRule | undefined
        const isBefore =
          !later ||
          (later.pattern === '*' &&
            later.field !== later.holder &&
            Object.values<string>(keysOfActions).includes(later.key))
        return guarded(rule && isBefore ? byRule(rule) : ruling, action, path ?? value)
      }
    }
  }
}
