// Cursor has two sets of rules, and neither agent reads the other's.
// The CLI: https://cursor.com/docs/cli/reference/permissions
// The editor: https://cursor.com/docs/reference/permissions, and https://cursor.com/docs/agent/security for the defaults.

import {Globs, whyTooCostly} from '@skillfence/core'
import {valuesOf} from '@skillfence/languages'
import type {
  Action,
  Attempt,
  Decision,
  Origin,
  PermissionFacts,
  PermissionRule,
  PermissionSources,
  Ruling
} from '../src/permission-facts.js'
import {pooledAt} from '../src/permission-layers.js'
import {IgnoreList, ignoreRulesOf, pathsCoveredBy} from '../src/permission-paths.js'
import {allowOrAsk, attempts, byDefault, byRule, onLine, undecided} from '../src/permission-rulings.js'
import {coversPattern} from '../src/wildcards.js'
import {cliFile, ignoreFile, remediesIn} from './permission-remedies.js'

const editorFile = '.cursor/permissions.json'

interface MatchingRule extends PermissionRule {
  matches(attempt: Attempt): boolean
  /** Whether it is written in a way that the docs do not describe. */
  isUndocumented?: boolean
}

type Match = Pick<MatchingRule, 'covers' | 'matches' | 'isUndocumented'>

function ofPatterns(action: Attempt['action'], patterns: string[], fold = (text: string): string => text): Match {
  return {
    covers: attempts(action, patterns),
    matches: (attempt) =>
      attempt.action === action && patterns.some((one) => coversPattern(fold(one), fold(attempt.value)))
  }
}

/** `git` is any line that starts with that word. In `npm:install*`, a glob of the arguments follows the colon. */
function ofCommand(written: string): Match {
  const [, program, args] = /^([^\s:]+):(.*)$/s.exec(written) ?? []
  if (program === undefined) return ofPatterns('run', [written, `${written} *`])
  return ofPatterns('run', args === '*' ? [program, `${program} *`] : [`${program} ${args}`])
}

const ofTool = (written: string): Match =>
  ofPatterns('call', written.includes(':') ? [written.replace(':', '/')] : [], (text) => text.toLowerCase())

