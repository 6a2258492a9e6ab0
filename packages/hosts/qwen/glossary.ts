// From the pages that host.ts lists under `sources`.

import {glossary as claude} from '../claude/glossary.js'
import {glossary as gemini} from '../gemini/glossary.js'
import {type Glossary, sharedGlossary, type Terms, termsOf} from '../src/glossary.js'
import {toolAliases} from './hooks.js'

const offers = Object.keys(toolAliases)
const approvalMode = {
  does: 'Decides the calls that no rule fits.',
  offers: ['plan', 'default', 'auto-edit', 'auto', 'yolo']
}

const prompt: Terms = {
  ...termsOf(sharedGlossary.skill, 'argument-hint disable-model-invocation'),
  ...termsOf(claude.skill, 'when_to_use')
}

export const glossary: Glossary = {
  skill: {
    ...prompt,
    ...termsOf(claude.skill, 'user-invocable paths'),
    allowedTools: {does: 'Permission rules for calls that run unasked once this has been used.', example: [], offers},
    priority: {does: 'A higher number puts it earlier in the list that /skills shows.', example: 10}
  },
  command: prompt,
  agent: {
    ...termsOf(sharedGlossary.agent, 'tools'),
    ...termsOf(claude.agent, 'disallowedTools maxTurns color'),
    model: {does: 'The model that it runs on.', offers: ['inherit', 'fast']},
    approvalMode,
    permissionMode: "Claude Code's key for approvalMode, which wins where both are set.",
    mcpServers: {does: 'MCP servers for it alone, by name.', example: {}},
    executor: 'Another program that does its work, in place of the model.'
  },
  rule: claude.rule,
  configs: {
    '.qwen/settings.json': {
      ...termsOf(claude.configs?.['.claude/settings.json'], 'permissions env disableAllHooks'),
      ...termsOf(
        gemini.configs?.['.gemini/settings.json'],
        `general ui model model.name context context.includeDirectories context.fileFiltering tools tools.core
        tools.sandbox tools.discoveryCommand tools.callCommand mcp mcp.allowed mcp.excluded security`
      ),
      'permissions.allow': {does: 'Calls that run unasked, unless a rule under deny or ask fits too.', offers},
      'permissions.ask': {does: 'Calls that need approval, unless a rule under deny fits too.', offers},
      'permissions.deny': {does: 'Calls that are refused, whatever else allows them.', offers},
      'permissions.autoMode': 'What its classifier is told to approve or to block, in the mode auto.',
      'tools.approvalMode': approvalMode,
      'context.fileName': 'The names of the instruction files, in place of QWEN.md and AGENTS.md.',
      'skills.disabled': {does: 'The names of skills that are not loaded.', example: []},
      modelProviders: 'The models that can be chosen, and where each is served.'
    },
    '.qwen/commands/**.toml': gemini.configs?.['.gemini/commands/**.toml'] ?? {}
  },
  events: {
    ...termsOf(
      claude.events,
      'PostToolUse PostToolBatch PermissionDenied UserPromptExpansion StopFailure MessageDisplay InstructionsLoaded'
    ),
    SessionDelete: 'Fires after the user has deleted a session.',
    TodoCreated: 'Fires when an item is added to the list of things to do.',
    TodoCompleted: 'Fires when an item in the list of things to do is marked as done.'
  },
  handler: {
    ...gemini.handler,
    ...termsOf(claude.handler, 'async headers allowedEnvVars statusMessage'),
    timeout: {does: 'How long the hook may take, in seconds. From 1,000 up it is in milliseconds.', example: 60},
    env: {does: 'Environment variables for the command.', example: {}, ofTypes: ['command']},
    shell: {does: 'The shell that runs the command.', offers: ['bash', 'powershell'], ofTypes: ['command']},
    model: {does: 'The model that is asked.', ofTypes: ['prompt']}
  },
  server: gemini.server
}
