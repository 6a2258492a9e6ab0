import {folderFrom} from '@skillfence/project'
import {builtIn} from '@skillfence/remark-preset-lint/built-in'
import {toJson} from '@skillfence/reporters'
import {contextMarkdown, contextOf, contextText} from '@skillfence/views'
import {parse} from '../arguments.js'
import {print} from '../output.js'
import {folderAt, formatOf, openAsHosts, userOf, viewFlags} from '../viewing.js'

export async function run(args: string[]): Promise<number> {
  const {values, positionals} = parse(
    args,
    {...viewFlags, since: {type: 'string'}, all: {type: 'boolean'}, user: {type: 'boolean'}},
    1
  )
  const format = formatOf(values)
  const folder = folderAt(positionals[0] ?? '.', 'name the folder where the host is started, or a skill or plugin')
  const engine = await builtIn()
  const now = await openAsHosts(engine, folder, values)
  const earlier =
    values.since === undefined ? undefined : {ref: values.since, project: engine.openEarlier(now, values.since).project}
  const report = contextOf(now.project, folderFrom(now.root, folder), {earlier, withUser: userOf(engine, values)})
  print({text: contextText, markdown: contextMarkdown, json: toJson}[format](report, {all: Boolean(values.all)}))
  return 0
}
