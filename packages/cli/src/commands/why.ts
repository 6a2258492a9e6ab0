import {existsSync} from 'node:fs'
import {isAbsolute, resolve} from 'node:path'
import {toProjectPath} from '@skillfence/core'
import {withRealFolders} from '@skillfence/project'
import {builtIn} from '@skillfence/remark-preset-lint/built-in'
import {page, userHomeOf, whyLines} from '@skillfence/views'
import {parse, usageError, workingRoot} from '../arguments.js'
import {print} from '../output.js'
import {openAsHosts, userOf, viewFlags} from '../viewing.js'

export async function run(args: string[]): Promise<number> {
  const {values, positionals} = parse(args, {host: viewFlags.host, user: {type: 'boolean'}}, 1)
  const [typed] = positionals
  if (!typed) throw usageError('why needs the name of a skill, agent, command, server or hook, or a path')
  const engine = await builtIn()
  const {root, project} = await openAsHosts(engine, workingRoot(), values, true)
  // A bare word is a name, even where a folder happens to have it too.
  const path =
    /[./\\]/.test(typed) && existsSync(typed) ? toProjectPath(root, withRealFolders(resolve(typed))) : undefined
  // The shell has turned `~/` into the home folder, and a user's own files go by that spelling.
  const inHome = values.user && isAbsolute(typed) ? toProjectPath(userHomeOf(process.env), typed) : undefined
  print(page(whyLines(project, path ?? (inHome ? `~/${inHome}` : typed), userOf(engine, root, values))))
  return 0
}
