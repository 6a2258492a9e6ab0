// One project as the editor has it: the disk under the unsaved buffers. It is kept from edit to edit, and opened again
// when the disk or a setting changes.

import fs from 'node:fs'
import nodePath from 'node:path'
import {type Config, loadConfig} from '@skillfence/config'
import {CannotRun, toProjectPath} from '@skillfence/core'
import {configFilesOf, type Engine, type Run} from '@skillfence/engine'
import {Disk, FileTree, skippedNames} from '@skillfence/project'

export interface Surroundings {
  engine: Engine
  /** The workspace folder whose config may be trusted. */
  cwd: string
  isTrusted: boolean
  /** Called when something on disk that matters has changed. */
  onStale(): void
}

export class Session {
  readonly root: string
  readonly #surroundings: Surroundings
  /** The unsaved text of each open file, by its path in the project. */
  readonly #buffers = new Map<string, string>()
  readonly #watchers = new Map<string, fs.FSWatcher>()
  #opened: Promise<Run | CannotRun> | undefined
  #run: Run | undefined

  constructor(root: string, surroundings: Surroundings) {
    this.root = root
    this.#surroundings = surroundings
  }

  /** The project, or why it cannot be checked. */
  get current(): Promise<Run | CannotRun> {
    this.#opened ??= this.#open()
    return this.#opened
  }

  get isUnused(): boolean {
    return this.#buffers.size === 0
  }

  type(path: string, text: string): void {
    this.#buffers.set(path, text)
    const project = this.#run?.project
    if (project?.tree.typeOf(path) && !this.#isSetting(path))
      project.retype(path, asSaved(project.tree.disk, path, text))
    else this.reset()
  }

  close(path: string): void {
    this.#buffers.delete(path)
    this.reset()
  }

  /** The next look reads the disk again, and watches what it then reads. */
  reset(): void {
    this.#opened = undefined
    this.#run = undefined
    for (const watcher of this.#watchers.values()) watcher.close()
    this.#watchers.clear()
  }

  async #open(): Promise<Run | CannotRun> {
    const {engine, cwd, isTrusted} = this.#surroundings
    const disk = new Disk(this.root)
    disk.onList = (folder) => this.#watch(disk.absolute(folder), disk)
    this.#watch(this.root, disk)
    const saved = new FileTree(disk)
    const overlay = new Map(
      [...this.#buffers].map(([path, text]) => [disk.absolute(saved.realPath(path)), asSaved(disk, path, text)])
    )
    for (const file of settingsOf(loadConfig(this.root, {overlay}))) this.#watch(nodePath.dirname(file), disk)
    const watchers = this.#watchers.get(nodePath.resolve(this.root))
    try {
      const run = await engine.open(this.root, {cwd, isTrusted, disk, overlay})
      // A reset while the plugins loaded has made this look an old one.
      if (this.#watchers.get(nodePath.resolve(this.root)) === watchers) this.#run = run
      return run
    } catch (error) {
      if (error instanceof CannotRun) return error
      throw error
    }
  }

  #isSetting(path: string): boolean {
    const named = this.#run
      ? [
          ...settingsOf(this.#run.config),
          ...configFilesOf(this.#run.ruleMap).map((file) => nodePath.join(this.root, file.path))
        ]
      : []
    return (
      /(?:^|\/)(?:\.(?:git|remark)ignore|rules\.config\.json)$|^baseline\//.test(path) ||
      named.includes(nodePath.join(this.root, path))
    )
  }

  #watch(given: string, disk: Disk): void {
    const folder = nodePath.resolve(given)
    if (this.#watchers.has(folder)) return
    const onEvent = (event: string, name: string | null): void => {
      const path = toProjectPath(this.root, nodePath.join(folder, name ?? ''))
      const matters =
        event === 'rename' || !this.#run || path === undefined || disk.hasRead(path) || this.#isSetting(path)
      if (!matters || skippedNames.test(name ?? '')) return
      this.reset()
      this.#surroundings.onStale()
    }
    try {
      this.#watchers.set(
        folder,
        fs.watch(folder, {persistent: false}, onEvent).on('error', () => this.reset())
      )
    } catch {
      // The folder is gone, or the system has no watchers left. A save in the editor still refreshes.
    }
  }
}

function settingsOf({files, merged}: Config): string[] {
  const plugins = [...merged.plugins.values()].map(({specifier, from}) => nodePath.resolve(from, '..', specifier))
  return [
    ...files,
    ...plugins,
    ...[...merged.namespaces.values()].flatMap(({registries}) => registries.map(({file}) => file))
  ]
}

/** Editors leave a file's byte order mark out of the buffer, and put it back on saving. */
function asSaved(disk: Disk, path: string, text: string): string {
  return disk.read(path).bom && !text.startsWith('\uFEFF') ? `\uFEFF${text}` : text
}
