// The shipped configs share their kinds, so that any of them combine without a clash.

import type {NamespaceSource} from '@skillfence/core'
import {allHosts} from '@skillfence/hosts'
import {notSamples, notTests} from './globs.js'

const tasks = '.agents/tasks/**'
const skill = {kinds: {skill: {match: ['**/SKILL.md', ...notSamples, `!${tasks}`], optional: true}}}

const bundled = {
  extends: ['skillfence:kinds/skill'],
  kinds: {
    action: {match: ['<skill>/actions/**/*.md', '!**/{SKILL,README}.md', ...notSamples, `!${tasks}`], optional: true},
    reference: {match: ['<skill>/references/**', '!**/SKILL.md', ...notSamples, `!${tasks}`], optional: true},
    support: {match: ['**', ...notTests], inside: 'skill', fallback: true, optional: true}
  }
}

const agent = {
  match: [
    ...['**/agents/*.md', '<plugin>/agents/**/*.md', '**/.claude/agents/**/*.md', '**/*.agent.md'],
    ...['!**/{docs,doc,examples}/**', '!**/{copilot-instructions,*.instructions}.md', '!**/commands/**/agents/*'],
    ...['!**/{README,readme,SKILL,AGENTS,CLAUDE,CLAUDE.local,GEMINI}.md', `!**/${tasks}`, ...notSamples]
  ],
  outside: 'skill',
  optional: true
}

const command = {
  match: [
    'commands/**/*.md',
    '<plugin>/commands/**/*.md',
    '**/{.claude,.cursor,.opencode}/commands/**/*.md',
    '**/{.github,.apm}/prompts/*.prompt.md',
    '!**/{README,readme}.md',
    ...notSamples
  ],
  outside: 'skill',
  optional: true,
  fallback: true
}

const instructions = {
  match: [
    ...['**/AGENTS.md', '**/CLAUDE.md', '**/CLAUDE.local.md', '**/GEMINI.md', '**/.github/copilot-instructions.md'],
    ...[
      '**/.github/instructions/**/*.instructions.md',
      '!**/{actions,references,examples}/**',
      `!**/${tasks}`,
      ...notSamples
    ]
  ],
  optional: true
}

const memory = {
  match: ['**/memory/*.md', '!**/{README,readme}.md', '!**/commands/**', ...notSamples],
  outside: 'skill',
  optional: true,
  fallback: true
}

/** A file of a kind goes by its name and by its path, with and without its plugin's name. */
function namesOf(kind: string, fields: {field?: string}[] = [{field: 'name'}, {}]): NamespaceSource[] {
  return fields.flatMap((field) => [
    {kind, ...field},
    {kind, ...field, prefix: '{plugin}:'}
  ])
}

const names = {
  extends: ['skillfence:kinds/skill', 'skillfence:kinds/agent', 'skillfence:kinds/command'],
  roots: {
    host: ['.claude-plugin', 'plugins/*/', '**/{.agents,.apm,.claude,.codex,.cursor,.gemini,.github,.opencode}/']
  },
  namespaces: {
    skills: {from: [...namesOf('skill'), ...namesOf('command', [{}])]},
    agents: {names: allHosts.flatMap(({builtInAgents = []}) => builtInAgents), from: namesOf('agent')}
  }
}

export const sharedKinds = {
  'kinds/agent': {kinds: {agent}},
  'kinds/bundled': bundled,
  'kinds/command': {kinds: {command}},
  'kinds/instructions': {kinds: {instructions}},
  'kinds/memory': {kinds: {memory}},
  'kinds/names': names,
  'kinds/skill': skill
}
