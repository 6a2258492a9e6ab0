// What is known of a host, as data. Paths are from the folder that holds the host's own folder, usually the root.

import type {Document, Field, HostIdentity, Project} from '@skillfence/core'
import type {Loader} from './loader.js'
import type {Objection} from './objection.js'
import type {Basis, Outcome} from './outcome.js'
import type {RuleFacts} from './rule-facts.js'
import type {Shape} from './shape.js'

export interface Host extends HostIdentity {
  /** The version that its observed facts were seen on. A host without one is known from its docs alone. */
  observedOn?: string
  /** The folders and files that are its own, whoever else reads them. */
  owns: string[]
  /** Whether an agent, a command or a hooks file that lies in no host's place is taken to be in its format. */
  readsLooseParts?: boolean
  /** Where each part of these facts comes from, as far as it is not observed. */
  sources: Partial<Record<Part, string>>
  /** What the released kinds of the shipped configs claim outright. All else that a host reads is taken when no kind claims it. */
  claims?: Partial<Record<'agent' | 'command' | 'instructions' | 'manifest', string[]>>
  /** The released tier of `recommended` that asks for the required fields of its agents. */
  agentTier?: {tier: string; paths: string[]}
  skill?: ListedFacts
  agent?: ListedFacts
  command?: ListedFacts
  instructions?: InstructionFacts
  rules?: RuleFacts[]
  configs?: ConfigFacts[]
  hooks?: HookFacts
  servers?: ServerFacts
  plugin?: PluginFacts
  /** Folders that it fills in for a variable, by the name of the root that each stands for. */
  variables?: Record<string, 'skill' | 'plugin' | 'project'>
  tools?: string[]
  builtInAgents?: string[]
  /** What it does to the body of a skill or command before the model sees it, even in code. */
  expands?: {basis: Basis; command: RegExp; argument: RegExp; grantedBy: string}
  permissions?: PermissionFacts
  writeHooks?: Record<string, WriteHook>
}

export const parts = [
  'skill',
  'agent',
  'command',
  'instructions',
  'rules',
  'configs',
  'hooks',
  'servers',
  'permissions',
  'plugin'
] as const
export type Part = (typeof parts)[number]

export type ListedType = 'skill' | 'agent' | 'command'

/** Skills, agents or commands: the Markdown files that a host lists to its model. */
export interface ListedFacts {
  basis: Basis
  folders: string[]
  /** How many folders down it looks. */
  depth?: number
  looksInsideSkills?: boolean
  looksInDotFolders?: boolean
  fields: Shape
  /** What takes the place of `fields` in a plugin. */
  pluginFields?: Shape
  /** Keys that it reads, beyond those in `fields`. */
  otherKeys?: string[]
  /** Keys that people write when they mean another. */
  confusions?: Record<string, string>
  noFrontmatter?: Outcome
  /** Frontmatter that does not start the file, or never ends. */
  strayFrontmatter?: Outcome
  bom?: Outcome
  notUtf8?: Outcome
  linkedFile?: Outcome
  /** Whether `---` ends the frontmatter wherever it stands. */
  endsAtDashes?: boolean
  descriptionLimit?: {most: number; inUtf16?: boolean; alongWith?: string; outcome: Outcome}
  /** Whether its path stands in for a missing name, and is held to the same rules. */
  namedByPath?: boolean
  /** What it does with one of two that have the same name. */
  twin?: Outcome
  /** The flags that keep it from the model, and from the user. */
  hiddenBy?: {model: string; user?: string; untilTouched?: string}
  /** The key that names skills whose text it loads up front. */
  preloads?: string
  /** Whether it takes `hooks` in the frontmatter. */
  hasHooks?: boolean
  listing?: ListingFacts
}

export interface ListingFacts {
  basis: Basis
  /** The characters of markup around each entry. */
  markup: number
  /** Past this many characters, further entries keep only their names. */
  budget?: number
  /** Whether the names of all entries count against the budget first. */
  countsAllNames?: boolean
  omitsDescriptions?: boolean
  note?: string
}

export interface ImportFacts {
  basis: Basis
  /** The names of the files in which imports work. */
  in: string[]
  /** Group 1 is the path. Code is masked out first. */
  pattern: RegExp
  /** Punctuation that it takes off the end of a path. */
  trims?: RegExp
  hops: number
}

