import fs from 'node:fs'
import os from 'node:os'
import nodePath from 'node:path'
import {git, tryGit, withoutFilters} from './git.js'

/** One record of git's raw diff. */
export interface Difference {
  mode: string
  modeNow: string
  blob: string
  /** `A`, `D`, `M`, or `R` with how alike the two files are. */
  status: string
  path: string
  renamedTo: string | undefined
}

export function parseRawDiff(raw: string): Difference[] {
  return Array.from(
    raw.matchAll(/:(\d+) (\d+) (\w+) \w+ (?:(R\d+)\0([^\0]*)\0([^\0]*)|(\w+)\0([^\0]*))\0/g),
    (match) => {
      const [, mode = '', modeNow = '', blob = '', renamed, former, renamedTo, status = '', path = ''] = match
      return {mode, modeNow, blob, status: renamed ?? status, path: former ?? path, renamedTo}
    }
  )
}

/** How the work tree differs from a commit. Git finds renames only among files that it knows, so this works on a copy of its index. */
export function differencesFrom(cwd: string, id: string): {differences: Difference[]; submodules: Map<string, string>} {
  const scratch = fs.mkdtempSync(nodePath.join(os.tmpdir(), 'skillfence-'))
  try {
    const env = {...withoutFilters(cwd), GIT_INDEX_FILE: nodePath.join(scratch, 'index')}
    const index = nodePath.resolve(cwd, git(cwd, ['rev-parse', '--git-path', 'index']).toString().trim())
    if (fs.existsSync(index)) fs.cpSync(index, env.GIT_INDEX_FILE, {preserveTimestamps: true})
    const listed = `\0${git(cwd, ['ls-files', '-z', '-v', '--stage', '--others', '--exclude-standard'], {env})}`
    const pathsBy = (pattern: RegExp): string[] => Array.from(listed.matchAll(pattern), ([, path = '']) => path)
    const tell = (paths: string[], ...args: string[]): unknown =>
      paths.length > 0 && tryGit(cwd, ['-c', 'core.splitIndex=false', ...args], {env, input: `${paths.join('\0')}\0`})
    // Git does not look at a file that it was told to assume unchanged, or to skip.
    const unwatched = pathsBy(/\0[a-zS] [^\t]*\t([^\0]*)/g).filter((path) => fs.existsSync(nodePath.join(cwd, path)))
    for (const flag of ['--no-assume-unchanged', '--no-skip-worktree'])
      tell(unwatched, 'update-index', flag, '-z', '--stdin')
    tell(
      pathsBy(/\0\? ([^\0]*[^\0/])(?=\0)/g),
      'add',
      '--intent-to-add',
      '--ignore-errors',
      '--pathspec-from-file=-',
      '--pathspec-file-nul'
    )
    // To see whether a submodule is dirty, git would run that one's filters.
    const flags = [
      '--raw',
      '-z',
      '--no-abbrev',
      '--find-renames=20%',
      '-l0',
      '--no-ext-diff',
      '--no-textconv',
      '--no-relative',
      '--ignore-submodules=dirty'
    ]
    return {
      differences: parseRawDiff(git(cwd, ['diff', ...flags, id, '--'], {env}).toString()),
      submodules: new Map(
        Array.from(listed.matchAll(/\0\w 160000 (\w+) \d\t([^\0]*)/g), ([, commit = '', path = '']) => [path, commit])
      )
    }
  } finally {
    fs.rmSync(scratch, {recursive: true, force: true})
  }
}
