import {nameOf} from '@skillfence/core'
import {claudeRules} from '../claude/host.js'
import {copilotRules} from '../copilot/host.js'
import type {Host} from '../src/facts.js'
import {allows, harmless, restricts, ruleList} from '../src/grant-facts.js'
import {documented} from '../src/outcome.js'
import {hasValue, onRequest, type RuleFacts, unmeant} from '../src/rule-facts.js'
import {keysOf} from '../src/shape.js'
import {commandOrUrl, lenientJson, readAsIn, usualServer} from '../src/usual-facts.js'
import {vscodeHooks} from './hooks.js'
import {vscodePermissions} from './permissions.js'
import {docs, movedBy, ofOtherAgents, profiles, settingOf, userGrants, vscodeSettings} from './settings.js'
import {writeHooks} from './write-hook.js'

const rules: RuleFacts = {
  ...copilotRules,
  basis: 'documented',
  fields: {
    outcome: documented('ignored'),
    keys: {applyTo: {is: ['text', 'empty'], joinsWith: ',', advice: 'write it as text, with commas between the globs'}}
  },
  attach(field) {
    if (hasValue(field('applyTo'))) return copilotRules.attach(field)
    return hasValue(field('description'))
      ? onRequest('it has no applyTo, so it is attached only by hand or through its description')
      : unmeant('it has neither applyTo nor a description')
  }
}

/** The setting that turns off each instruction file, by the start of its name. */
const switches = [
  ['AGENTS', 'chat.useAgentsMdFile'],
  ['CLAUDE', 'chat.useClaudeMdFile'],
  ['copilot', 'github.copilot.chat.codeGeneration.useInstructionFiles']
] as const

const toolGrants = [
  ruleList('tools', 'limits', 'is among its tools'),
  ...harmless('argument-hint agent agents mode model target handoffs infer user-invocable disable-model-invocation')
]

