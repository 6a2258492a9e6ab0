// The load model: which instruction files a host sends to its model, in what order, and which it never sends.

import {
  bytesOf,
  chainTo,
  groupBy,
  isFolder,
  limits,
  nameOf,
  namesUnder,
  type Project,
  spanOf,
  toList,
  unique,
  walkOf,
  withCommas
} from '@skillfence/core'
import type {Host, ImportFacts, InstructionFacts, LoadDetails, LoadedFile, Loader, RuleFacts} from '@skillfence/hosts'
import {instructionNames, ruleFolders} from '../discover/globs.js'
import {folderInstructedBy, ownersOf} from '../discover/owners.js'
import {hostsOf} from '../verdict.js'
import {type ImportNode, importTree, isIncludePath, takesImports} from './imports.js'
import {hasEnding, isExcepted, isTooDeep, readRule, scopedRuleOf, whyNoGlobWorks} from './scoped.js'

export interface Start {
  folder: string
  /** Whether to count files that git ignores. A host does, but a verdict must be the same in every checkout. */
  seesIgnored?: boolean
  /** Whether to leave out what loads only later, which spares a walk. */
  startOnly?: boolean
}

const causes = {hops: 'hops', repeat: 'circle', dead: undefined, outside: undefined} as const

/** The folders under one that hold an instruction file, or a folder in which some host keeps rules. `named` has the names that a setting adds. */
export function foldersBelow(project: Project, folder: string, named: string[] = []): string[] {
  return project.index(['steering folders', folder, ...named], () => {
    const hosts = hostsOf(project)
    const marks = new Set(
      [...instructionNames(hosts), ...ruleFolders(hosts), ...named].map((name) => name.split('/')[0])
    )
    // A host's own folder, such as `.claude/`, speaks for the folder above it.
    const isOwn = (name: string): boolean => marks.has(name) && ownersOf(project, `${name}/`).length > 0
    const isSteered = (path: string): boolean => namesUnder(project, path).some((name) => marks.has(name))
    return project.listing
      .walk(folder)
      .filter((path) => isFolder(path) && !isOwn(nameOf(path)) && project.realPath(path) === path && isSteered(path))
  })
}

class InstructionLoader implements Loader {
  readonly files: LoadedFile[] = []

  readonly folder: string
  readonly chain: string[]
  readonly project: Project
  readonly facts: InstructionFacts
  readonly rules: RuleFacts[]
  readonly #start: Start
  readonly #seen = new Set<string>()
  /** The real paths of the files that the host finds by itself, with the name that it first finds each by. */
  readonly #found = new Map<string, string>()

  constructor(project: Project, facts: InstructionFacts, rules: RuleFacts[], start: Start) {
    this.project = project
    this.facts = facts
    this.rules = rules
    this.#start = start
    this.folder = start.folder
    this.chain = chainTo(start.folder)
  }

  get below(): string[] {
    return this.#start.startOnly ? [] : foldersBelow(this.project, this.folder)
  }

  filesBelow(names: string[]): string[] {
    const named = names.filter((name) => !this.facts.names.includes(name))
    return this.#start.startOnly ? [] : this.in(foldersBelow(this.project, this.folder, named), names)
  }

  has(path: string): boolean {
    const {tree, listing} = this.project
    return this.#start.seesIgnored
      ? tree.typeOf(path) !== undefined && !isFolder(this.project.realPath(path))
      : listing.has(path)
  }

  in(folders: string | string[], names: string[]): string[] {
    return toList(folders).flatMap((folder) => names.map((name) => folder + name).filter((path) => this.has(path)))
  }

