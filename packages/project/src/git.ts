import {CannotRun, lazily} from '@skillfence/core'

interface GitOptions {
  env?: NodeJS.ProcessEnv | undefined
  input?: string | undefined
}

// Loading this takes a few milliseconds, which most writes of an agent should not pay.
const childProcess = lazily<typeof import('node:child_process')>(import.meta.url, 'node:child_process')

// A git hook sets these for its own repository, and from another folder they would point at the wrong one.
const {GIT_DIR: _, GIT_WORK_TREE: __, GIT_INDEX_FILE: ___, ...inherited} = process.env

export function git(cwd: string, args: string[], {env, input}: GitOptions = {}): Buffer {
  // A downloaded repository could name any program as its file monitor.
  const {status, stdout, stderr, error} = childProcess().spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], {
    cwd,
    env: {...inherited, GIT_OPTIONAL_LOCKS: '0', GIT_LITERAL_PATHSPECS: '1', ...env},
    input,
    maxBuffer: Infinity
  })
  if (status !== 0) throw new CannotRun(`git failed: ${error?.message ?? stderr.toString().trim()}`)
  return stdout
}

export function tryGit(cwd: string, args: string[], options?: GitOptions): Buffer | undefined {
  try {
    return git(cwd, args, options)
  } catch {
    return undefined
  }
}
