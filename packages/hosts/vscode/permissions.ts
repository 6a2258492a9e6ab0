// A rule of VS Code's either lets a command run or has it ask first. None can deny.
// https://code.visualstudio.com/docs/agents/run/approvals, and for the built-in rules
// terminalChatAgentToolsConfiguration.ts in https://github.com/microsoft/vscode

import {childOf, type Document, type Field, lastOfEach, linearTest, words} from '@skillfence/core'
import {type ShellLine, valuesOf} from '@skillfence/languages'
import type {PermissionFacts, PermissionRule, Ruling} from '../src/permission-facts.js'
import {eachAt, lastAt, originOf} from '../src/permission-layers.js'
import {mayOnlyRead} from '../src/permission-programs.js'
import {allowOrAsk, attempts, byDefault, byRule, onLine, strictest} from '../src/permission-rulings.js'
import {remediesIn} from './permission-remedies.js'
import {profiles, vscodeSettings} from './settings.js'

const terminal = 'chat.tools.terminal.'

/** These ask whatever rule allows them, unless a setting of the very same key takes their place. */
const risky = words('rm rmdir del ri rd erase dd kill ps top taskkill curl wget chmod chown jq xargs eval')
/** These run unasked with some arguments, such as the name of one of the project's scripts. */
const byArguments = words('npm yarn pnpm docker xxd')
/** These ask with some arguments, whatever rule allows them. */
const askedByArguments = /^(?:column|date|find|rg|sed|sort|tree|git branch) /

interface TerminalRule extends PermissionRule {
  key: string
  isForLine: boolean
  /** Left out for a pattern that cannot be tried. */
  test: ((text: string) => boolean) | undefined
}

function ruleOf(file: Document, entry: Field): TerminalRule {
  const {key} = entry
  const [, source, flags = ''] = /^\/(.+)\/([a-z]*)$/s.exec(key) ?? []
  const approves = childOf(entry, 'approve')?.value ?? entry.value
  const start = key.replace(/^\.\//, '')
  const isEverything = /^\^?\.[*+]\$?$/.test(source ?? '')
  return {
    ...originOf(file, entry),
    key,
    decision: approves === false ? 'ask' : 'allow',
    isForLine: childOf(entry, 'matchCommandLine')?.value === true,
    covers: attempts('run', source === undefined ? [key, `${key} *`] : isEverything ? ['*'] : []),
    isOpaque: source !== undefined && !isEverything,
    // Null only lifts the built-in rule of the same key.
    test:
      approves === null
        ? () => false
        : source === undefined
          ? (text) =>
              text.replace(/^\.\//, '').startsWith(start) && !/\w/.test(text.replace(/^\.\//, '').charAt(start.length))
          : linearTest(flags.includes('i') ? `(?i)${source}` : source)
  }
}

export const vscodePermissions: PermissionFacts = {
  basis: 'documented',
  files: [vscodeSettings.path],
  // A regular expression cannot be compared by what it matches, so the gates go by each entry as it is written.
  keys: [],
  read(sources) {
    const paths = [...profiles.map((profile) => `~/${profile}settings.json`), sources.folder + vscodeSettings.path]
    const layers = sources.layers(paths, vscodeSettings.path)
    const setTo = (key: string, values: unknown[], among = layers): Ruling['origin'] => {
      const setting = lastAt(among, key)
      return setting && values.includes(setting.value) ? setting.origin : undefined
    }
    const entries = eachAt(layers, `${terminal}autoApprove`).flatMap(({file, field}) =>
      field.children.map((entry) => ruleOf(file, entry))
    )
    const rules = lastOfEach(entries, ({key}) => key)
    const ofUser = layers.filter(({file}) => file.path.startsWith('~/'))
    const unguarded =
      setTo('chat.permissions.default', ['autoApprove', 'autopilot']) ??
      setTo('chat.tools.global.autoApprove', [true], ofUser)
    const sandbox = setTo('chat.agent.sandbox.enabled', ['on', true])
    const asksAlways = setTo(`${terminal}enableAutoApprove`, [false])
    const hasBuiltIn = !setTo(`${terminal}ignoreDefaultAutoApproveRules`, [true])
    return {
      rules,
      remedies: (decision, attempt) => remediesIn(sources, decision, attempt),
      decide({action, value}) {
        if (unguarded) return {decision: 'allow', origin: unguarded}
        if (action === 'run') {
          if (sandbox) return {decision: 'allow', sandboxed: true, origin: sandbox}
          return asksAlways
            ? {decision: 'ask', origin: asksAlways}
            : onLine(value, (line) => onCommands(line, rules, hasBuiltIn))
        }
        return action === 'read' && sources.local(value) !== undefined
          ? byDefault('allow')
          : allowOrAsk('its docs do not list all that asks first')
      }
    }
  }
}

function onCommands(
  {text, commands, redirects, constructs}: ShellLine,
  rules: TerminalRule[],
  hasBuiltIn: boolean
): Ruling {
  const fitting = (subject: string, isForLine: boolean, decision: TerminalRule['decision']): TerminalRule | undefined =>
    rules.find((rule) => rule.isForLine === isForLine && rule.decision === decision && rule.test?.(subject))
  const stopper = fitting(text, true, 'ask')
  if (stopper) return byRule(stopper)
  const forLine = fitting(text, true, 'allow')
  const untried = rules.find(({test}) => !test)
  const rulings = commands.map((command): Ruling => {
    const values = valuesOf(command.words)
    const [program = ''] = values
    const asker = fitting(command.withoutRedirects, false, 'ask')
    if (asker) return byRule(asker)
    if (hasBuiltIn && risky.includes(program) && !rules.some(({key}) => key === program))
      return byDefault('ask', 'a built-in rule asks for that command')
    if (untried) return allowOrAsk('a pattern cannot be tried', untried)
    const allowance = forLine ?? fitting(command.withoutRedirects, false, 'allow')
    const isBuiltIn = hasBuiltIn && (byArguments.includes(program) || mayOnlyRead(values))
    if (!allowance) return isBuiltIn ? allowOrAsk('a built-in rule may allow it') : byDefault('ask')
    const mayBeStopped = hasBuiltIn && askedByArguments.test(values.join(' '))
    return mayBeStopped ? allowOrAsk('a built-in rule may ask for these arguments', allowance) : byRule(allowance)
  })
  const isPlain = !redirects.some(({does}) => does === 'writes') && !constructs.has('assignment')
  return strictest(isPlain ? byDefault('allow') : allowOrAsk('it may ask for a redirect or a variable'), ...rulings)
}
