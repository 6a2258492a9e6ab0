import {builtIn} from '@skillfence/remark-preset-lint/built-in'
import {diffView} from '@skillfence/views'
import {parse, usageError, workingRoot} from '../arguments.js'
import {print} from '../output.js'
import {formatOf, openAsHosts, viewFlags} from '../viewing.js'

export async function run(args: string[]): Promise<number> {
  const {
    values,
    positionals: [ref]
  } = parse(args, {...viewFlags, strict: {type: 'boolean'}}, 1)
  const format = formatOf(values)
  if (!ref) throw usageError('diff needs a git ref, such as main')
  const engine = await builtIn()
  const now = await openAsHosts(engine, workingRoot(), values, true)
  const earlier = engine.openEarlier(now, ref)
  const {output, grants} = diffView(
    {before: earlier.project, after: now.project, changed: earlier.changed},
    ref,
    format
  )
  print(output)
  return values.strict && grants ? 1 : 0
}
