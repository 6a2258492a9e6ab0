import {isError, plural, unique} from '@skillfence/core'
import {alter, rawOf, writeTogether} from '@skillfence/project'
import {builtIn} from '@skillfence/remark-preset-lint/built-in'
import {linesOf} from '@skillfence/reporters'
import {openFlags, openOptionsOf, parse} from '../arguments.js'
import {printDiff} from '../diff.js'
import {note, print, summaryOf} from '../output.js'

export async function run(args: string[]): Promise<number> {
  const {values, positionals} = parse(args, {
    ...openFlags,
    'dry-run': {type: 'boolean'},
    unsafe: {type: 'boolean'},
    since: {type: 'string'}
  })
  const {'dry-run': isDry, unsafe, since} = values
  // The result is checked first, so that nothing is written from a run that does not finish.
  const {writes, alterations, result} = await (await builtIn()).fix(positionals, {
    ...openOptionsOf(values),
    unsafe,
    since
  })
  let failed = 0
  for (const write of writes) {
    const failure = isDry ? printDiff(write.path, rawOf(write.read), write.text) : writeTogether([write])
    if (failure) failed++
    if (!isDry) note(failure ? `Did not write ${write.path}, since ${failure.reason}` : `Fixed ${write.path}`)
  }
  for (const {disk, prefix, alteration} of alterations) {
    const what =
      'moveTo' in alteration
        ? `move ${prefix}${alteration.path} to ${prefix}${alteration.moveTo}`
        : `give ${prefix}${alteration.path} its run bit`
    const failure = isDry ? undefined : alter(disk, alteration)
    if (failure) failed++
    note(failure ? `Did not ${what}, since ${failure.reason}` : `${isDry ? 'Would' : 'Did'} ${what}`)
  }
  const count = unique([
    ...writes.map(({path}) => path),
    ...alterations.map(({prefix, alteration}) => prefix + alteration.path)
  ]).length
  if (failed > 0) {
    note(`Fixed ${plural(count - failed, 'file')}, and left ${failed} as ${failed === 1 ? 'it was' : 'they were'}`)
    return 2
  }

  const {findings} = result
  if (!isDry) print(linesOf(findings))
  note(...result.notices, `${isDry ? 'Would fix' : 'Fixed'} ${plural(count, 'file')}, leaving ${summaryOf(result)}`)
  const withheld = unsafe ? 0 : findings.filter(({fixIs}) => fixIs === 'unsafe').length
  if (withheld > 0)
    note(
      `--unsafe would also repair ${plural(withheld, 'finding')}, by starting code, moving a file or changing a name`
    )
  if (writes.length > 0 && findings.some(({rule}) => rule === 'baseline'))
    note('Some recorded drift is gone: run `skillfence baseline prune`')
  return findings.some(isError) ? 1 : 0
}
