// How Claude Code pools its rules and decides: https://code.claude.com/docs/en/permissions, as far as the recordings bear it out.

import {type Document, itemsOf, parentOf, unique} from '@skillfence/core'
import {
  type Attempt,
  type ConfigLayer,
  decisions,
  type PermissionFacts,
  type PermissionSources,
  type Ruling
} from '../src/permission-facts.js'
import {type Configured, eachAt, lastAt, pooledAt} from '../src/permission-layers.js'
import {within} from '../src/permission-paths.js'
import {
  allowOrAsk,
  attempts,
  byDefault,
  byRule,
  inPlaceOfAsking,
  onLine,
  refusalOfQuestions,
  serverAndTool,
  strictest,
  undecided
} from '../src/permission-rulings.js'
import type {Workspace} from './permission-denials.js'
import {ignoreFile, objectionsToIgnoreFile, objectionsToServerNames, userOnlyMode} from './permission-objections.js'
import {remediesIn, rulesFor} from './permission-remedies.js'
import {RuleBook} from './permission-rules.js'
import {quotedMessage, rulingOnLine} from './permission-shell.js'

const userFile = '~/.claude/settings.json'
export const sharedFile = '.claude/settings.json'
const personalFile = '.claude/settings.local.json'

/** The modes that a project's files cannot set. */
const userOnlyModes = ['auto', 'bypassPermissions']

/** The paths that it asks about before any write, whatever is allowed. */
const protectedPaths =
  /(?:^|\/)(?:\.(?:claude(?!\/worktrees\/)|git|vscode|idea|husky|cargo|devcontainer|yarn|mvn|config\/git)(?:\/|$)|(?:\.(?:npmrc|gitconfig|gitmodules|bash(?:rc|_\w+)|z(?:shrc|profile|shenv|login|logout)|profile|envrc|yarnrc(?:\.yml)?|pnp\.[\w.]+|pnpmfile\.cjs|bazel\w+|pre-commit-config\.yaml|devcontainer\.json|ripgreprc|mcp\.json|claude\.json)|\.?(?:bunfig\.toml|lefthook\.ya?ml)|\w+-wrapper\.properties|pyrightconfig\.json)$)/i

/** The keys of a skill's or an agent's frontmatter that hold rules. */
const frontmatter = {allow: ['allowed-tools'], deny: ['disallowed-tools', 'disallowedTools']}

export const claudePermissions: PermissionFacts = {
  basis: 'observed',
  files: [sharedFile, personalFile],
  strays: [ignoreFile],
  alsoReads: ['.mcp.json'],
  keys: [
    ...[...decisions, 'defaultMode'].map((key) => `permissions.${key}`),
    ...frontmatter.allow,
    ...frontmatter.deny
  ],
  builtIn: [
    ...attempts('run', ['ls *', 'cat *', 'grep * *', 'git status', 'git log', 'rm *']),
    {action: 'read', value: '~/*'}
  ],
  read(sources) {
    const {folder} = sources
    // Started in a subfolder, it still reads the personal file of the root. A later file's mode wins.
    const layers = sources.layers(
      unique([userFile, folder + sharedFile, personalFile, folder + personalFile]),
      sharedFile
    )
    const book = bookOf(sources, layers)
    const modes = eachAt(layers, 'permissions', 'defaultMode')
    const isUserOnly = ({value}: Configured): boolean => userOnlyModes.includes(String(value))
    const mode = modes.findLast((one) => one.file.path === userFile || !isUserOnly(one))
    const folders = pooledAt(layers, 'permissions', 'additionalDirectories').map(({text}) => sources.pathOf(text))
    const workspace: Workspace = {
      sources,
      book,
      acceptsEdits: mode && String(mode.value) === 'acceptEdits' ? {decision: 'allow', origin: mode.origin} : undefined,
      holds: (path) => [sources.start, ...folders].some((one) => within(one, path) !== undefined),
      // A project that lies in a protected folder is not protected for that.
      isProtected: (path) => protectedPaths.test(within(sources.absolute(''), path) ?? path)
    }
    return {
      rules: book.rules,
      remedies: (decision, attempt) => remediesIn(sources, sharedFile, decision, rulesFor(decision, attempt)),
      decide(attempt) {
        const ruling = byRules(workspace, layers, attempt)
        const skipped = attempt.action === 'call' ? undefined : book.skipped
        const doubts = skipped ? [undecided('a path has too many stars to match', decisions, skipped)] : []
        return inMode(mode, attempt, strictest(ruling, ...doubts))
      },
      objectionsTo(file) {
        const isHere = (one: {file: Document}): boolean => one.file.path === file.path
        return [
          ...modes.filter((one) => isHere(one) && isUserOnly(one)).map(({field}) => userOnlyMode(field)),
          ...(file.name === ignoreFile
            ? objectionsToIgnoreFile(sources, file)
            : objectionsToServerNames(sources, book.rules.filter(isHere)))
        ]
      },
      wordsForOverruled({decision, text, file}, winner) {
        const isPersonal = winner.origin?.file.path !== file.path && !winner.origin?.file.path.endsWith(sharedFile)
        if (decision !== 'allow' || isPersonal) return undefined
        const advice = text.includes('(!')
          ? 'deny the files in the folder, as in secrets/*, and put the exception after that'
          : 'narrow that rule, or remove this one'
        return {how: ` under "${winner.decision}"`, advice}
      }
    }
  }
}

