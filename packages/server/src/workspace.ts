// The projects that the open files lie in.

import nodePath from 'node:path'
import {fileURLToPath} from 'node:url'
import {findVisibleRoot} from '@skillfence/config'
import {CannotRun, cached, toProjectPath} from '@skillfence/core'
import type {Engine} from '@skillfence/engine'
import {withRealFolders} from '@skillfence/project'
import type {TextDocument} from 'vscode-languageserver-textdocument'
import type {OpenFile} from './open-file.js'
import {Session} from './session.js'

export class Workspace {
  folders: string[] = []
  /** Whether the editor has said that the workspace is trusted. Only then do its plugins run. */
  isTrusted = false
  readonly #engine: Engine
  readonly #onStale: () => void
  readonly #sessions = new Map<string, Session>()
  readonly #places = new Map<string, {session: Session; path: string} | undefined>()

  constructor(engine: Engine, onStale: () => void) {
    this.#engine = engine
    this.#onStale = onStale
  }

  pathOf(uri: string): string | undefined {
    return this.#placeOf(uri)?.path
  }

  type(document: TextDocument): void {
    const place = this.#placeOf(document.uri)
    place?.session.type(place.path, document.getText())
  }

  close(uri: string): void {
    const place = this.#placeOf(uri)
    this.#places.delete(uri)
    place?.session.close(place.path)
    if (place?.session.isUnused) this.#sessions.delete(place.session.root)
  }

  /** Forgets all, since a new config may have moved a file to another project. */
  reset(): void {
    for (const session of this.#sessions.values()) session.reset()
    this.#sessions.clear()
    this.#places.clear()
  }

  /** Throws `CannotRun` when the file's project cannot be checked. */
  async openFileOf(document: TextDocument): Promise<OpenFile | undefined> {
    const place = this.#placeOf(document.uri)
    const run = await place?.session.current
    if (run instanceof CannotRun) throw run
    return place && run && {run, document, file: run.project.file(place.path)}
  }

  #placeOf(uri: string): {session: Session; path: string} | undefined {
    return cached(this.#places, uri, () => {
      if (!uri.startsWith('file:')) return undefined
      const absolute = withRealFolders(fileURLToPath(uri))
      const [folder] = this.folders
        .filter((one) => toProjectPath(one, absolute) !== undefined)
        .sort((left, right) => right.length - left.length)
      // A file from outside the workspace is checked too, and nothing of its project is trusted.
      const cwd = folder ?? nodePath.dirname(absolute)
      const root = findVisibleRoot(nodePath.dirname(absolute), cwd)
      const path = root && toProjectPath(root, absolute)
      if (!root || !path) return undefined
      const surroundings = {
        engine: this.#engine,
        cwd,
        isTrusted: this.isTrusted && folder !== undefined,
        onStale: this.#onStale
      }
      return {session: cached(this.#sessions, root, () => new Session(root, surroundings)), path}
    })
  }
}