export interface InstructionFacts {
  basis: Basis
  names: string[]
  imports?: ImportFacts
  stripsComments?: boolean
  /** Whether what a scoped rule imports arrives whether or not the rule's globs are met. */
  loadsImportsOfRulesAtOnce?: boolean
  /** A limit on the files from the root down to the working folder, and the setting that changes it. */
  chain?: {bytes: number; file: string; key: string}
  load(loader: Loader): void
}

/** The paths and commands in a manifest that must lead somewhere. */
export interface ManifestFormat {
  required?: string[] | undefined
  /** A key with which nothing is required. */
  unless?: string | undefined
  pathKeys?: string[] | undefined
  /** Keys whose paths run from the manifest's own folder. */
  besideKeys?: string[] | undefined
  bareNamesUnder?: string | undefined
  commandKeys?: string[] | undefined
  allowsBarePaths?: boolean | undefined
  /** Whether `"skills": "./skills/"` may stand in a plugin that has none, since it only says what the default is. */
  defaultsMayBeAbsent?: boolean | undefined
}

export interface ConfigFacts {
  /** It may end in `*` and an extension, or in `**` and one. */
  path: string
  /** Where its facts come from, if not from the host's page on its configs. */
  source?: string
  /** What messages call it. */
  noun?: string
  /** JSON is strict unless it says here what else it takes. */
  allows?: ('comments' | 'trailing commas')[]
  /** What it does with a file that it cannot parse. */
  broken: Outcome
  bom?: Outcome
  shape?: Shape
  /** The key that holds hooks, or servers. */
  hooksAt?: string
  serversAt?: string
  /** Whether the servers may stand at the top, with no key. */
  allowsBareServers?: boolean
  permissionsAt?: string
  manifest?: ManifestFormat
  /** Tells it from other files of so common a name. */
  recognises?(file: Document, project: Project): boolean
  /** Where its content belongs, if the host never reads this path. */
  belongsIn?: string
}

export interface EventFacts {
  /** What a matcher is tested against: tool names, one of some values, nothing, or else anything. */
  matches?: 'tools' | 'nothing' | string[]
  /** The handler types that work here, if not all do. */
  types?: string[]
}

export interface HookFacts {
  basis: Basis
  events: Record<string, EventFacts>
  /** Keys that may stand among the events. */
  besideEvents?: string[]
  /** What it does with an event, a group or a matcher of the wrong type. */
  malformed: {event: Outcome; group: Outcome; matcher: Outcome}
  /** Whether handlers stand in groups with a matcher, directly under the event, or either way. */
  layout: 'grouped' | 'flat' | 'either'
  handler: Shape
  commandKeys: string[]
  /** A matcher that fits this is a list of exact names. Any other is a regular expression. */
  exactMatcher?: RegExp
  /** Whether a matcher on an event with fixed values is compared as plain text. */
  comparesValuesExactly?: boolean
  timeout: {keys: string[]; unit: 'seconds' | 'milliseconds'}
  /** The variable by which a plugin must call its scripts, since hooks run from the project. */
  pluginVariable?: string
  /** Mistakes that it passes over in silence. */
  objections?(handler: Field, place: {event: EventFacts; inSkill: boolean}): Objection[]
}

export interface ServerFacts {
  basis: Basis
  server: Shape
  /** The forms of variable that it expands, the first being the one to advise. */
  variables: VariableForm[]
  /** What to do instead, for a host that expands none. */
  variableAdvice?: string
  timeoutInMilliseconds?: string
  reservedNames?: string[]
}

export type VariableForm = '${V}' | '$V' | '${env:V}' | '${input:V}' | '${workspaceFolder}' | '{env:V}'

export interface PermissionFacts {
  basis: Basis
  /** Judges what stands at a config's `permissionsAt`. */
  objections(permissions: Field): Objection[]
}

export interface PluginFacts {
  basis: Basis
  /** The paths, from a plugin's root, that make it this host's. */
  marks: string[]
  /** The marks of other hosts' plugins that it can install too. */
  installs?: string[]
  parts: ListedType[]
  /** The files that it reads in a plugin. The manifest's `key` may name others in place of `path`. */
  files?: (ConfigFacts & {key?: string})[]
}

export type WriteHook = {path: string; reminder?: string} & (
  | {header?: Record<string, unknown>; event: string; entry(command: string): object}
  | {source(isGlobal: boolean): string}
)
