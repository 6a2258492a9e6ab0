import {statSync} from 'node:fs'
import {setImmediate} from 'node:timers/promises'
import {CannotRun, reasonOf, unique} from '@skillfence/core'
import type {Engine, Result} from '@skillfence/engine'
import {folderFrom, realFolder} from '@skillfence/project'
import {builtIn} from '@skillfence/remark-preset-lint/built-in'
import {type ProjectSummary, reportFormats, reportView, summarise, unreadProject} from '@skillfence/views'
import {chosenName, parse, usageError} from '../arguments.js'
import {print} from '../output.js'
import {progressOn} from '../progress.js'

export async function run(args: string[]): Promise<number> {
  const {values, positionals} = parse(args, {format: {type: 'string', default: 'text'}})
  const format = chosenName(reportFormats, values.format, 'format')
  if (positionals.length === 0) throw usageError('report needs a folder or more', 'try `skillfence report .`')
  const engine = await builtIn()
  const paths = unique(positionals.map((typed) => typed.replace(/(?<=.)[/\\]+$/, '')))
  const showProgress = progressOn()
  const projects: ProjectSummary[] = []
  for (const path of paths) {
    showProgress?.(projects.length, paths.length)
    projects.push(await read(engine, path).catch((error) => unreadProject(path, problemOf(error))))
    // Node frees what the native parser has allocated only between turns of the event loop.
    await setImmediate()
  }
  showProgress?.(paths.length, paths.length)
  print(reportView(projects, engine.hosts, format))
  return 0
}

function problemOf(error: unknown): string {
  return error instanceof CannotRun
    ? error.problems.map(({text, hint}) => (hint ? `${text}: ${hint}` : text)).join('; ')
    : `skillfence failed: ${reasonOf(error)}`
}

async function read(engine: Engine, path: string): Promise<ProjectSummary> {
  if (!statSync(path, {throwIfNoEntry: false})?.isDirectory()) return unreadProject(path, 'no such folder')
  const folder = realFolder(path)
  const options = {cwd: folder, isTrusted: false, mayBeEmpty: true}
  let result: Result = await engine.checkPaths(['.'], options)
  // A repository around it may ignore the folder, as it would a folder of clones. It is then a project by itself.
  if (result.targets.some(({kindless}) => kindless.length > 0))
    result = await engine.checkProject(await engine.open(folder, options))
  const {root, project: checked} = (result.targets[0] as Result['targets'][number]).run
  // Hosts know nothing of our configs, of which only `hosts` counts here.
  const asHosts = await engine.open(root, {
    ...options,
    config: 'skillfence:kinds/ignored',
    replacesConfigs: true,
    inlineComments: false,
    disk: checked.tree.disk,
    hosts: checked.hosts.named && [...checked.hosts.named]
  })
  const paths = result.targets.flatMap(({run, subjects}) =>
    subjects.map((subject) => folderFrom(root, run.root) + subject)
  )
  return summarise(path, asHosts.project, folderFrom(root, folder), {...result, paths})
}
