import nodePath from 'node:path'
import {loadConfig} from '@skillfence/config'
import {maskedCommand, type Policy, type Project, quote, toProjectPath} from '@skillfence/core'
import {type Action, type Attempt, actions} from '@skillfence/hosts'
import {readShellLine} from '@skillfence/languages'
import {anyText, attemptsOf, expectationsOf, hostsShown, riskyActions} from '@skillfence/model'
import {folderFrom, realFolder} from '@skillfence/project'
import {builtIn} from '@skillfence/remark-preset-lint/built-in'
import {toJson} from '@skillfence/reporters'
import {canMarkdown, canReport, canText, type Question, userFilesOf, userHomeOf} from '@skillfence/views'
import {chosenName, parse, usageError, workingFolder, workingRoot} from '../arguments.js'
import {note, print} from '../output.js'
import {folderAt, formatOf, openAsHosts, viewFlags} from '../viewing.js'

const examples = {run: '"git push"', read: '.env', write: 'src/a.ts', call: 'github/create_issue'}

export async function run(args: string[]): Promise<number> {
  const {values: flags, positionals} = parse(args, {...viewFlags, from: {type: 'string'}, user: {type: 'boolean'}})
  const [name, ...values] = positionals
  const format = formatOf(flags)
  const action = name === undefined ? undefined : chosenName(actions, name, 'action')
  if (action) checkValues(action, values)
  const folder =
    flags.from === undefined ? workingRoot() : folderAt(flags.from, 'name the folder where the host is started')
  const engine = await builtIn()
  const {root, project} = await openAsHosts(engine, folder, flags)
  const home = realFolder(userHomeOf(process.env))
  const launch = {
    folder: folderFrom(root, folder),
    user: flags.user ? userFilesOf(engine.languages, process.env) : undefined,
    places: {root: slashed(root), home: slashed(home)}
  }
  const questions = action
    ? values.map((value) => withinFolder(project, attemptOf(action, value, root, home)))
    : questionsOf(project, loadConfig(workingRoot()).merged.policy)
  const hosts = hostsShown(project, launch.folder)
  const report = canReport(project, hosts, questions, launch)
  print(format === 'json' ? toJson(report) : {text: canText, markdown: canMarkdown}[format](report, hosts))
  if (action === 'run' && values.length > 1 && !values.some((value) => /\s/.test(value)))
    note(
      `Each word was taken for a command. For one command, write: skillfence can run ${quote(maskedCommand(values.join(' ')))}`
    )
  return 0
}

function questionsOf(project: Project, policy: Policy | undefined): Question[] {
  const questions = expectationsOf(policy).flatMap((entry) =>
    attemptsOf(project, entry).map((attempt) => ({...attempt, wanted: entry.wanted}))
  )
  return questions.length > 0 ? questions : riskyActions
}

function checkValues(action: Action, values: string[]): void {
  const hint = `write it as in: skillfence can ${action} ${examples[action]}`
  if (values.length === 0 || values.some((value) => value.trim() === ''))
    throw usageError(`can ${action} needs a value`, hint)
  for (const value of values) {
    if (action === 'call' && !/^\S+\/[^\s/]+$/.test(value)) throw usageError(`${quote(value)} is not server/tool`, hint)
    const line = action === 'run' ? readShellLine(value) : undefined
    if (line && 'problem' in line && line.isPastLimit)
      throw usageError(`the command ${line.problem}`, 'ask about its parts')
  }
}

/** A path is typed from the working folder, and asked about from the root or from the home. */
function attemptOf(action: Action, value: string, root: string, home: string): Attempt {
  if (action === 'run' || action === 'call') return {action, value}
  const absolute = /^~[/\\]/.test(value)
    ? nodePath.join(home, value.slice(2))
    : nodePath.resolve(workingFolder(), value)
  const inHome = toProjectPath(home, absolute)
  return {action, value: toProjectPath(root, absolute) ?? (inHome === undefined ? slashed(absolute) : `~/${inHome}`)}
}

/** Whoever names a folder means the files in it. */
function withinFolder({tree}: Project, {action, value}: Attempt): Attempt {
  const isFolder = (action === 'read' || action === 'write') && (value === '' || tree.typeOf(value) === 'folder')
  return {action, value: isFolder ? nodePath.posix.join(value, anyText) : value}
}

/** Rules spell `C:\a` as `/c/a`. */
function slashed(path: string): string {
  return path.replaceAll(nodePath.sep, '/').replace(/^([A-Za-z]):/, (_, drive: string) => `/${drive.toLowerCase()}`)
}