function ofPath(sources: PermissionSources, action: Action, glob: string): Match {
  const globs = new Globs(whyTooCostly(glob) ? [] : [glob.replace(/^\.?\//, '')])
  const local = (path: string): string | undefined =>
    glob.startsWith('/') ? sources.absolute(path).slice(1) : sources.local(path)
  return {
    covers: attempts(action, pathsCoveredBy(`/${glob}`)),
    matches: (attempt) => attempt.action === action && globs.selects(local(attempt.value) ?? ''),
    ...(whyTooCostly(glob) && {isOpaque: true})
  }
}

function ofCliRule(sources: PermissionSources, text: string): Match {
  const [, tool, inner = ''] = /^(\w+)\((.*)\)$/s.exec(text) ?? []
  // The CLI is said to go by the first word alone, so what `Shell(git push)` does is open.
  if (tool === 'Shell') return {...ofCommand(inner), isUndocumented: /^[^:]*\s/.test(inner)}
  if (tool === 'Read' || tool === 'Write') return ofPath(sources, tool === 'Read' ? 'read' : 'write', inner)
  return tool === 'Mcp' ? ofTool(inner) : ofPatterns('use', tool === 'WebFetch' ? [text] : [])
}

function rulesAt(origins: Origin[], decision: Decision, meaningOf: (text: string) => Match): MatchingRule[] {
  return origins.map((origin) => ({...origin, decision, ...meaningOf(origin.text)}))
}

export const cursorPermissions: PermissionFacts = {
  basis: 'documented',
  files: [cliFile, editorFile, ignoreFile],
  keys: ['permissions.allow', 'permissions.deny', 'terminalAllowlist', 'mcpAllowlist'],
  read(sources) {
    const cli = sources.layers(['~/.cursor/cli-config.json', sources.folder + cliFile], cliFile)
    const editor = sources.layers([`~/${editorFile}`, sources.folder + editorFile], editorFile)
    const cliRules = (decision: Decision): MatchingRule[] =>
      rulesAt(pooledAt(cli, 'permissions', decision), decision, (text) => ofCliRule(sources, text))
    const [denials, ofCli] = [cliRules('deny'), cliRules('allow')]
    const ofEditor = [
      ...rulesAt(pooledAt(editor, 'terminalAllowlist'), 'allow', ofCommand),
      ...rulesAt(pooledAt(editor, 'mcpAllowlist'), 'allow', ofTool)
    ]
    const ofIgnoreFile = ignoreRulesOf(sources.file(sources.folder + ignoreFile), /^\S.*/gm, '')
    const ignored = IgnoreList.of(ofIgnoreFile, false)

    const byRules = (attempt: Attempt, usual: Ruling): Ruling => {
      const [denial, inCli, inEditor] = [denials, ofCli, ofEditor].map((rules) => {
        const fitting = rules.filter((rule) => rule.matches(attempt))
        return fitting.find(({isUndocumented}) => !isUndocumented) ?? fitting[0]
      })
      const open = 'the docs describe a rule only for the first word'
      if (denial?.isUndocumented) return undecided(open, undefined, denial)
      if (denial)
        return inEditor
          ? undecided('its CLI denies it, and its editor allows it', ['deny', 'allow'], denial)
          : byRule(denial, 'in its CLI; the editor does not read that file')
      const allowance = inEditor ?? inCli
      if (!allowance || usual.decision === 'allow') return usual
      if (allowance.isUndocumented) return allowOrAsk(open, allowance)
      if (inCli && inEditor) return byRule(allowance)
      const why = inEditor ? 'in its editor' : 'in its CLI'
      return (inEditor ? cli : editor).length > 0 ? allowOrAsk(`only ${why}`, allowance) : byRule(allowance, why)
    }

    return {
      rules: [...denials, ...ofCli, ...ofEditor, ...ofIgnoreFile],
      remedies: (decision, attempt) => remediesIn(sources, decision, attempt),
      decide({action, value}) {
        if (action === 'run') return onCommands(value, (command) => byRules({action, value: command}, byDefault('ask')))
        if (action !== 'read' && action !== 'write') return byRules({action, value}, byDefault('ask'))
        const local = sources.local(value)
        const hider = action === 'read' && local !== undefined && ignored.match(local)
        if (hider) return byRule(hider)
        if (action === 'read' && ignored.skipped)
          return undecided('a pattern is too costly to try', undefined, ignored.skipped)
        return byRules({action, value}, usualFor(action, local))
      }
    }
  }
}

function usualFor(action: 'read' | 'write', local: string | undefined): Ruling {
  if (local === undefined) return allowOrAsk('the path lies outside the project')
  // The docs give neither list in full.
  if (action === 'read' && /(?:^|\/)\.env/.test(local))
    return undecided('it may be among the files that it ignores by default')
  return action === 'write' && /(?:^|\/)\./.test(local)
    ? allowOrAsk('it asks before it writes a config')
    : byDefault('allow')
}

/** The docs say nothing of a line with several commands, but for its first word. */
function onCommands(text: string, decide: (command: string) => Ruling): Ruling {
  return onLine(text, ({commands, constructs}) => {
    const [first = byDefault('ask'), ...rest] = commands.map(({words}) => decide(valuesOf(words).join(' ')))
    if (first.decision === 'deny' || (rest.length === 0 && constructs.size === 0)) return first
    const ruled = [first, ...rest].filter(({origin}) => origin)
    const why = 'the docs do not say how it reads such a line'
    const denial = ruled.find(({decision, could}) => decision === 'deny' || could?.includes('deny'))
    if (denial) return undecided(why, undefined, denial.origin)
    return ruled.length > 0 ? allowOrAsk(why, ruled[0]?.origin) : first
  })
}
