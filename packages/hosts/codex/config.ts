// Codex's config.toml. Its published schema cannot be had as a file here, so the lists of keys are our own, and open.

import {childOf, type Document, type Field, parentOf, quote, rootField, words} from '@skillfence/core'
import type {ConfigFacts, ServerFacts} from '../src/facts.js'
import type {CodeFacts} from '../src/grant-facts.js'
import type {Objection} from '../src/objection.js'
import {documented, type Outcome, observed, unconfirmed} from '../src/outcome.js'
import {filledText, keysOf, type Shape, textList, textMap} from '../src/shape.js'
import {commandOrUrl} from '../src/usual-facts.js'
import {grants, serverGrants} from './grants.js'

/** Keys that hold a plain value at the top. In TOML they fall into whatever table stands above them. */
const plainKeys = words(`model review_model model_verbosity model_reasoning_effort model_reasoning_summary
  model_context_window model_auto_compact_token_limit model_instructions_file developer_instructions approval_policy
  sandbox_mode web_search personality service_tier project_doc_max_bytes project_doc_fallback_filenames
  tool_output_token_limit file_opener hide_agent_reasoning show_raw_agent_reasoning`)

/** A key of the top that was written below a table's header. */
function fallenInto(
  table: Field,
  file: Document,
  outcomeFor: (field: Field) => Outcome = () => observed('ignored')
): Objection[] {
  return table.children
    .filter(({key, value}) => plainKeys.includes(key) && !(key === 'web_search' && typeof value !== 'string'))
    .map((field) => {
      const line = file.lines.around(field.keyAt.start)
      const top = file.lines.around(rootField(file)?.children[0]?.keyAt.start ?? 0).start
      const end = /^\r?\n/.exec(file.text.slice(line.end))?.[0] ?? ''
      // It may also stand in braces, or behind a dot, on the line that names its table.
      const isBelowHeader = file.slice({start: line.start, end: field.keyAt.start}).trim() === ''
      const isMovable = !file.field(field.key) && field.at.end <= line.end && isBelowHeader
      const move = [
        {start: top, end: top, text: file.slice(line) + (/\r?\n/.exec(file.text)?.[0] ?? '\n')},
        {start: line.start, end: line.end + end.length, text: ''}
      ]
      return {
        at: field.keyAt,
        id: 'key-in-table',
        problem: `${quote(field.key)} ${isBelowHeader ? 'stands below a header, and is thus' : 'is'} part of ${quote(table.key)}`,
        advice: 'move it above the first table',
        about: `table of ${field.key}`,
        ...(isMovable && {fix: () => move}),
        outcome: outcomeFor(field)
      }
    })
}

const ignored = (advice: string): Shape => ({outcome: documented('ignored'), never: advice})

const settings: Record<string, Shape> = {
  model: {is: 'text'},
  project_doc_max_bytes: {is: 'number'},
  project_doc_fallback_filenames: textList,
  approval_policy: {is: ['text', 'map'], values: ['on-request', 'on-failure', 'never']},
  sandbox_mode: {values: ['read-only', 'workspace-write', 'danger-full-access']},
  web_search: {values: ['disabled', 'cached', 'indexed', 'live']},
  features: {
    is: 'map',
    objections: (table, file) =>
      fallenInto(table, file, ({value}) => observed(typeof value === 'boolean' ? 'ignored' : 'fatal'))
  },
  ...keysOf(words('shell_environment_policy tools tui history'), {objections: fallenInto}),
  sandbox_workspace_write: {
    objections: fallenInto,
    knows: words('writable_roots network_access exclude_tmpdir_env_var exclude_slash_tmp')
  },
  ...keysOf(['writable_roots', 'network_access'], ignored('put it under [sandbox_workspace_write]')),
  ask_for_approval: ignored('that is the name of the flag, so write "approval_policy"'),
  sandbox: ignored('that is the name of the flag, so write "sandbox_mode"'),
  experimental_instructions_file: ignored('it is retired, so write "model_instructions_file"')
}

const knows = [
  ...plainKeys,
  ...words('hooks agents skills apps plugins projects permissions default_permissions approvals_reviewer')
]

export const codexConfig: ConfigFacts = {
  path: '.codex/config.toml',
  broken: observed('fatal'),
  shape: {
    outcome: observed('fatal'),
    knows,
    keys: {
      ...settings,
      ...keysOf(
        words('notify profile profiles model_provider model_providers otel openai_base_url chatgpt_base_url'),
        ignored('a project cannot set it, so move it to your own config')
      )
    }
  },
  hooksAt: 'hooks',
  serversAt: 'mcp_servers',
  namesModel: true,
  grants
}

const local = {
  command: {is: 'text'},
  url: {is: 'text'},
  args: textList,
  env: textMap,
  http_headers: textMap
} satisfies Record<string, Shape>

const server: Shape = {
  outcome: observed('fatal'),
  is: 'map',
  needsOneOf: ['command', 'url'],
  keys: local,
  knows: words(
    'cwd env_vars enabled required startup_timeout_sec startup_timeout_ms tool_timeout_sec enabled_tools disabled_tools bearer_token_env_var env_http_headers'
  ),
  objections: fallenInto,
  by: [
    (entry) => ['command', 'url'].find((key) => childOf(entry, key)) ?? '',
    {
      command: {
        keys: keysOf(words('url http_headers bearer_token_env_var'), {
          never: 'it is for a server with a "url", so keep one sort'
        })
      },
      url: {
        keys: {
          ...keysOf(words('args env cwd env_vars'), {never: 'it is for a server with a "command", so keep one sort'}),
          bearer_token: {never: 'name a variable in "bearer_token_env_var"'}
        }
      }
    }
  ]
}

export const codexServers: ServerFacts = {
  basis: 'observed',
  server,
  offWhen: {enabled: false},
  adjusts: {
    keys: words(
      'enabled required startup_timeout_sec startup_timeout_ms tool_timeout_sec env env_vars enabled_tools disabled_tools tools default_tools_approval_mode'
    ),
    lacking: {...observed('fatal'), only: 'for a teammate who lacks that server'}
  },
  variables: [],
  variableAdvice: 'name the variable in env_vars, bearer_token_env_var or env_http_headers',
  grants: serverGrants
}

export const codexAgent: ConfigFacts = {
  path: '.codex/agents/*.toml',
  source: 'https://learn.chatgpt.com/docs/agent-configuration/subagents',
  noun: 'agent',
  holds: {type: 'agent', bodyKey: 'developer_instructions'},
  broken: documented('dropped'),
  shape: {
    outcome: unconfirmed('dropped'),
    knows,
    keys: {
      ...settings,
      ...keysOf(['name', 'description', 'developer_instructions'], {...filledText, outcome: documented('dropped')})
    }
  },
  serversAt: 'mcp_servers',
  servers: {server: {...server, outcome: unconfirmed('dropped')}},
  namesModel: true,
  grants,
  // An agent that config.toml declares is only a layer of settings, and needs none of these keys.
  recognises: ({path, name}, project) => !project.file(`${parentOf(parentOf(path))}config.toml`).text.includes(name)
}

/** In a plugin, a bad entry loses only itself. Which variables are filled in there is not known. */
export const codexPluginServers: Partial<ServerFacts> = {
  basis: 'documented',
  server: {...commandOrUrl, keys: local},
  variables: ['${V}', '$V']
}

export const codexRules: CodeFacts = {glob: '.codex/rules/*.rules', words: 'is among its rules', holdsRules: true}
