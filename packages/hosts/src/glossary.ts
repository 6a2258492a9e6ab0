// What a host's keys do and when its events fire, in words for an editor. Types, values and outcomes are not here: the
// editor takes those from the facts that the check uses.

import {words} from '@skillfence/core'

export interface Term {
  /** One or two sentences. */
  does?: string
  /** A value to start from, where the facts give the key no type. Left out, a key that is described starts as text. */
  example?: unknown
  /** Values worth offering, where others are allowed too. */
  offers?: readonly string[]
  /** The types of hook that take it, if not all do. */
  ofTypes?: string[]
}

/** By dotted path. An item of a list adds no step, and a key of any name is `*`. */
export type Terms = Record<string, string | Term>

export interface Glossary {
  skill?: Terms
  agent?: Terms
  command?: Terms
  rule?: Terms
  /** By the path that the host's facts give each file. */
  configs?: Record<string, Terms>
  events?: Terms
  handler?: Terms
  server?: Terms
}

/** Adds the examples that a host publishes, by dotted path. A term's own example comes first. */
export function withExamples(terms: Terms, examples: Record<string, unknown>): Terms {
  const joined = Object.entries(examples).map(([path, example]) => {
    const term = terms[path]
    return [path, {example, ...(typeof term === 'string' ? {does: term} : term)}]
  })
  return {...terms, ...Object.fromEntries(joined)}
}

/** For a host that reads some of another's keys in the same way. */
export function termsOf(terms: Terms | undefined, keys: string): Terms {
  return Object.fromEntries(Object.entries(terms ?? {}).filter(([key]) => words(keys).includes(key)))
}

const ofAnyType: Terms = {
  name: 'The name by which it is listed and called.',
  description: 'Says what it is for. The model chooses by this text, before it has seen the body.',
  model: 'The model that it runs on.'
}

/** What the open formats mean by a key. It stands wherever a host reads the key and its own glossary is silent. */
export const sharedGlossary = {
  skill: {
    ...ofAnyType,
    license: 'The licence that it is shared under.',
    compatibility: 'Says what it needs of its surroundings, such as programs or a network.',
    metadata: {does: 'Keys of your own, for other tools to read.', example: {}},
    'allowed-tools': 'Tools that may be used without asking while it is active.',
    'argument-hint': 'Shown after its name in the menu, to say which arguments it takes.',
    'disable-model-invocation': 'With true, only the user can start it.',
    'user-invocable': 'With false, it is left out of the menu, and only the model can start it.'
  },
  agent: {...ofAnyType, tools: 'The only tools that it may use. Left out, it has the usual ones.'},
  command: {
    ...ofAnyType,
    description: 'Shown beside the command in the menu.',
    'argument-hint': 'Shown after its name in the menu, to say which arguments it takes.',
    agent: 'The agent that runs it.'
  },
  rule: {description: 'Says what the rule is about, so that the model can ask for it.'},
  handler: {
    type: 'What sort of hook this is, which decides its other keys.',
    command: 'The shell line to run. It gets the event as JSON on stdin.',
    url: 'The address that the event is posted to, as JSON.',
    prompt: 'What a model is asked about the event.',
    timeout: 'How long the hook may take before it is stopped.'
  },
  server: {
    type: 'How the server is reached, which decides its other keys.',
    command: 'The program that is started as the server.',
    args: 'The arguments of that program, one an item.',
    env: 'Environment variables for that program.',
    cwd: 'The folder that the program starts in.',
    url: 'The address of a remote server.',
    headers: 'HTTP headers to send with each request.',
    timeout: 'How long to wait for the server.'
  },
  /** By the name that most hosts have for the moment. */
  events: {
    SessionStart: 'Fires when a session starts or is resumed.',
    SessionEnd: 'Fires when a session ends.',
    UserPromptSubmit: 'Fires when the user sends a prompt, before the model sees it.',
    PreToolUse: 'Fires before a tool runs.',
    PermissionRequest: 'Fires when the user is about to be asked to approve a tool call.',
    PostToolUse: 'Fires after a tool has run.',
    PostToolUseFailure: 'Fires after a tool has failed.',
    Stop: 'Fires when the model has finished its turn.',
    SubagentStart: 'Fires when a subagent starts.',
    SubagentStop: 'Fires when a subagent has finished.',
    PreCompact: 'Fires before the conversation is compacted.',
    PostCompact: 'Fires after the conversation has been compacted.',
    Notification: 'Fires when the host notifies the user, as when it waits for an answer.'
  },
  manifest: {
    name: 'The name by which it is installed.',
    version: 'Its version.',
    description: 'Says what it is for, to someone who may install it.',
    author: 'Who made it.',
    homepage: 'The address of its documentation.',
    repository: 'The address of its source.',
    license: 'The licence that it is shared under.',
    keywords: 'Words to find it by.',
    skills: 'Where its skills lie.',
    agents: 'Where its agents lie.',
    commands: 'Where its commands lie.',
    plugins: 'The plugins that this marketplace offers.',
    'plugins.name': 'The name by which this plugin is installed.',
    'plugins.source': 'Where this plugin is fetched from.'
  }
} satisfies Record<string, Terms>