  add(path: string, when: 'start' | 'touch', more: LoadDetails = {}): void {
    const {project} = this
    const {bars, differsFor, ...rest} = more
    if (differsFor) rest.differs = differsFor(path, when)
    if (!this.#found.has(project.realPath(path))) this.#found.set(project.realPath(path), path)
    if (this.#seen.has(project.realPath(path))) return
    const {obstacle, text} = project.file(path)
    const isSame = (other: LoadedFile): boolean =>
      other.when === 'start' && other.hop === 0 && project.file(other.path).text === text
    const original = when === 'start' && this.facts.dropsCopies && this.files.find(isSame)
    if (obstacle) this.never(path, `it ${obstacle.problem}`)
    else if (original) this.never(path, `it is a copy of ${original.path}`, 'copy')
    if (obstacle || original) return
    const globs = when === 'touch' ? (more.globs ?? [`${folderInstructedBy(project, path)}**`]) : undefined
    this.files.push({path, when, hop: 0, ...this.#sentOf(path), ...rest, globs})
    this.#seen.add(project.realPath(path))
    const {inlines, imports = inlines, loadsImportsOfRulesAtOnce} = this.facts
    const base = loadsImportsOfRulesAtOnce ? scopedRuleOf(project, path)?.base : undefined
    const arrival =
      base === undefined
        ? {when, globs}
        : this.chain.includes(base)
          ? {when: 'start' as const}
          : {when, globs: [`${base}**`]}
    if (!imports || !takesImports(imports, path)) return

    const barred = new Map<string, string>()
    for (const node of importTree(project, path, imports, new Set(this.#seen))) {
      const entry = {
        path: node.path ?? node.written.slice(0, limits.pathLength),
        via: node.from,
        hop: node.hop,
        origin: {path, at: node.first.at}
      }
      const why = node.miss ? this.#whyNot(node, imports) : (barred.get(node.from) ?? bars?.(entry.path))
      if (why === undefined && !node.miss) {
        if (arrival.when === 'start') this.#seen.add(project.realPath(entry.path))
        this.files.push({...entry, ...arrival, text: this.#textOf(entry.path)})
      } else if (why !== undefined) {
        if (!node.miss) barred.set(entry.path, why)
        this.files.push({...entry, when: 'never', text: '', why, cause: node.miss && causes[node.miss]})
      }
    }
  }

  /** Marks the files that arrive both by themselves and through an import. */
  countRepeats(): void {
    const {imports, repeatsImports} = this.facts
    if (!imports || !repeatsImports) return
    const {project} = this
    const sent = this.files.filter(({when}) => when === 'start')
    const imported = new Set(
      sent
        .filter(({path}) => this.#found.get(project.realPath(path)) === path && takesImports(imports, path))
        .flatMap(({path}) =>
          importTree(project, path, imports).flatMap((node) =>
            node.miss || !node.path ? [] : project.realPath(node.path)
          )
        )
    )
    for (const file of sent)
      if (imported.has(project.realPath(file.path)) && this.#found.has(project.realPath(file.path))) file.times = 2
  }

  never(path: string, why: string, cause?: LoadedFile['cause']): void {
    this.files.push({path, when: 'never', hop: 0, text: '', why, cause})
  }

  addRules(folder: string, facts: RuleFacts, more: LoadDetails = {}): void {
    for (const path of walkOf(this.project, folder + facts.folder)) {
      if (isFolder(path) || isExcepted(path, folder, facts) || this.project.tree.entries(`${path}/`)) continue
      if (!hasEnding(path, facts.endings)) {
        if (hasEnding(path, facts.wrongEndings)) this.never(path, `it does not end in ${facts.endings[0]}`)
        continue
      }
      const {attachment, globs} = readRule(this.project.file(path), facts)
      const unusable = whyNoGlobWorks(globs, facts)
      if (isTooDeep(this.project, path, folder, facts)) this.never(path, `it lies in a subfolder of ${facts.folder}`)
      else if (attachment.when === 'never')
        this.never(path, attachment.why, attachment.onRequest ? 'request' : undefined)
      else if (unusable) this.never(path, unusable)
      else if (attachment.when === 'touch')
        this.add(path, 'touch', {...more, globs: globs.map(({text}) => folder + text)})
      else this.add(path, this.chain.includes(folder) ? 'start' : 'touch', {...more, globs: [`${folder}**`]})
    }
  }

  #whyNot({miss, written, path, from}: ImportNode, {hops}: ImportFacts): string | undefined {
    if (miss === 'hops') return `it is more than ${hops} imports deep`
    if (miss === 'repeat')
      return this.#leadsTo(path, from) ? 'it is imported in a circle, and is loaded already' : undefined
    if (!isIncludePath(written.replace(/[.,:;!?]+$/, ''))) return undefined
    if (miss === 'outside') return 'it lies outside the project'
    return /[.,:;!?]$/.test(written) ? 'the punctuation after it is read as part of the path' : 'it does not exist'
  }

  #leadsTo(path: string | undefined, from: string | undefined): boolean {
    return (
      from !== undefined &&
      (from === path ||
        this.#leadsTo(path, this.files.findLast((file) => file.path === from && file.when !== 'never')?.via))
    )
  }

  #sentOf(path: string): Pick<LoadedFile, 'text' | 'cutFrom' | 'why'> {
    const text = this.#textOf(path)
    const {mostBytes} = this.facts
    if (mostBytes === undefined || bytesOf(text) <= mostBytes) return {text}
    return {
      text: Buffer.from(text).toString('utf8', 0, mostBytes),
      cutFrom: bytesOf(text),
      why: `it takes only ${withCommas(mostBytes)} bytes of a file`
    }
  }

  #textOf(path: string): string {
    const file = this.project.file(path)
    const start = scopedRuleOf(this.project, path) ? file.bodyStart : 0
    const strips = this.facts.stripsComments && file.text.includes('<!--')
    const comments = (strips ? file.tree.children : [])
      .filter((node) => node.type === 'html' && /^<!--[\s\S]*-->$/.test(node.value.trim()))
      .map(spanOf)
    const between = [{end: start}, ...comments].map(({end}, index) => file.text.slice(end, comments[index]?.start))
    return between.join('').replaceAll('\r\n', '\n')
  }
}

/** What a host loads when it is started in a folder. Files that never arrive are there too, each with the reason. */
export function loadInstructions(project: Project, host: Host, start: Start): LoadedFile[] {
  return project.index(['instructions', host.id, start], () => {
    if (!host.instructions) return []
    const loader = new InstructionLoader(project, host.instructions, host.rules ?? [], start)
    host.instructions.load(loader)
    loader.countRepeats()
    return merged(project, loader.files)
  })
}

/** A file may be reached in several ways. It is listed by the one that brings it soonest, with the globs of all. */
function merged(project: Project, files: LoadedFile[]): LoadedFile[] {
  const ways = groupBy(files, ({path}) => project.realPath(path))
  return files.flatMap((file) => {
    const all = ways.get(project.realPath(file.path)) ?? []
    const soonest = all.find(({when}) => when === 'start') ?? all.find(({when}) => when === 'touch') ?? all[0]
    if (file !== soonest) return file.cause === 'circle' ? file : []
    return file.when === 'touch' ? {...file, globs: unique(all.flatMap(({globs = []}) => globs))} : file
  })
}
