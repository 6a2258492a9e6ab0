import {addedKey, childOf, type Document, type Field, quote, textOfField, words} from '@skillfence/core'
import type {ConfigFacts, ServerFacts} from '../src/facts.js'
import type {Objection} from '../src/objection.js'
import {documented, observed} from '../src/outcome.js'
import {keysOf, requiredText, type Shape, textList, textMap} from '../src/shape.js'
import {lenientJson} from '../src/usual-facts.js'
import {launchGrants, serverGrants, settingsGrants} from './grants.js'
import {misplacedDenials, permissionsShape} from './permission-objections.js'

// The scope of each key is in https://code.claude.com/docs/en/settings-reference
const notOfProject = (names: string): Record<string, Shape> =>
  keysOf(words(names), {outcome: documented('ignored'), never: "a project's settings cannot set it, so remove it"})

/** One part of `sandbox`. `ours` are the keys that a project may set, and `theirs` those of a user or an administrator. */
const sandboxParts = {
  network: {
    ours: `allowedDomains deniedDomains allowUnixSockets allowAllUnixSockets allowLocalBinding allowMachLookup
      httpProxyPort socksProxyPort`,
    theirs: 'strictAllowlist tlsTerminate allowManagedDomainsOnly'
  },
  filesystem: {ours: 'allowRead allowWrite denyRead denyWrite', theirs: 'disabled allowManagedReadPathsOnly'},
  credentials: {ours: 'envVars files', theirs: 'allowPlaintextInject awsPairs sigv4'}
}
const sandboxKeys = words(`enabled autoAllowBashIfSandboxed allowUnsandboxedCommands excludedCommands failIfUnavailable
  enableWeakerNestedSandbox enableWeakerNetworkIsolation ignoreViolations`)
const belongUnder = (holder: string, keys: string[]): Record<string, Shape> =>
  keysOf(keys, {outcome: documented('ignored'), never: `put it directly under ${quote(holder)}`})

const sandbox: Shape = {
  knows: sandboxKeys,
  keys: Object.assign(
    notOfProject('allowAppleEvents bwrapPath socatPath ripgrep'),
    ...Object.entries(sandboxParts).map(([part, {ours, theirs}]) => ({
      [part]: {knows: words(ours), keys: {...notOfProject(theirs), ...belongUnder('sandbox', sandboxKeys)}},
      ...belongUnder(`sandbox.${part}`, words(ours))
    }))
  )
}

const settings: Shape = {
  outcome: observed('voided'),
  is: 'map',
  // Its published schema cannot be had as a file here, so these are the keys that teams most often share.
  knows:
    words(`statusLine subagentStatusLine fileSuggestion apiKeyHelper awsAuthRefresh awsCredentialExport gcpAuthRefresh
  otelHeadersHelper enableAllProjectMcpServers enabledMcpjsonServers disabledMcpjsonServers extraKnownMarketplaces
  disableAllHooks outputStyle includeCoAuthoredBy attribution cleanupPeriodDays claudeMdExcludes
  alwaysThinkingEnabled respectGitignore plansDirectory`),
  keys: {
    permissions: permissionsShape,
    env: {is: 'map'},
    model: {is: 'text'},
    enabledPlugins: {is: 'map'},
    ...keysOf(['includeCoAuthoredBy', 'alwaysThinkingEnabled', 'respectGitignore'], {is: 'boolean'}),
    ...keysOf(['enableAllProjectMcpServers', 'disableAllHooks'], {is: 'boolean'}),
    cleanupPeriodDays: {is: 'number'},
    hooks: {},
    sandbox,
    ...misplacedDenials,
    ...keysOf(['allow', 'ask', 'defaultMode', 'allowedTools'], {
      outcome: documented('ignored'),
      never: 'put it under "permissions", where the lists are "allow", "ask" and "deny"'
    }),
    mcpServers: {outcome: documented('ignored'), never: 'move the servers to .mcp.json'},
    ...belongUnder('sandbox', ['autoAllowBashIfSandboxed', 'allowUnsandboxedCommands', 'excludedCommands']),
    ...notOfProject(`claudeMd pluginConfigs autoMode allowManagedHooksOnly allowManagedMcpServersOnly
      allowManagedPermissionRulesOnly blockedMarketplaces strictKnownMarketplaces strictPluginOnlyCustomization
      requiredMinimumVersion requiredMaximumVersion`)
  }
}

export const claudeSettings: ConfigFacts[] = [
  ...['settings', 'settings.local'].map((name) => ({
    path: `.claude/${name}.json`,
    broken: observed('voided'),
    shape: settings,
    hooksAt: 'hooks',
    namesModel: true,
    isPersonal: name.endsWith('.local'),
    grants: settingsGrants
  })),
  {
    path: '.claude/launch.json',
    source: 'https://code.claude.com/docs/en/claude-directory',
    ...lenientJson,
    grants: launchGrants
  },
  {path: '.mcp.json', broken: observed('voided'), serversAt: 'mcpServers'},
  {path: '.claude/hooks.json', broken: documented('voided'), belongsIn: 'the "hooks" key of .claude/settings.json'},
  ...['.claude/.mcp.json', '.claude/mcp.json'].map((path) => ({
    path,
    broken: documented('voided'),
    belongsIn: '.mcp.json, beside .claude/'
  }))
]

export const localServer: Shape = {keys: {command: requiredText, args: textList, env: textMap}}
export const remoteServer: Shape = {keys: {url: requiredText, headers: textMap}}

const hasOnlyUrl = (server: Field): boolean => Boolean(childOf(server, 'url')) && !childOf(server, 'command')

function urlWithoutType(server: Field, file: Document): Objection[] {
  if (!hasOnlyUrl(server) || childOf(server, 'type')) return []
  const type = /\/sse\/?$/.test(textOfField(childOf(server, 'url')) ?? '') ? 'sse' : 'http'
  return [
    {
      at: server.keyAt,
      id: 'url-without-type',
      problem: `${quote(server.key)} has a "url" and no "type"`,
      advice: 'add "type": "http", or "sse" if that is what it speaks',
      about: `required ${server.key}.command`,
      ...addedKey(file, server, 'type', type),
      outcome: observed('dropped')
    }
  ]
}

export const claudeServers: ServerFacts = {
  basis: 'observed',
  server: {
    outcome: observed('dropped'),
    is: 'map',
    keys: {type: {values: ['stdio', 'http', 'streamable-http', 'sse', 'ws']}},
    objections: urlWithoutType,
    by: [
      (server) => textOfField(childOf(server, 'type')) ?? (hasOnlyUrl(server) ? '' : 'stdio'),
      {stdio: localServer, ...keysOf(['http', 'streamable-http', 'sse', 'ws'], remoteServer)}
    ]
  },
  variables: ['${V}'],
  timeoutInMilliseconds: 'timeout',
  grants: serverGrants,
  reservedNames: ['workspace', 'claude-in-chrome', 'computer-use', 'Claude Preview', 'Claude Browser']
}
