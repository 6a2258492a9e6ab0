import type {Host} from '../facts.js'
import {documented} from '../outcome.js'
import type {Attachment} from '../rule-facts.js'
import {hasValue} from '../scoped.js'
import {keysOf} from '../shape.js'
import {claudeRules} from './claude.js'
import {copilotHook, copilotRules} from './copilot.js'

const docs = 'https://code.visualstudio.com/docs/'

const names = ['.github/copilot-instructions.md', 'AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md']

export const vscode: Host = {
  id: 'vscode',
  name: 'VS Code',
  owns: ['.vscode/', '.github/prompts/'],
  sources: {
    skill: `${docs}agent-customization/agent-skills`,
    agent: `${docs}agents/reference/custom-agent-file-reference`,
    command: `${docs}agent-customization/prompt-files`,
    instructions: `${docs}agent-customization/custom-instructions`,
    configs: `${docs}agents/reference/mcp-configuration`,
    servers: `${docs}agents/reference/mcp-configuration`
  },
  claims: {command: ['**/.github/prompts/*.prompt.md']},
  skill: {
    basis: 'documented',
    folders: ['.github/skills/', '.agents/skills/', '.claude/skills/'],
    fields: {},
    hiddenBy: {model: 'disable-model-invocation'}
  },
  agent: {basis: 'documented', folders: ['.github/agents/', '.claude/agents/'], fields: {}},
  command: {
    basis: 'documented',
    folders: ['.github/prompts/'],
    fields: {
      outcome: documented('ignored'),
      keys: keysOf(['name', 'description', 'argument-hint', 'agent'], {is: ['text', 'empty']})
    },
    otherKeys: ['model', 'tools', 'mode']
  },
  instructions: {
    basis: 'documented',
    names,
    load(loader) {
      for (const path of loader.in(loader.folder, names)) loader.add(path, 'start')
      const byHand: Attachment = {
        when: 'never',
        why: 'it has no applyTo, so it is attached only by hand or through its description'
      }
      loader.addRules(loader.folder, {
        ...copilotRules,
        attach: (field) => (hasValue(field('applyTo')) ? copilotRules.attach(field) : byHand)
      })
      loader.addRules(loader.folder, claudeRules)
      for (const path of loader.below.flatMap((folder) => loader.in(folder, ['AGENTS.md'])))
        loader.never(path, 'a nested AGENTS.md needs a setting')
    }
  },
  configs: [
    {
      path: '.vscode/mcp.json',
      allows: ['comments', 'trailing commas'],
      broken: documented('voided'),
      serversAt: 'servers'
    }
  ],
  servers: {
    basis: 'documented',
    server: {
      outcome: documented('dropped'),
      is: 'map',
      needsOneOf: ['command', 'url'],
      keys: {type: {values: ['stdio', 'http', 'sse']}, command: {is: 'text'}, args: {is: 'list'}, env: {is: 'map'}}
    },
    variables: ['${env:V}', '${input:V}', '${workspaceFolder}']
  },
  writeHooks: {vscode: copilotHook}
}
