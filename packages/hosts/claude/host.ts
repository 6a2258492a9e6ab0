import {words} from '@skillfence/core'
import type {Host, ListedFacts} from '../src/facts.js'
import {documented, type Outcome, observed} from '../src/outcome.js'
import {byGlobsOrAlways, type RuleFacts} from '../src/rule-facts.js'
import {keysOf, type Shape} from '../src/shape.js'
import {needsFrontmatter, readAsIn} from '../src/usual-facts.js'
import {agentGrants, executes, promptGrants} from './grants.js'
import {claudeHooks, claudeTools} from './hooks.js'
import {permissionModes} from './permission-objections.js'
import {claudePermissions} from './permissions.js'
import {claudeManifests, claudePlugin} from './plugin.js'
import {claudeServers, claudeSettings} from './settings.js'
import {writeHooks} from './write-hook.js'

const docs = 'https://code.claude.com/docs/en/'

const effort: Shape = {values: ['low', 'medium', 'high', 'xhigh', 'max']}
const flag: Shape = {is: ['flag', 'empty']}
const names: Shape = {is: ['text', 'list', 'empty']}

function promptFields(description: Outcome): Shape {
  return {
    outcome: documented('ignored'),
    keys: {
      description: {
        outcome: description,
        required: true,
        notBlank: true,
        also: [{outcome: observed('fallback'), is: 'scalar'}]
      },
      ...keysOf(['disable-model-invocation', 'user-invocable', 'background'], flag),
      ...keysOf(['allowed-tools', 'disallowed-tools', 'paths'], names),
      // It names what the text uses as `$name`. A hint, such as "the folder to sort", does not.
      arguments: {
        ...names,
        suits: ({value}, {text}) =>
          (`${JSON.stringify(value)}`.match(/[\w-]+/g) ?? []).every((name) => text.includes(`$${name}`))
      },
      effort,
      context: {values: ['fork']},
      shell: {values: ['bash', 'powershell']},
      hooks: {is: ['map', 'empty']}
    }
  }
}

const prompt = {
  basis: 'observed',
  executes,
  grants: promptGrants,
  otherKeys: words(`name when_to_use argument-hint agent model license compatibility metadata display-name displayName
    default-enabled defaultEnabled fallback version`),
  strayFrontmatter: observed('garbled'),
  endsAtDashes: true,
  descriptionLimit: {most: 1536, alongWith: 'when_to_use', outcome: observed('cut')},
  hasHooks: true,
  // Of about 30,000 characters, its own skills take some 5,000.
  listing: {
    basis: 'observed',
    markup: 3,
    budget: 25_000,
    countsAllNames: true,
    note: "the budget is its largest model's, and its smallest gets far fewer descriptions"
  }
} satisfies Partial<ListedFacts>

const agentKeys: Record<string, Shape> = {
  ...keysOf(['tools', 'disallowedTools', 'skills'], names),
  ...keysOf(['background', 'omitClaudeMd'], flag),
  effort,
  permissionMode: permissionModes,
  memory: {values: ['user', 'project', 'local']},
  isolation: {values: ['worktree']},
  maxTurns: {is: 'number'},
  hooks: {is: ['map', 'empty']}
}

export const claudeRules: RuleFacts = {
  basis: 'observed',
  folder: '.claude/rules/',
  endings: ['.md'],
  wrongEndings: ['.mdc'],
  globKey: 'paths',
  fields: {outcome: documented('ignored'), keys: {paths: names}},
  brokenYaml: 'loads this rule always',
  attach: (field) => byGlobsOrAlways(field('paths'))
}

