import {spawnSync} from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import nodePath from 'node:path'
import {CannotRun, type Content, contentOf, missing} from '@skillfence/project'
import {quote} from '@skillfence/rule-kit'

/** A project as a git commit has it. Paths are from the project root, which may lie below the checkout's. */
export class Commit {
  readonly #root: string
  readonly #id: string

  constructor(root: string, ref: string) {
    this.#root = root
    this.#git(['rev-parse', '--git-dir'])
    const id = this.#try(['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`])
    if (id === undefined) {
      throw new CannotRun([
        {text: `git does not know ${quote(ref)}`, hint: 'fetch it first: a CI checkout is shallow by default'}
      ])
    }
    this.#id = id.trim()
  }

  list(folder: string): string[] {
    return this.#git(['ls-tree', '-z', '--name-only', this.#id, '--', folder]).split('\0').filter(Boolean)
  }

  read(path: string): Content {
    const text = this.#try(['cat-file', 'blob', `${this.#id}:./${path}`])
    return text === undefined ? missing : contentOf(text)
  }

  /** How the working tree differs, files that git does not track yet included. */
  changes(): {renames: Map<string, string>; changed: Set<string>} {
    const fields = this.#withUntracked((env) =>
      this.#git(['diff', '--relative', '--find-renames', '-l0', '--name-status', '-z', this.#id, '--'], env)
    )
      .normalize()
      .split('\0')
      .reverse()
    const renames = new Map<string, string>()
    const changed = new Set<string>()
    for (let status = fields.pop(); status; status = fields.pop()) {
      const former = status.startsWith('R') ? fields.pop() : undefined
      const path = fields.pop() ?? ''
      changed.add(path)
      if (former !== undefined) renames.set(path, former)
    }
    return {renames, changed}
  }

  /** Git finds renames only among files that it knows, so they are added to a copy of its index. */
  #withUntracked(use: (env: NodeJS.ProcessEnv) => string): string {
    const scratch = fs.mkdtempSync(nodePath.join(os.tmpdir(), 'skillfence-'))
    try {
      const env = {GIT_INDEX_FILE: nodePath.join(scratch, 'index')}
      const index = nodePath.resolve(this.#root, this.#git(['rev-parse', '--git-path', 'index']).trim())
      if (fs.existsSync(index)) fs.cpSync(index, env.GIT_INDEX_FILE, {preserveTimestamps: true})
      this.#try(['add', '--intent-to-add', '--ignore-errors', '.'], env)
      return use(env)
    } finally {
      fs.rmSync(scratch, {recursive: true, force: true})
    }
  }

  #try(args: string[], env?: NodeJS.ProcessEnv): string | undefined {
    try {
      return this.#git(args, env)
    } catch {
      return undefined
    }
  }

  #git(args: string[], env: NodeJS.ProcessEnv = {}): string {
    const {status, stdout, stderr, error} = spawnSync('git', args, {
      cwd: this.#root,
      env: {...process.env, ...env},
      encoding: 'utf8',
      maxBuffer: Infinity
    })
    if (status !== 0) throw new CannotRun(`git failed: ${error?.message ?? stderr.trim()}`)
    return stdout
  }
}
