// The permission rules in a user's home folder. They are read only for `--user`.

import fs from 'node:fs'
import os from 'node:os'
import nodePath from 'node:path'
import type {Language} from '@skillfence/core'
import type {HomeFacts, Host} from '@skillfence/hosts'
import type {UserFiles} from '@skillfence/model'
import {LazyDocument, readContentAt} from '@skillfence/project'

export function userHomeOf(env: NodeJS.ProcessEnv): string {
  return env.HOME || os.homedir()
}

/** Where a host's own folder lies, if a variable has moved it out of the home. */
export function movedFolderOf({movedBy}: HomeFacts, env: NodeJS.ProcessEnv): string | undefined {
  const value = movedBy && env[movedBy.variable]
  return value ? nodePath.resolve(value, movedBy.holds ?? '') : undefined
}

export function userFilesOf(languages: readonly Language[], env: NodeJS.ProcessEnv): UserFiles {
  const realPathOf = ({home}: Host, path: string): string => {
    const moved = home && path.startsWith(`~/${home.folder}`) ? movedFolderOf(home, env) : undefined
    return moved
      ? nodePath.resolve(moved, path.slice(`~/${home?.folder}`.length))
      : nodePath.join(userHomeOf(env), path.slice(2))
  }
  const isFolder = (real: string): boolean => fs.existsSync(real) && fs.statSync(real).isDirectory()
  return {
    file(host, path) {
      const real = realPathOf(host, path)
      if (!fs.existsSync(real) || isFolder(real)) return undefined
      return new LazyDocument(path, {read: () => readContentAt(real), languages, onDerive() {}})
    },
    namesIn: (host, folder) => (isFolder(realPathOf(host, folder)) ? fs.readdirSync(realPathOf(host, folder)) : [])
  }
}
