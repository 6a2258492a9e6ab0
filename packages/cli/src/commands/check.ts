import {own} from '@skillfence/project'
import {loadParser, rules} from '@skillfence/remark-preset-lint/engine'
import {formats} from '@skillfence/reporters'
import {isError, plural, quote, suggest} from '@skillfence/rule-kit'
import {parse, usageError} from '../arguments.js'
import {note, print, table, usesColor} from '../output.js'
import {findTargets, type Target} from '../targets.js'
import {checkTargets, summaryOf} from '../verdict.js'

export async function run(args: string[]): Promise<number> {
  const {values, positionals} = parse(args, {
    format: {type: 'string'},
    'max-warnings': {type: 'string'},
    quiet: {type: 'boolean', short: 'q'},
    verbose: {type: 'boolean'}
  })
  const {format: formatName = 'line', 'max-warnings': limit = '-1'} = values
  const loadFormat = own(formats, formatName)
  if (!loadFormat)
    throw usageError(`unknown format ${quote(formatName)}`, suggest(formatName, Object.keys(formats), 'format'))
  if (!/^(?:\d+|-1)$/.test(limit)) throw usageError(`--max-warnings takes a whole number, not ${quote(limit)}`)

  const targets = findTargets(positionals, await loadParser())
  const findings = checkTargets(targets)
  const errors = findings.filter(isError)
  const warnings = findings.length - errors.length
  const tooManyWarnings = limit !== '-1' && warnings > Number(limit)

  const shown = values.quiet ? errors : findings
  print((await loadFormat()).format(shown, {color: usesColor()}))
  if (values.verbose) note(...examinedTable(targets))
  if (!values.quiet || errors.length > 0) note(summaryOf(shown, targets))
  if (tooManyWarnings) note(`${plural(warnings, 'warning')}, and --max-warnings allows ${limit}`)
  return errors.length > 0 || tooManyWarnings ? 1 : 0
}

/** A row for each rule of each kind, so that one with nothing to look at shows as zero. */
function examinedTable(targets: Target[]): string[] {
  const rows = rules.flatMap((rule) =>
    targets.flatMap(({run: {config, examined}, prefix}) =>
      [...config.layout.merged.kinds.keys()].flatMap((kind) => {
        const counts = examined.get(kind)?.get(rule.id)
        const isOn = counts || config.rulesOfKind(kind).some((active) => active.rule === rule)
        return isOn
          ? [
              [
                `${rule.id} ${rule.name}`,
                prefix + kind,
                plural(counts?.files ?? 0, 'file'),
                plural(counts?.references ?? 0, 'reference')
              ]
            ]
          : []
      })
    )
  )
  return table(rows)
}
