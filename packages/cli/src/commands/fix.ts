import {isError, plural, unique} from '@skillfence/core'
import type {Fixed} from '@skillfence/engine'
import {hostNames} from '@skillfence/model'
import {alter, rawOf, writeTogether} from '@skillfence/project'
import {builtIn} from '@skillfence/remark-preset-lint/built-in'
import {headOf} from '@skillfence/reporters'
import {openFlags, openOptionsOf, parse} from '../arguments.js'
import {printDiff} from '../diff.js'
import {findingsPrinter} from '../findings.js'
import {note, summaryOf} from '../output.js'

const mostWithheldShown = 10

function whyLeft({finding, harm}: Fixed['withheld'][number]): string {
  const lead = `Left ${headOf(finding)}, since with its fix`
  if (harm.does === 'breaks') return `${lead} ${harm.error.subject} gets an error: ${harm.error.problem}`
  const {hosts, type, name} = harm.change
  const who = hostNames(hosts)
  return harm.does === 'drops'
    ? `${lead} ${who} would no longer load ${name}`
    : `${lead} ${who} would run or allow more (${type} ${name})`
}

export async function run(args: string[]): Promise<number> {
  const {values, positionals} = parse(args, {
    ...openFlags,
    'dry-run': {type: 'boolean'},
    unsafe: {type: 'boolean'},
    since: {type: 'string'}
  })
  const {'dry-run': isDry, unsafe, since} = values
  const engine = await builtIn()
  const printFindings = await findingsPrinter()
  // The result is checked first, so that nothing is written from a run that does not finish.
  const {writes, alterations, withheld, result} = await engine.fix(positionals, {
    ...openOptionsOf(values),
    unsafe,
    since
  })
  let failed = 0
  for (const write of writes) {
    const failure = isDry
      ? printDiff(write.path, rawOf(write.read), write.text, engine.languages)
      : writeTogether([write])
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
  if (!isDry) printFindings(findings)
  note(...result.notices, `${isDry ? 'Would fix' : 'Fixed'} ${plural(count, 'file')}, leaving ${summaryOf(result)}`)
  note(...withheld.slice(0, mostWithheldShown).map(whyLeft))
  const needsUnsafe = unsafe
    ? 0
    : findings.filter(({fixIs}) => fixIs === 'unsafe').length +
      withheld.filter(({harm}) => harm.does === 'grants').length
  if (needsUnsafe > 0)
    note(
      `--unsafe would also fix ${plural(needsUnsafe, 'finding')}, by letting a host run or allow more, moving a file or changing a name`
    )
  if (writes.length > 0 && findings.some(({rule}) => rule === 'baseline'))
    note('Some errors in the baseline are fixed: run `skillfence baseline prune`')
  return findings.some(isError) ? 1 : 0
}