function bookOf(sources: PermissionSources, layers: ConfigLayer[]): RuleBook {
  const {scope: {file, type} = {}, folder} = sources
  const book = new RuleBook(sources)
  for (const layer of layers)
    for (const decision of decisions)
      for (const origin of pooledAt([layer], 'permissions', decision))
        book.add(origin, decision, layer.file.path === userFile ? parentOf(userFile) : folder)
  if (!file) return book
  // An agent has no say in what is allowed. It can only do without a tool.
  for (const decision of type === 'agent' ? (['deny'] as const) : (['allow', 'deny'] as const))
    for (const {value, at} of frontmatter[decision].flatMap((key) => file.field(key) ?? []).flatMap(itemsOf))
      for (const text of String(value ?? '').match(/[^\s,(]+(?:\([^)]*\)?)?/g) ?? [])
        book.add({text, file, at}, decision, folder)
  return book
}

/** What a mode does with all that no rule decides. */
function inMode(mode: Configured | undefined, {action}: Attempt, ruling: Ruling): Ruling {
  const {value, origin} = mode ?? {}
  const name = String(value)
  if (name === 'dontAsk') return inPlaceOfAsking(ruling, refusalOfQuestions(origin))
  if (ruling.decision === 'deny' || (ruling.decision === 'ask' && ruling.origin)) return ruling
  if (name === 'bypassPermissions') return inPlaceOfAsking(ruling, {decision: 'allow', origin, basis: 'documented'})
  const classified = undecided('in this mode a classifier decides', decisions, origin)
  if (name === 'auto') return inPlaceOfAsking(ruling, classified)
  if (name !== 'plan' || action === 'read') return ruling
  if (action === 'write') return ruling.decision === 'ask' ? ruling : classified
  return ruling.decision === 'allow' && !ruling.origin ? ruling : classified
}

function byRules(workspace: Workspace, layers: ConfigLayer[], {action, value}: Attempt): Ruling {
  const {book, sources} = workspace
  if (action === 'run') return restricted(book, ['Bash'], onCommand(workspace, layers, value))
  if (action === 'read' || action === 'write')
    return restricted(book, [toolOf(action)], onPath(workspace, action, sources.absolute(value)))
  const parts = ['mcp', ...serverAndTool(value)].map((part) => part.replace(/[^\w…-]/g, '_'))
  const names = action === 'call' ? [parts.join('__')] : [value, value.replace(/\(.*/s, '')]
  const [rule] = names.flatMap((name) => book.forTool('allow', name) ?? [])
  return restricted(book, names, rule ? byRule(rule) : byDefault('ask'))
}

const toolOf = (action: 'read' | 'write'): string => (action === 'read' ? 'Read' : 'Write')

/** Any denial of a whole tool wins, and then any question. */
function restricted(book: RuleBook, names: string[], otherwise: Ruling): Ruling {
  const rules = (['deny', 'ask'] as const).flatMap((list) => names.flatMap((name) => book.forTool(list, name) ?? []))
  return strictest(otherwise, ...rules.map((rule) => byRule(rule)))
}

function onCommand(workspace: Workspace, layers: ConfigLayer[], text: string): Ruling {
  const ruling = onLine(text.replace(quotedMessage, '"message"'), (line) => rulingOnLine(workspace, line))
  const [sandbox, runsUnasked] = ['enabled', 'autoAllowBashIfSandboxed'].map((key) => lastAt(layers, 'sandbox', key))
  if (sandbox?.value !== true || runsUnasked?.value === false || ruling.origin) return ruling
  return inPlaceOfAsking(ruling, allowOrAsk('it runs a command unasked if its sandbox can hold it', sandbox.origin))
}

function onPath({book, holds, isProtected, acceptsEdits}: Workspace, action: 'read' | 'write', path: string): Ruling {
  // What may not be read may not be written either.
  const restriction =
    book.forPath('deny', action, path) ??
    book.forPath('deny', 'read', path) ??
    book.forTool('deny', 'Read') ??
    book.forPath('ask', action, path)
  if (restriction) return byRule(restriction)
  if (action === 'write' && isProtected(path)) return byDefault('ask', 'that path is protected')
  const rule = book.forPath('allow', action, path) ?? book.forTool('allow', toolOf(action))
  if (rule) return byRule(rule)
  if (!holds(path)) return byDefault('ask', 'it lies outside the project')
  return action === 'read' ? byDefault('allow') : (acceptsEdits ?? byDefault('ask'))
}
