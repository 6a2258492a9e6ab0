import {isSlip, nameOf, parentOf, unique, words} from '@skillfence/core'
import {claudeRules} from '../claude/host.js'
import {hooksPart, marketplaceFormat, serversPart} from '../claude/plugin.js'
import type {ConfigFacts, Host, ListedFacts} from '../src/facts.js'
import {documented, type Outcome, observed, unconfirmed} from '../src/outcome.js'
import {byGlobsOrAlways, type RuleFacts} from '../src/rule-facts.js'
import {keysOf, requiredText, type Shape, textList, textMap, textOrList} from '../src/shape.js'
import {lenientJson, needsFrontmatter, readAsIn} from '../src/usual-facts.js'
import {agentPluginConfigs} from './agent-plugins.js'
import {
  agentGrants,
  languageServerGrants,
  marketplaceGrants,
  pluginGrants,
  promptGrants,
  savedApprovals,
  serverGrants,
  settingsGrants,
  setupGrants,
  userGrants
} from './grants.js'
import {copilotHooks} from './hooks.js'
import {copilotPermissions} from './permissions.js'
import {writeHooks} from './write-hook.js'

const docs = 'https://docs.github.com/en/copilot/'

const promptKeys = (fallback: Outcome): Record<string, Shape> => ({
  name: {
    is: 'text',
    most: 64,
    form: [/^[A-Za-z\d][\w .:-]*$/, 'use only letters from a to z, digits and hyphens'],
    also: [{outcome: observed('renamed'), form: [/^[^ ]*$/, 'write hyphens for the spaces']}]
  },
  description: {
    is: 'text',
    also: [
      {outcome: fallback, required: true},
      {outcome: {...fallback, effect: 'emptied'}, notBlank: true}
    ]
  },
  'argument-hint': {is: ['text', 'empty']},
  'allowed-tools': textOrList,
  'disable-model-invocation': {is: 'boolean'}
})

const prompt = {
  basis: 'observed',
  namedByPath: true,
  grants: promptGrants,
  strayFrontmatter: observed('dropped'),
  descriptionLimit: {most: 1024, inUtf16: true, outcome: observed('dropped')},
  hiddenBy: {model: 'disable-model-invocation', user: 'user-invocable'},
  listing: {basis: 'observed', markup: 90, budget: 15_000}
} satisfies Partial<ListedFacts>

const quietFallback = {...observed('fallback'), isQuiet: true}
const ownName = '.github/copilot-instructions.md'

export const copilotRules: RuleFacts = {
  basis: 'observed',
  folder: '.github/instructions/',
  endings: ['.instructions.md'],
  wrongEndings: ['.md', '.mdc'],
  globKey: 'applyTo',
  fields: {
    outcome: documented('ignored'),
    keys: {
      applyTo: {is: ['text', 'list', 'empty']},
      excludeAgent: {values: ['code-review', 'cloud-agent', 'coding-agent']}
    }
  },
  attach: (field) => byGlobsOrAlways(field('applyTo'))
}

const languageServers = {broken: documented('voided'), grants: languageServerGrants}

const manifest: Omit<ConfigFacts, 'path'> = {
  noun: 'plugin',
  source: `${docs}reference/copilot-cli-reference/cli-plugin-reference`,
  hooksAt: 'hooks',
  serversAt: 'mcpServers',
  grants: pluginGrants,
  broken: observed('refused'),
  bom: observed('refused'),
  shape: {
    outcome: documented('ignored'),
    keys: {
      name: {...requiredText, most: 64},
      description: {is: 'text', most: 1024},
      skills: {
        outcome: observed('refused'),
        is: ['text', 'list'],
        each: {is: 'text', form: [/(?<!\.md)$/, "name the skill's folder"]}
      }
    }
  },
  manifest: {
    pathKeys: ['skills', 'agents', 'commands', 'hooks', 'mcpServers'],
    allowsBarePaths: true,
    defaultsMayBeAbsent: true
  }
}

