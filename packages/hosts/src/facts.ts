// What is known of a host, as data. Paths are from the folder that holds the host's own folder, usually the root.

import type {Document, Field, HostIdentity, Project} from '@skillfence/core'
import type {Relocation} from './config-values.js'
import type {CodeFacts, GrantFacts, UnreadFileFacts} from './grant-facts.js'
import type {HookFacts, HookMap} from './hook-facts.js'
import type {InstructionFacts} from './loader.js'
import type {Basis, Outcome} from './outcome.js'
import type {PermissionFacts} from './permission-facts.js'
import type {RuleFacts} from './rule-facts.js'
import type {Shape} from './shape.js'
import type {SwitchFacts} from './switch-facts.js'

export interface Host extends HostIdentity {
  /** The version that its observed facts were seen on. A host without one is known from its docs alone. */
  observedOn?: string
  /** The folders and files that are its own, whoever else reads them. */
  owns: string[]
  /** What shows that a project uses it, where a folder that it owns has other uses too. */
  signs?: string[]
  /** Whether an agent, a command or a hooks file that lies in no host's place is taken to be in its format. */
  readsLooseParts?: boolean
  /** Where each part of these facts comes from, as far as it is not observed. */
  sources: Partial<Record<Part, string>>
  skill?: ListedFacts
  agent?: ListedFacts
  command?: ListedFacts
  instructions?: InstructionFacts
  rules?: RuleFacts[]
  configs?: ConfigFacts[]
  hooks?: HookFacts
  servers?: ServerFacts
  switches?: SwitchFacts[]
  /** The files and folders that it reads only in the folder where it is started, and not above it. */
  onlyWhereStarted?: string[]
  plugin?: PluginFacts
  /** Folders that it fills in for a variable, by the name of the root that each stands for. */
  variables?: Record<string, 'skill' | 'plugin' | 'project'>
  tools?: string[]
  builtInAgents?: string[]
  /** What it does to the body of a skill or command before the model sees it, even in code. */
  expands?: {basis: Basis; command: RegExp; argument: RegExp; grantedBy: string}
  permissions?: PermissionFacts
  models?: ModelFacts
  /** Its syntax for a command that runs as a command in TOML loads. */
  executesInToml?: RegExp
  home?: HomeFacts
  /** Globs of other Markdown that it loads. `<plugin>/` starts one from a plugin's root. */
  pages?: string[]
  code?: CodeFacts[]
  unreadFiles?: UnreadFileFacts[]
  strays?: StrayFacts[]
  /** Other hosts' files and folders that it may or may not read. What lies there is not known to be missing for it. */
  mayRead?: {path: string; why: string}[]
  /** The file in which a project can name more folders for such files. */
  locationSettings?: string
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
  /** The folders that it scans in place of `usual`, where the settings in `base` change them. All run from `base`. */
  foldersFrom?: Relocation
  /** Those of its folders that it finds anywhere in the project. A skill in one is listed once a file beside it is touched. */
  nested?: string[]
  /** The endings of its files, if not `.md`. The host's `markdownPaths` must fit them. */
  endings?: string[]
  /** How many folders down it looks. */
  depth?: number
  /** Those of its folders in which a Markdown file with a description is a skill by itself. */
  takesLooseFilesIn?: string[]
  looksInsideSkills?: boolean
  looksInDotFolders?: boolean
  /** Whether it has a say on shared ones only where it scans their folder and the project uses it. */
  keepsToItself?: boolean
  /** Whether it judges the folder that hosts share even in a project that shows no sign of it. */
  ownsShared?: boolean
  /** The names of files that it passes over on purpose. */
  skips?: RegExp
  /** What it wants of each item, if the frontmatter may be a list. */
  listItem?: Shape
  /** The key that holds servers of its own. */
  serversAt?: string
  grants?: GrantFacts[]
  /** Its syntax for a command that runs as the file loads. The first group that is set is the command. */
  executes?: RegExp
  fields: Shape
  /** What takes the place of `fields` in a plugin. */
  pluginFields?: Shape
  /** Keys that it reads, beyond those in `fields`. */
  otherKeys?: string[]
  /** Keys that people write when they mean another. */
  confusions?: Record<string, string>
  noFrontmatter?: Outcome
  /** What it was recorded to do with a value that lacks its quotes: `Sort mail: inbox first`, or `[street] [town]`. */
  unquoted?: Partial<Record<'colon' | 'brackets', 'reads' | 'skips'>>
  /** Frontmatter that does not start the file, or never ends. */
  strayFrontmatter?: Outcome
  /** A `---` line with spaces after it. */
  spacedFence?: Outcome
  /** What it wants of the text under the frontmatter. */
  body?: {least: number; outcome: Outcome}
  bom?: Outcome
  notUtf8?: Outcome
  linkedFile?: Outcome
  /** Whether `---` ends the frontmatter wherever it stands. */
  endsAtDashes?: boolean
  descriptionLimit?: {most: number; inUtf16?: boolean; alongWith?: string; outcome: Outcome}
  /** A limit on the characters of the whole file. */
  sizeLimit?: {most: number; outcome: Outcome}
  /** What joins the folders of its path into its name. Its `name` field then plays no part: `seed/sow.md` is `seed:sow`. */
  joinsFolders?: string
  /** Whether its path stands in for a missing name, and is held to the same rules. */
  namedByPath?: boolean
  /** What it does with one of two that have the same name. */
  twin?: Outcome
  /** The flags that keep it from the model and from the user, and the keys whose globs say when it is listed. */
  hiddenBy?: {
    /** The only values that turn the first flag on, where not every spelling of yes does. */
    when?: unknown[]
    model: string
    user?: string
    untilTouched?: string | string[]
  }
  /** A file in a skill's folder, and the dotted path of a flag in it. Set to false, it keeps the skill from the model. */
  offeredBy?: {path: string; flag: string}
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
  /** What comes of a path that lacks its `./` or leaves the plugin, where that is worse than the loss of one part. */
  malformedPath?: Outcome | undefined
  /** Whether an installed copy is updated only when `version` changes. */
  updatesByVersion?: boolean | undefined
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
  /** For a file that holds only hooks, and not as one map under a key: the maps of events that it amounts to. */
  hooksIn?(root: Field): HookMap[]
  /** How it reads the hooks here, where that differs from its other files. */
  hooks?: Partial<HookFacts>
  /** Whether the servers may stand at the top, with no key. */
  allowsBareServers?: boolean
  /** How it reads the servers here, where that differs from its other files. */
  servers?: Partial<ServerFacts>
  /** Whether the whole file is one agent or command, with its text under this key. */
  holds?: {type: 'agent' | 'command'; bodyKey: string}
  /** Whether its `model` names one of the host's models. */
  namesModel?: boolean
  /** Whether the file is another host's, which this one is taken to read only where the project uses this one too. */
  needsUse?: boolean
  /** Whether it is one person's, and not meant to be committed. */
  isPersonal?: boolean
  grants?: GrantFacts[]
  manifest?: ManifestFormat
  /** Tells it from other files of so common a name. */
  recognises?(file: Document, project: Project): boolean
  /** Where its content belongs, if the host never reads this path. */
  belongsIn?: string
}

