// From the pages that host.ts lists under `sources`.

import {type Glossary, sharedGlossary, termsOf} from '../src/glossary.js'

const more = (what: string): string => `More files or folders of ${what}, from .pi/.`

export const glossary: Glossary = {
  skill: termsOf(sharedGlossary.skill, 'name disable-model-invocation'),
  command: termsOf(sharedGlossary.command, 'description argument-hint'),
  configs: {
    '.pi/settings.json': {
      defaultProvider: 'The provider of the model that a session starts with.',
      defaultModel: 'The model that a session starts with.',
      defaultThinkingLevel: {
        does: 'How hard the model thinks when a session starts.',
        offers: ['off', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max']
      },
      enabledModels: {does: 'Patterns for the models that the user can switch between.', example: []},
      defaultTools: {
        does: 'The tools that the model has. Plain names take the place of the usual four, and +name or -name changes them.',
        offers: ['read', 'bash', 'edit', 'write']
      },
      packages: 'Packages to install and run, from npm, git or a folder.',
      extensions: more('extensions, which are code that it runs'),
      skills: more('skills'),
      prompts: more('commands'),
      themes: more('themes'),
      enableSkillCommands: {does: 'With false, skills are left out of the menu.', example: true},
      shellPath: 'The shell that runs its commands.',
      shellCommandPrefix: 'A line that runs before every shell command.',
      npmCommand: 'The program that installs packages, and its arguments, one an item.',
      externalEditor: 'The command that opens a prompt in an editor.',
      sessionDir: 'The folder that sessions are saved in.',
      compaction: {does: 'When the conversation is compacted.', example: {enabled: true}},
      retry: {does: 'How a request that failed is tried again.', example: {enabled: true}},
      theme: 'The colours of its interface.'
    }
  },
  server: {
    env: 'Environment variables for that program. A value that starts with ! is a command that prints it.',
    headers: 'HTTP headers to send with each request. A value that starts with ! is a command that prints it.',
    cwd: sharedGlossary.server.cwd,
    timeout: {does: 'How long each request may take, in seconds.', example: 60},
    enabled: {does: 'With false, the server is not started.', example: true},
    description: 'Tells the model what the server offers, in a sentence.',
    exposure: "How the server's tools reach the model.",
    toolExposure: {does: 'How single tools reach the model, by name.', example: {}}
  }
}
