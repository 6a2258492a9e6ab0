import type {Field} from '@skillfence/core'
import {childOf, own, quote, textOfField, toList} from '@skillfence/core'
import type {ConfigFacts, EventFacts, HookFacts, PermissionFacts, ServerFacts} from '../facts.js'
import type {Objection} from '../objection.js'
import {documented, observed} from '../outcome.js'
import type {Shape} from '../shape.js'
import {keysOf, textList, textMap} from '../shape.js'

export const permissionModes = ['default', 'manual', 'acceptEdits', 'auto', 'dontAsk', 'bypassPermissions', 'plan']

const settings: Shape = {
  outcome: observed('voided'),
  is: 'map',
  keys: {
    permissions: {
      is: 'map',
      keys: {
        ...keysOf(['allow', 'ask', 'deny', 'additionalDirectories'], {is: 'list'}),
        defaultMode: {values: permissionModes}
      }
    },
    env: {is: 'map'},
    model: {is: 'text'},
    enabledPlugins: {is: 'map'},
    hooks: {},
    mcpServers: {outcome: documented('ignored'), never: 'move the servers to .mcp.json'},
    ...keysOf(['claudeMd', 'pluginConfigs'], {
      outcome: documented('ignored'),
      never: "a project's settings cannot set it, so remove it"
    })
  }
}

export const claudeSettings: ConfigFacts[] = [
  ...['settings', 'settings.local'].map((name) => ({
    path: `.claude/${name}.json`,
    broken: observed('voided'),
    shape: settings,
    hooksAt: 'hooks',
    permissionsAt: 'permissions'
  })),
  {path: '.mcp.json', broken: observed('voided'), serversAt: 'mcpServers'},
  {path: '.claude/hooks.json', broken: documented('voided'), belongsIn: 'the "hooks" key of .claude/settings.json'},
  ...['.claude/.mcp.json', '.claude/mcp.json'].map((path) => ({
    path,
    broken: documented('voided'),
    belongsIn: '.mcp.json, beside .claude/'
  }))
]

const withoutModel = ['command', 'http', 'mcp_tool']
const events = (names: string[], facts: EventFacts): Record<string, EventFacts> =>
  Object.fromEntries(names.map((name) => [name, facts]))