export const copilot: Host = {
  id: 'copilot',
  name: 'Copilot',
  observedOn: '1.0.102',
  owns: ['.github/', '*.agent.md'],
  signs: [
    ownName,
    ...words(
      'instructions/ agents/ skills/ hooks/ plugin/ copilot/settings.json copilot/settings.local.json mcp.json lsp.json'
    ).map((name) => `.github/${name}`)
  ],
  sources: {
    agent: `${docs}reference/custom-agents-configuration`,
    rules: `${docs}how-tos/copilot-cli/customize-copilot/add-custom-instructions`,
    configs: `${docs}reference/hooks-reference`,
    hooks: `${docs}reference/hooks-reference`,
    plugin: `${docs}reference/copilot-cli-reference/cli-plugin-reference`
  },
  skill: {
    ...prompt,
    folders: ['.github/skills/', '.agents/skills/', '.claude/skills/'],
    unquoted: {colon: 'skips', brackets: 'skips'},
    fields: {
      outcome: observed('dropped'),
      keys: {...promptKeys(observed('fallback')), 'user-invocable': {is: 'boolean'}}
    },
    noFrontmatter: observed('dropped'),
    twin: observed('dropped')
  },
  command: {
    ...prompt,
    folders: ['.claude/commands/'],
    unquoted: {colon: 'skips', brackets: 'skips'},
    depth: 0,
    fields: {outcome: observed('dropped'), keys: promptKeys(quietFallback)},
    noFrontmatter: quietFallback
  },
  agent: {
    basis: 'observed',
    folders: ['.github/agents/', '.claude/agents/'],
    unquoted: {colon: 'skips', brackets: 'skips'},
    fields: {
      outcome: observed('dropped'),
      keys: {
        description: {...requiredText, also: [{outcome: observed('emptied'), notBlank: true}]},
        ...keysOf(['tools', 'model'], textOrList),
        skills: textList,
        ...keysOf(['disable-model-invocation', 'user-invocable'], {is: 'boolean'}),
        ...keysOf(['hooks', 'mcp-servers'], {is: 'map'})
      }
    },
    otherKeys: words('name target infer metadata argument-hint agents agent handoffs model-policy reasoning-effort'),
    ...needsFrontmatter,
    notUtf8: observed('dropped'),
    hiddenBy: {model: 'disable-model-invocation', user: 'user-invocable'},
    twin: unconfirmed('dropped'),
    serversAt: 'mcp-servers',
    grants: agentGrants
  },
  instructions: {
    basis: 'observed',
    names: [ownName, 'AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'GEMINI.md'],
    dropsCopies: true,
    repeatsImports: true,
    imports: {
      basis: 'observed',
      in: ['copilot-instructions.md', 'AGENTS.md', 'CLAUDE.md'],
      pattern: /(?<=^|[\s(])@([^\s`]+)/gm,
      trims: /[.,:;!?)]+$/,
      hops: 10
    },
    load(loader) {
      const {chain, below, folder} = loader
      const [own = ownName, ...otherNames] = loader.facts.names
      const rules = [...loader.rules, claudeRules]
      for (const names of [[own], otherNames.filter((name) => !name.includes('/'))])
        for (const path of loader.in(chain, names)) loader.add(path, 'start')
      for (const facts of rules) for (const base of unique(['', folder])) loader.addRules(base, facts)
      for (const base of below) {
        for (const path of loader.in(base, loader.facts.names)) loader.add(path, 'touch')
        for (const facts of rules) loader.addRules(base, facts)
      }
    }
  },
  rules: [copilotRules],
  configs: [
    {
      path: '.github/hooks/*.json',
      broken: observed('voided'),
      bom: observed('voided'),
      shape: {outcome: observed('voided'), is: 'map', keys: {version: {values: [1]}}},
      hooksAt: 'hooks'
    },
    ...['settings', 'settings.local'].map(
      (name): ConfigFacts => ({
        path: `.github/copilot/${name}.json`,
        ...lenientJson,
        hooksAt: 'hooks',
        isPersonal: name.endsWith('.local'),
        grants: settingsGrants
      })
    ),
    ...['.github/mcp.json', '.mcp.json'].map((path) => ({
      path,
      broken: observed('voided'),
      bom: observed('voided'),
      serversAt: 'mcpServers',
      allowsBareServers: true
    })),
    {path: '.github/lsp.json', ...languageServers},
    {path: '.github/workflows/copilot-setup-steps.yml', broken: documented('voided'), grants: setupGrants},
    {path: '.github/plugin/plugin.json', ...manifest},
    {path: '.plugin/plugin.json', ...manifest},
    {
      path: '.github/plugin/marketplace.json',
      noun: 'marketplace',
      grants: marketplaceGrants,
      broken: documented('refused'),
      manifest: {...marketplaceFormat, allowsBarePaths: true}
    },
    ...agentPluginConfigs,
    {
      path: 'plugin.json',
      ...manifest,
      recognises: ({path}, {tree}) => ['skills', 'agents'].some((name) => tree.typeOf(parentOf(path) + name))
    }
  ],
  switches: [
    {at: 'disableAllHooks', type: 'hook', offWhen: true},
    {at: 'disabledMcpServers', type: 'server', offWhen: 'listed'}
  ],
  hooks: copilotHooks,
  servers: {
    basis: 'observed',
    offWhen: {disabled: true},
    grants: serverGrants,
    server: {
      outcome: observed('dropped'),
      is: 'map',
      needsOneOf: ['command', 'url'],
      keys: {
        type: {values: ['local', 'stdio', 'http', 'streamable-http', 'sse']},
        command: {is: 'text'},
        args: textList,
        env: textMap,
        headers: textMap
      },
      by: ['type', keysOf(['http', 'streamable-http', 'sse'], {keys: {url: {required: true}}})]
    },
    variables: ['${V}', '$V']
  },
  plugin: {
    basis: 'documented',
    marks: ['.github/plugin/plugin.json', '.plugin/plugin.json', 'plugin.json'],
    installs: ['.claude-plugin/plugin.json'],
    parts: ['skill', 'agent', 'command'],
    files: [
      {...hooksPart, path: 'hooks.json'},
      hooksPart,
      serversPart,
      {path: 'lsp.json', key: 'lspServers', ...languageServers}
    ]
  },
  models: {aliases: [], family: /\(copilot\)$|^Claude \w+ \d/},
  permissions: copilotPermissions,
  home: {
    folder: '.copilot/',
    movedBy: {variable: 'COPILOT_HOME'},
    inside: {
      ...readAsIn('.github/', 'copilot-instructions.md instructions skills agents hooks extensions'),
      'settings.json': '.github/copilot/settings.json',
      'permissions-config.json': '.github/copilot/settings.local.json',
      'mcp-config.json': '.github/mcp.json'
    },
    byProject: {place: '.github/copilot/settings.local.json', key: 'locations'},
    grants: {'.github/copilot/settings.json': userGrants, '.github/copilot/settings.local.json': savedApprovals},
    beside: {'.agents/skills': '.agents/skills'},
    afterMove: 'are not read',
    wins: ['agent']
  },
  code: [
    {
      glob: '.github/extensions/*/extension.{js,mjs,cjs,ts}',
      words: 'as an extension',
      guardsWith: /onPreToolUse|onPermissionRequest/
    }
  ],
  strays: [
    {
      globs: [
        ...['', '.github/', '.github/instructions/', '.copilot/'].map((folder) => `${folder}*{c,C}opilot*.md`),
        '.github/instruction{,s}.md'
      ],
      meant: (path) =>
        isSlip(nameOf(path), nameOf(ownName)) || /^\.github\/instructions?\.md$/.test(path) ? ownName : undefined
    },
    {
      globs: ['.github/**/*.instruction{,s}.md', '.copilot/**/*.instructions.md', '*.instructions.md'],
      meant: (path) => `${copilotRules.folder}${nameOf(path).replace(/\.instructions?\.md$/, '')}.instructions.md`
    }
  ],
  writeHooks
}