export const vscode: Host = {
  id: 'vscode',
  name: 'VS Code',
  owns: ['.vscode/', '.github/prompts/'],
  signs: ['.vscode/mcp.json', '.github/prompts/', '.github/chatmodes/'],
  sources: {
    skill: `${docs}agent-customization/agent-skills`,
    agent: `${docs}agents/reference/custom-agent-file-reference`,
    command: `${docs}agent-customization/prompt-files`,
    instructions: `${docs}agent-customization/custom-instructions`,
    rules: `${docs}agent-customization/custom-instructions`,
    configs: `${docs}agents/reference/mcp-configuration`,
    permissions: `${docs}agents/run/approvals`,
    hooks: `${docs}agent-customization/hooks`,
    servers: `${docs}agents/reference/mcp-configuration`
  },
  skill: {
    basis: 'documented',
    folders: ['.github/skills/', '.agents/skills/', '.claude/skills/'],
    foldersFrom: movedBy('chat.agentSkillsLocations'),
    fields: {
      outcome: {...documented('dropped'), needsUse: true},
      keys: {name: {form: [/^[^:/]*$/, 'use letters, digits and hyphens']}}
    },
    grants: harmless('argument-hint user-invocable disable-model-invocation context'),
    hiddenBy: {model: 'disable-model-invocation'}
  },
  agent: {
    basis: 'documented',
    folders: ['.github/agents/', '.claude/agents/'],
    foldersFrom: movedBy('chat.agentFilesLocations'),
    fields: {},
    hasHooks: true,
    grants: toolGrants
  },
  command: {
    basis: 'documented',
    folders: ['.github/prompts/'],
    foldersFrom: movedBy('chat.promptFilesLocations'),
    grants: toolGrants,
    fields: {
      outcome: documented('ignored'),
      keys: keysOf(['name', 'description', 'argument-hint', 'agent'], {is: ['text', 'empty']})
    },
    otherKeys: ['model', 'tools', 'mode']
  },
  instructions: {
    basis: 'documented',
    names: ['.github/copilot-instructions.md', 'AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'],
    load(loader) {
      const {project, folder} = loader
      const setting = (key: string): unknown => settingOf(project, folder, key)?.value
      for (const path of loader.in(folder, loader.facts.names)) {
        const [, key = ''] = switches.find(([name]) => nameOf(path).startsWith(name)) ?? []
        if (setting(key) === false) loader.never(path, `${key} is off`)
        else loader.add(path, 'start')
      }
      const usual = [...loader.rules, claudeRules]
      const folders = usual.map((facts) => facts.folder)
      for (const place of movedBy('chat.instructionsFilesLocations')(project, folder, folders)) {
        const known = usual.find((facts) => facts.folder === place)
        loader.addRules(folder, known ?? {...rules, folder: place, wrongEndings: []})
      }
      for (const path of loader.in(loader.below, ['AGENTS.md']))
        if (setting('chat.useNestedAgentsMdFiles') === true)
          loader.never(path, 'the model gets only its path, and must ask for it', 'request')
        else loader.never(path, 'a nested AGENTS.md needs the setting chat.useNestedAgentsMdFiles')
    }
  },
  rules: [rules],
  locationSettings: vscodeSettings.path,
  pages: ['**/*.chatmode.md'],
  strays: [
    {
      globs: ['.github/**/*.prompt{,s}.md', '.github/prompts/*.md', '*.prompt.md'],
      meant: (path, project) =>
        /\.prompts?\.md$/.test(path) || project.file(path).field('description')
          ? `.github/prompts/${nameOf(path).replace(/(?:[._-]prompts?)?\.md$/, '')}.prompt.md`
          : undefined
    }
  ],
  configs: [
    vscodeSettings,
    {
      path: '.vscode/mcp.json',
      ...lenientJson,
      serversAt: 'servers',
      grants: [
        ...harmless('inputs[].{id,type,description,password,default,options}'),
        ...allows('sandbox.*.{allowWrite,allowRead,allowedDomains}', "is open to its servers' sandbox"),
        ...restricts('sandbox.*.{denyWrite,denyRead,deniedDomains}', "is closed to its servers' sandbox")
      ]
    },
    {
      path: '.mcp.json',
      source:
        'https://github.com/microsoft/vscode/blob/main/src/vs/workbench/contrib/mcp/common/discovery/workspaceDotMcpDiscovery.ts',
      ...lenientJson,
      serversAt: 'mcpServers',
      allowsBareServers: true,
      // It goes by `url` and `command`, whatever the `type`.
      servers: {server: commandOrUrl, variables: ['${V}']}
    },
    {
      path: '.github/hooks/*.json',
      source: `${docs}agent-customization/hooks`,
      ...lenientJson,
      hooksAt: 'hooks',
      grants: harmless('version')
    }
  ],
  hooks: vscodeHooks,
  permissions: vscodePermissions,
  servers: {
    basis: 'documented',
    server: {...commandOrUrl, keys: {type: {values: ['stdio', 'http', 'sse']}, ...usualServer.keys}},
    variables: ['${env:V}', '${input:V}', '${workspaceFolder}'],
    grants: allows('sandboxEnabled', 'lets its tools run without asking, in a sandbox')
  },
  home: {
    folder: '.copilot/',
    inside: readAsIn('.github/', 'skills agents instructions hooks'),
    beside: {
      ...readAsIn('', '.agents/skills .claude/skills .claude/rules .claude/CLAUDE.md .claude/settings.json'),
      ...Object.fromEntries(
        profiles.flatMap((profile) => [
          [`${profile}settings.json`, vscodeSettings.path],
          [`${profile}mcp.json`, '.vscode/mcp.json'],
          [`${profile}prompts`, '.github/prompts']
        ])
      )
    },
    grants: {[vscodeSettings.path]: userGrants}
  },
  unreadFiles: [
    ofOtherAgents,
    {
      glob: '.vscode/tasks.json',
      holding: /folderOpen|\\u00/,
      words: 'has a task that may run when the folder is opened'
    },
    {
      glob: '*.code-workspace',
      holding: /"(?:chat|mcp)[."]|folderOpen/,
      words: "holds the agent's settings, or a task that may run when it is opened"
    }
  ],
  writeHooks
}