export const claudeHooks: HookFacts = {
  basis: 'observed',
  layout: 'grouped',
  events: {
    ...events(['PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'PermissionRequest', 'PermissionDenied'], {
      matches: 'tools'
    }),
    ...events(['UserPromptSubmit', 'PostToolBatch', 'Stop', 'TeammateIdle', 'TaskCreated', 'TaskCompleted'], {
      matches: 'nothing'
    }),
    ...events(['WorktreeCreate', 'WorktreeRemove', 'MessageDisplay', 'CwdChanged'], {
      matches: 'nothing',
      types: withoutModel
    }),
    ...events(['SubagentStop', 'UserPromptExpansion', 'PreModelSwitch', 'PostModelSwitch'], {}),
    ...events(['Notification', 'SubagentStart', 'ConfigChange', 'DirectoryAdded', 'FileChanged', 'StopFailure'], {
      types: withoutModel
    }),
    ...events(['InstructionsLoaded', 'Elicitation', 'ElicitationResult'], {types: withoutModel}),
    ...events(['PreCompact', 'PostCompact'], {matches: ['manual', 'auto'], types: withoutModel}),
    SessionStart: {matches: ['startup', 'resume', 'clear', 'compact', 'fork'], types: ['command', 'mcp_tool']},
    Setup: {matches: ['init', 'maintenance'], types: ['command', 'mcp_tool']},
    SessionEnd: {matches: ['clear', 'resume', 'logout', 'prompt_input_exit', 'other'], types: withoutModel}
  },
  malformed: {event: observed('voided'), group: observed('unrun'), matcher: observed('unrun')},
  handler: {
    outcome: observed('unrun'),
    is: 'map',
    keys: {
      type: {
        required: true,
        advice: 'write "type": "command", or one of http, mcp_tool, prompt and agent',
        values: [...withoutModel, 'prompt', 'agent']
      },
      timeout: {is: 'number'},
      args: textList
    },
    by: [
      'type',
      {
        command: {keys: {command: {required: true, is: 'text'}}},
        http: {keys: {url: {required: true, is: 'text'}}},
        mcp_tool: {keys: keysOf(['server', 'tool'], {required: true, is: 'text'})},
        ...keysOf(['prompt', 'agent'], {keys: {prompt: {required: true, is: 'text'}}})
      }
    ]
  },
  commandKeys: ['command'],
  exactMatcher: /^[\w\s,|-]*$/,
  timeout: {keys: ['timeout'], unit: 'seconds'},
  pluginVariable: 'CLAUDE_PLUGIN_ROOT',
  objections(handler, {event, inSkill}) {
    const odd = (key: string, isOdd: (field: Field) => boolean, problem: string, advice: string): Objection[] => {
      const field = childOf(handler, key)
      return field && isOdd(field)
        ? [{at: field.keyAt, problem, advice, about: key, outcome: documented('unmeant')}]
        : []
    }
    const allowed = toList(childOf(handler, 'allowedEnvVars')?.value)
    const usesOthers = ({value}: Field): boolean =>
      [...JSON.stringify(value).matchAll(/\$\{?(\w+)/g)].some(([, name]) => !allowed.includes(name))
    return [
      ...odd('if', () => event.matches !== 'tools', '"if" is never met on an event that has no tool', 'remove "if"'),
      ...odd(
        'if',
        ({value}) => /\)\s*(?:\|+|&&|,)\s*\w+\(/.test(String(value)),
        '"if" takes only one rule',
        'write a handler for each'
      ),
      ...odd('once', () => !inSkill, '"once" works only in a skill', 'remove it'),
      ...odd(
        'args',
        () => /^[^/\\]+\s/.test(textOfField(childOf(handler, 'command')) ?? ''),
        'beside "args", all of "command" is the name of a program',
        'move its other words into "args"'
      ),
      ...odd(
        'headers',
        usesOthers,
        'a variable in "headers" is sent as empty text unless it is allowed',
        'list it in "allowedEnvVars"'
      )
    ]
  }
}

const local: Shape = {keys: {command: {required: true, is: 'text'}, args: textList, env: textMap}}
const remote: Shape = {keys: {url: {required: true, is: 'text'}, headers: textMap}}

export const claudeServers: ServerFacts = {
  basis: 'observed',
  server: {
    outcome: observed('dropped'),
    is: 'map',
    keys: {type: {values: ['stdio', 'http', 'streamable-http', 'sse', 'ws']}},
    by: [
      'type',
      {
        '': {
          keys: {
            ...local.keys,
            command: {
              required: true,
              is: 'text',
              advice: 'write "command" as text, or add "type": "http" beside a "url"'
            }
          }
        },
        stdio: local,
        ...keysOf(['http', 'streamable-http', 'sse', 'ws'], remote)
      }
    ]
  },
  variables: ['${V}'],
  timeoutInMilliseconds: 'timeout',
  reservedNames: ['workspace', 'claude-in-chrome', 'computer-use', 'Claude Preview', 'Claude Browser']
}

const neverConsulted: Record<string, string> = {Write: 'Edit', MultiEdit: 'Edit', NotebookEdit: 'Edit', Glob: 'Read'}

/** Gives what is wrong with one rule, and what to write. */
function problemOfRule(
  rule: string,
  list: string
): [problem: string, advice: string, isMalformed?: boolean] | undefined {
  const [, tool, specifier] = /^([^\s()]+)(?:\((.*)\))?$/s.exec(rule) ?? []
  if (tool === undefined) return ['is malformed', 'write Tool or Tool(specifier)', true]
  if (/^[a-z]/.test(tool) && !tool.startsWith('mcp__'))
    return ['names no tool', 'start the name with a capital, as in Bash', true]
  if (list === 'allow' && (tool === '*' || tool === 'mcp__*')) return ['allows nothing', 'name a tool or a server']
  if (specifier === undefined) return undefined
  const instead = own(neverConsulted, tool)
  if (instead && !['*', '**'].includes(specifier)) return ['is never consulted', `write ${instead}(${specifier})`]
  if (tool === 'Bash' && specifier.startsWith('command:') && specifier !== 'command:*')
    return ['never matches', 'leave out "command:"']
  if (tool === 'Bash' && /:\*./.test(specifier)) return ['has ":*" before its end', 'write " *" there']
  if (tool === 'WebFetch' && !specifier.startsWith('domain:') && specifier !== '*')
    return ['names no domain', 'write WebFetch(domain:example.com)']
  if (['Read', 'Edit'].includes(tool) && /^\/(?:Users|home|etc|tmp|var)\//.test(specifier))
    return ['runs from the project, not from the top of the disk', 'start an absolute path with //']
  return undefined
}

export const claudePermissions: PermissionFacts = {
  basis: 'documented',
  objections: (permissions) =>
    permissions.children
      .filter(({key, value}) => ['allow', 'ask', 'deny'].includes(key) && Array.isArray(value))
      .flatMap((list) =>
        list.children.flatMap(({value, at}) => {
          const [problem, advice = '', isMalformed] = problemOfRule(String(value), list.key) ?? []
          const outcome = documented(isMalformed ? 'dropped' : 'ignored')
          return problem
            ? {at, problem: `${quote(String(value))} ${problem}`, advice, about: `permission ${value}`, outcome}
            : []
        })
      )
}