export interface ServerFacts {
  basis: Basis
  server: Shape
  /** The forms of variable that it expands, the first being the one to advise. Left out, they are not known. */
  variables?: VariableForm[]
  /** What to do instead, for a host that expands none. */
  variableAdvice?: string
  /** The key of a server's address, where it has one besides `url`. */
  addressKey?: string
  timeoutInMilliseconds?: string
  reservedNames?: string[]
  /** The keys that turn a server off, each with the value that does so. A host starts it in spite of any other. */
  offWhen?: Record<string, boolean>
  /** The keys with which alone a project's entry can adjust a server of another config, and what happens where there is none. */
  adjusts?: {keys: string[]; lacking: Outcome}
  /** A key that holds more servers, in a newer format that we have not run, and the settings beside it. */
  nested?: {key: string; beside: string[]}
  grants?: GrantFacts[]
}

export type VariableForm = '${V}' | '$V' | '${env:V}' | '${input:V}' | '${workspaceFolder}' | '{env:V}'

export interface ModelFacts {
  aliases: string[]
  /** What the full name of one of its models looks like. */
  family: RegExp
  /** Which of other hosts' names it cannot use. Left out, it may be set up for any. */
  minds?: 'aliases' | 'all'
}

/** Where a user's own files lie. Each is paired with the place in a project that is read in the same way. */
export interface HomeFacts {
  folder: string
  /** The variable that moves that folder. With `holds`, it names the folder above, which holds this name. */
  movedBy?: {variable: string; holds?: string}
  inside: Record<string, string>
  /** The same from the home folder itself, and what a move does to those. */
  beside?: Record<string, string>
  afterMove?: 'stay' | 'are not read' | 'move too' | 'move inside'
  /** The key, in the user's file at this place, of a map from a project's path to more of the same, which wins over the project's. */
  byProject?: {place: string; key: string}
  /** The configs that only a user has, each by its place. */
  configs?: ConfigFacts[]
  /** By place, what the keys mean that only a user's own config may set. */
  grants?: Record<string, GrantFacts[]>
  /** Its own notes on a project, by their path in the folder, and how much of them it sends. */
  memory?: {path(root: string): string; mostLines: number; mostBytes: number}
  /** The types of which a user's own hides a project's of the same name. Of any other, the project's wins. */
  wins?: ListedType[]
}

/** Files that were meant for a host, and lie where it does not look. */
export interface StrayFacts {
  globs: string[]
  /** Where it would be read. Gives nothing when it is no such file after all. */
  meant(path: string, project: Project): string | undefined
}

export interface PluginFacts {
  basis: Basis
  /** The paths, from a plugin's root, that make it this host's. */
  marks: string[]
  /** The marks of other hosts' plugins that it can install too. */
  installs?: string[]
  parts: ListedType[]
  /** The file and the field in which a project turns on plugins from elsewhere. */
  enabledAt?: [file: string, field: string]
  /** The instruction file that it gives its users: the one that the manifest's `key` names, or else the usual one. */
  instructions?: {key: string; usual: string}
  /** The files that it reads in a plugin. The manifest's `key` may name more, and with `keyReplaces`, then `path` is not read. */
  files?: (ConfigFacts & {key?: string; keyReplaces?: boolean})[]
}

interface HookEntry {
  event: string
  entry(command: string): object
}

export type WriteHook = {path: string; reminder?: string} & (
  | (HookEntry & {
      header?: Record<string, unknown>
      /** The key that holds the map of events, if not `hooks`. */
      under?: string
      also?: HookEntry[]
    })
  | {source(isGlobal: boolean): string}
)
