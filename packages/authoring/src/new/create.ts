import nodePath from 'node:path'
import {checkGlobs} from '@skillfence/config'
import {CannotRun, defaultNameOf, type Finding, isError, refusal} from '@skillfence/core'
import {type Engine, gained, isWrittenByTool, onTree, type Run} from '@skillfence/engine'
import {realFolder, writeOrRefuse} from '@skillfence/project'
import {lineOf} from '@skillfence/reporters'
import {draftAction, draftNamed, type OpenWith} from './drafts.js'

export interface Request {
  root: string
  /** The agent's file, or the SKILL.md of the skill or of the action's skill. */
  path: string
  slug: string | undefined
  fields: Record<string, unknown>
}

/** Writes a new skill, action or agent that passes the config. Gives the paths, the new one first, and what the user should know. */
export async function create(
  engine: Engine,
  {root, path, slug, fields}: Request
): Promise<{paths: string[]; notes: string[]}> {
  const cwd = realFolder(process.cwd())
  // The first skill of a repository is made while the config's globs still match nothing.
  const before = await engine.open(root, {cwd, allowEmptyKinds: true})
  const {tree} = before.project
  const openWith: OpenWith = (files) => onTree(before, tree.under(files))
  const draft = slug
    ? draftAction(openWith, path, slug, fields)
    : draftNamed(openWith, path, defaultNameOf(path) || nodePath.basename(root), fields)
  const [created = ''] = draft.keys()
  if (tree.typeOf(created)) throw refusal(`${created} already exists`, 'nothing was written')
  const installed = [...draft.keys()].find((file) => isWrittenByTool(before.project, file))
  if (installed) throw refusal(`${installed} belongs to what a tool installs or generates`, 'add to its source instead')

  // The whole project is checked, since a new name or description can break another file.
  const after = await engine.open(root, {
    cwd,
    allowEmptyKinds: true,
    disk: tree.disk,
    overlay: new Map([...draft].map(([file, text]) => [nodePath.join(root, file), text]))
  })
  const errorsOf = async (run: Run): Promise<{findings: Finding[]}> => ({
    findings: (await engine.checkProject(run)).findings.filter(isError)
  })
  const now = await errorsOf(after)
  const errors =
    now.findings.length > 0 ? gained(now, await errorsOf(before)).filter(({rule}) => rule !== 'baseline') : []
  if (errors.length > 0)
    throw new CannotRun([
      {text: 'nothing was written, since the config forbids the result:'},
      ...errors.map((error) => ({text: `  ${lineOf(error)}`}))
    ])
  writeOrRefuse([...draft].map(([file, text]) => tree.writeOf(file, text)))

  const empty = checkGlobs(after.view).map(({text}) => `  ${text}`)
  const notes = [
    ...(after.project.kinds.of(created) === undefined
      ? ['No rule applies to that path, so nothing will check it']
      : []),
    ...(empty.length > 0
      ? ['A check will not run until these kinds have a file or are marked "optional":', ...empty]
      : [])
  ]
  return {paths: [...draft.keys()], notes}
}
