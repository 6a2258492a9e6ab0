import {CannotRun, type Finding, isError, type Problem, plural, quote} from '@skillfence/core'
import type {OpenOptions, Target} from '@skillfence/engine'
import {builtIn} from '@skillfence/remark-preset-lint/built-in'
import {table} from '@skillfence/reporters'
import {openFlags, openOptionsOf, parse, usageError, workingRoot} from '../arguments.js'
import {findingsPrinter} from '../findings.js'
import {note, summaryOf} from '../output.js'

export async function run(args: string[]): Promise<number> {
  const {values, positionals} = parse(args, {
    ...openFlags,
    since: {type: 'string'},
    format: {type: 'string'},
    'max-warnings': {type: 'string'},
    quiet: {type: 'boolean', short: 'q'},
    verbose: {type: 'boolean'},
    watch: {type: 'boolean'}
  })
  const {since, 'max-warnings': limit = '-1'} = values
  const printFindings = await findingsPrinter(values.format)
  if (!/^(?:\d+|-1)$/.test(limit)) throw usageError(`--max-warnings takes a whole number, not ${quote(limit)}`)
  const engine = await builtIn()

  async function checkOnce(): Promise<{targets: Target[]; fails: boolean}> {
    const crashes: Problem[] = []
    const options: OpenOptions = {...openOptionsOf(values), onCrash: ({problems}) => crashes.push(...problems)}
    const result = await (since === undefined
      ? engine.checkPaths(positionals, options)
      : engine.checkChange(positionals, since, options))
    const errors = result.findings.filter(isError)
    const warnings = result.findings.length - errors.length
    const tooManyWarnings = limit !== '-1' && warnings > Number(limit)
    const findings = values.quiet ? errors : result.findings
    printFindings(findings)
    if (values.verbose) note(...examinedTable(result.targets))
    if (!values.quiet || errors.length > 0)
      note(
        ...result.notices,
        summaryOf({...result, findings}) +
          (since === undefined ? '' : `, new since ${since}`) +
          fixHint(findings, since)
      )

    if (tooManyWarnings) note(`${plural(warnings, 'warning')}, and --max-warnings allows ${limit}`)
    if (crashes.length > 0) throw new CannotRun(crashes)
    return {targets: result.targets, fails: errors.length > 0 || tooManyWarnings}
  }
  if (values.watch) return (await import('../watch.js')).watch(workingRoot(), async () => (await checkOnce()).targets)
  return (await checkOnce()).fails ? 1 : 0
}

function fixHint(findings: Finding[], since: string | undefined): string {
  const fixable = findings.filter(({isFixable}) => isFixable)
  const unsafe = fixable.filter(({fixIs}) => fixIs === 'unsafe').length
  const command = `skillfence fix${since === undefined ? '' : ` --since ${since}`}`
  if (unsafe === fixable.length) return unsafe > 0 ? `; \`${command} --unsafe\` can fix ${unsafe}` : ''
  return `; \`${command}\` can fix up to ${fixable.length - unsafe}${unsafe > 0 ? `, and ${unsafe} more with --unsafe` : ''}`
}

/** A row for each rule of each kind, so that one with nothing to look at shows as zero. */
function examinedTable(targets: Target[]): string[] {
  const rows = targets.flatMap(({run: {config, ruleMap, examined}, prefix}) =>
    ruleMap.rules.flatMap((rule) =>
      [...config.merged.kinds.keys()].flatMap((kind) => {
        const counts = examined.get(kind)?.get(rule.id)
        const isOn = counts || ruleMap.rulesOfKind(kind).some((active) => active.rule === rule)
        const [files, references] = [plural(counts?.files ?? 0, 'file'), plural(counts?.references ?? 0, 'reference')]
        return isOn ? [[`${rule.id} ${rule.name}`, prefix + kind, files, references]] : []
      })
    )
  )
  return table(rows)
}
