import {builtIn} from '@skillfence/remark-preset-lint/built-in'
import {parityView} from '@skillfence/views'
import {parse, usageError, workingRoot} from '../arguments.js'
import {writeGlue} from '../glue.js'
import {print} from '../output.js'
import {formatOf, openAsHosts, viewFlags} from '../viewing.js'

export async function run(args: string[]): Promise<number> {
  const {values} = parse(args, {...viewFlags, fix: {type: 'boolean'}, 'dry-run': {type: 'boolean'}}, 0)
  const format = formatOf(values)
  if (values['dry-run'] && !values.fix) throw usageError('--dry-run goes with --fix')
  const opened = await openAsHosts(await builtIn(), workingRoot(), values, true)
  const project = values.fix ? writeGlue(opened, Boolean(values['dry-run'])) : opened.project
  print(parityView(project, format))
  return 0
}
