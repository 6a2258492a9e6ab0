import fs from 'node:fs'
import nodePath from 'node:path'
import {writeFiles} from '@skillfence/baseline'
import {checkGlobs, readLayout} from '@skillfence/config'
import {CannotRun, Disk, defaultNameOf, formatOf, withoutSlash} from '@skillfence/project'
import {gained, loadParser, open, type Run} from '@skillfence/remark-preset-lint/engine'
import {lineOf} from '@skillfence/reporters/line'
import {type Finding, isError, quote} from '@skillfence/rule-kit'
import {parse, usageError} from '../arguments.js'
import {type Draft, draftAction, draftNamed, type OpenWith} from '../generate/drafts.js'
import {note, say} from '../output.js'
import {placeOf} from '../targets.js'
import {checkProject} from '../verdict.js'

export async function run([type, ...args]: string[]): Promise<number> {
  if (type !== 'skill' && type !== 'action' && type !== 'agent') throw usageError('new takes skill, action or agent')
  const {values, positionals} = parse(
    args,
    {description: {type: 'string'}, field: {type: 'string', multiple: true}},
    type === 'action' ? 2 : 1
  )
  const [typed, slug] = positionals
  if (!typed || (type === 'action' && !slug))
    throw usageError(
      `new ${type} needs ${{skill: 'a folder', action: 'a skill folder and a slug', agent: 'a file'}[type]}`
    )
  const description = values.description?.trim()
  if (type !== 'action' && !description) throw usageError(`new ${type} needs --description <text>`)
  const fields = {...Object.fromEntries((values.field ?? []).map(parseField)), ...(description ? {description} : {})}

  const {root, path} = placeOf(
    type === 'agent' ? agentFile(typed) : nodePath.join(typed.replace(/SKILL\.md$/, ''), 'SKILL.md')
  )
  const parseMarkdown = await loadParser()
  const disk = new Disk(root)
  // The first skill of a repository is made while the config's globs still match nothing.
  const openWith: OpenWith = (overlay) =>
    open(readLayout(root, {overlay, disk}), parseMarkdown, {allowEmptyKinds: true})
  const name = defaultNameOf(path) || nodePath.basename(root)
  const draft = slug ? draftAction(openWith, path, slug, fields) : draftNamed(openWith, path, name, fields)

  const [created = '', ...changed] = draft.keys()
  if (fs.lstatSync(nodePath.join(root, created), {throwIfNoEntry: false}))
    throw usageError(`${created} already exists`, 'nothing was written')
  const after = refuseNewErrors(openWith, draft)
  writeFiles(root, draft)
  say(`Wrote ${created}`, ...changed.map((file) => `Added it to ${file}`))
  if (after.project.kinds.of(created) === undefined)
    note('No kind in the config matches that path, so nothing will check it')
  const empty = checkGlobs(after.config.layout).map(({text}) => `  ${text}`)
  if (empty.length > 0) note('A check will not run until these kinds have a file or are marked "optional":', ...empty)
  return 0
}

function agentFile(typed: string): string {
  return formatOf(typed) === 'markdown' ? typed : `${withoutSlash(typed)}.md`
}

function parseField(pair: string): [string, unknown] {
  const [, key, value = ''] = /^([^=]+)=(.*)$/s.exec(pair) ?? []
  if (!key) throw usageError(`--field takes key=value, not ${quote(pair)}`)
  return [key, /^(?:true|false|0|[1-9]\d*)$/.test(value) ? JSON.parse(value) : value]
}

/** The whole project is checked, since a new name or description can break another file. */
function refuseNewErrors(openWith: OpenWith, draft: Draft): Run {
  const errorsOf = (run: Run): Finding[] => checkProject(run).filter(isError)
  const after = openWith(draft)
  const now = errorsOf(after)
  const errors =
    now.length > 0 ? gained(now, errorsOf(openWith(new Map()))).filter(({rule}) => rule !== 'baseline') : []
  if (errors.length === 0) return after
  throw new CannotRun([
    {text: 'nothing was written, since the config forbids the result:'},
    ...errors.map((error) => ({text: `  ${lineOf(error)}`}))
  ])
}