export const claude: Host = {
  id: 'claude',
  name: 'Claude Code',
  observedOn: '2.1.358',
  owns: ['.claude/', '.claude-plugin/', 'CLAUDE.md', 'CLAUDE.local.md', '.mcp.json'],
  strays: [{globs: ['{c,C}laude.md'], meant: (_, {listing}) => (listing.has('CLAUDE.md') ? undefined : 'CLAUDE.md')}],
  readsLooseParts: true,
  sources: {
    skill: `${docs}skills`,
    command: `${docs}skills`,
    agent: `${docs}sub-agents`,
    instructions: `${docs}memory`,
    rules: `${docs}memory`,
    configs: `${docs}settings`,
    hooks: `${docs}hooks`,
    servers: `${docs}mcp`,
    permissions: `${docs}permissions`,
    plugin: `${docs}plugins-reference`
  },
  skill: {
    ...prompt,
    folders: ['.claude/skills/'],
    unquoted: {colon: 'reads', brackets: 'reads'},
    depth: 1,
    fields: promptFields(observed('fallback')),
    noFrontmatter: observed('fallback'),
    hiddenBy: {model: 'disable-model-invocation', user: 'user-invocable', untilTouched: 'paths'}
  },
  command: {
    ...prompt,
    folders: ['.claude/commands/'],
    unquoted: {colon: 'reads', brackets: 'reads'},
    joinsFolders: ':',
    fields: promptFields({...observed('fallback'), isQuiet: true}),
    noFrontmatter: {...observed('fallback'), isQuiet: true},
    hiddenBy: {model: 'disable-model-invocation', user: 'user-invocable'}
  },
  agent: {
    basis: 'observed',
    folders: ['.claude/agents/'],
    unquoted: {colon: 'reads', brackets: 'reads'},
    fields: {
      outcome: documented('ignored'),
      keys: {
        ...agentKeys,
        hooks: {outcome: observed('dropped'), is: ['map', 'empty']},
        name: {
          outcome: observed('dropped'),
          required: true,
          notBlank: true,
          form: [/^[^-:][^:]*$/, 'use no colon, and no hyphen at the start']
        },
        description: {outcome: observed('dropped'), required: true, notBlank: true, is: 'text'}
      }
    },
    pluginFields: {
      outcome: documented('ignored'),
      keys: {
        ...agentKeys,
        ...keysOf(['hooks', 'mcpServers', 'permissionMode'], {never: "a plugin's agents cannot set it, so remove it"})
      }
    },
    otherKeys: ['model', 'color', 'initialPrompt', 'mcpServers', 'autoCompactWindow', 'experimental'],
    confusions: {'allowed-tools': 'tools'},
    ...needsFrontmatter,
    endsAtDashes: true,
    twin: documented('dropped'),
    preloads: 'skills',
    serversAt: 'mcpServers',
    grants: agentGrants,
    hasHooks: true
  },
  instructions: {
    basis: 'observed',
    names: ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', '.claude/AGENTS.md'],
    imports: {
      basis: 'observed',
      in: ['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', '.claude/rules/'],
      pattern: /(?<=^|\s)[*_]*@((?:\\ |[^\s*`])+)/gm,
      trims: /(?<=\.md)[.,:;!?_]+$/,
      hops: 4
    },
    stripsComments: true,
    loadsImportsOfRulesAtOnce: true,
    load(loader) {
      const fallbackNames = loader.facts.names.filter((name) => name.endsWith('AGENTS.md'))
      const memoryNames = loader.facts.names.filter((name) => !fallbackNames.includes(name))
      const localNames = memoryNames.filter((name) => name.includes('.local.'))
      const teamNames = memoryNames.filter((name) => !localNames.includes(name))
      const [own] = loader.in(loader.chain, memoryNames)
      const bars = (path: string): string | undefined =>
        path.startsWith(loader.folder) ? undefined : 'it lies outside the folder where the host was started'
      for (const folder of [...loader.chain, ...loader.below]) {
        const when = loader.chain.includes(folder) ? 'start' : 'touch'
        const hider = own ?? loader.in(folder, memoryNames)[0]
        for (const path of loader.in(folder, teamNames)) loader.add(path, when, {bars})
        for (const facts of loader.rules) loader.addRules(folder, facts, {bars})
        for (const path of loader.in(folder, localNames)) loader.add(path, when, {bars})
        for (const path of loader.in(folder, fallbackNames)) {
          if (hider) loader.never(path, `${hider} hides it`, 'hidden')
          else loader.add(path, when, {bars})
        }
      }
    }
  },
  rules: [claudeRules],
  configs: [...claudeSettings, ...claudeManifests],
  onlyWhereStarted: ['.claude/settings.json'],
  switches: [
    {at: 'disableAllHooks', type: 'hook', offWhen: true, along: ['statusLine', 'statusLine.command']},
    {at: 'disabledMcpjsonServers', type: 'server', offWhen: 'listed'}
  ],
  hooks: claudeHooks,
  servers: claudeServers,
  permissions: claudePermissions,
  plugin: claudePlugin,
  models: {
    aliases: words('sonnet opus haiku fable inherit default best opusplan'),
    family: /^(?:[\w.]*anthropic\.|arn:|claude-)/,
    minds: 'all'
  },
  home: {
    folder: '.claude/',
    movedBy: {variable: 'CLAUDE_CONFIG_DIR'},
    inside: {'CLAUDE.md': 'CLAUDE.md', ...readAsIn('.claude/', 'rules skills commands agents settings.json')},
    beside: {'.claude.json': '.mcp.json'},
    afterMove: 'move inside',
    // This is where `claude mcp add` writes unless it is given a scope.
    byProject: {place: '.mcp.json', key: 'projects'},
    memory: {
      path: (root) => `projects/${root.replace(/[^A-Za-z\d]/g, '-')}/memory/MEMORY.md`,
      mostLines: 200,
      mostBytes: 25_000
    },
    wins: ['skill']
  },
  pages: ['**/.claude/output-styles/*.md', '<plugin>/output-styles/*.md', '**/.claude/loop.md', 'REVIEW.md'],
  code: [
    {glob: '.claude/workflows/**/*.{js,mjs,ts}', words: 'as a workflow'},
    {glob: 'workflows/**/*.{js,mjs,ts}', inPlugin: true, words: 'as a workflow'},
    {glob: 'bin/*', inPlugin: true, words: 'by its name, since it is put on the PATH'}
  ],
  variables: {CLAUDE_SKILL_DIR: 'skill', CLAUDE_PLUGIN_ROOT: 'plugin', CLAUDE_PROJECT_DIR: 'project', baseDir: 'skill'},
  tools: claudeTools,
  builtInAgents: words('general-purpose Explore Plan statusline-setup claude-code-guide claude Bash fork'),
  expands: {
    basis: 'observed',
    command: executes,
    // It leaves `$100`, `$1.50` and `\$1` alone.
    argument: /\$\d(?<!\\..)(?!\w|[.,]\d)/,
    grantedBy: 'allowed-tools'
  },
  writeHooks
}
