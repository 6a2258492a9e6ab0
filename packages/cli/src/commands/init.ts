import {createInterface} from 'node:readline/promises'
import {planSetup} from '@skillfence/authoring'
import {baselineFolder} from '@skillfence/baseline'
import {configName, listed, plural} from '@skillfence/core'
import {writeOrRefuse} from '@skillfence/project'
import {builtIn} from '@skillfence/remark-preset-lint/built-in'
import {parse, usageError, workingRoot} from '../arguments.js'
import {say} from '../output.js'

export async function run(args: string[]): Promise<number> {
  const {yes} = parse(args, {yes: {type: 'boolean', short: 'y'}}, 0).values
  const {extended, otherRemarkConfig, kinds, recorded, warnings, writes} = await planSetup(
    await builtIn(),
    workingRoot()
  )
  const steps = [
    ...(extended.length > 0 ? [`${configName}, which extends ${listed(extended, 'and')}`] : []),
    ...(!writes.some(({file}) => file.endsWith('.remarkrc.mjs')) ? [] : ['.remarkrc.mjs, for `remark .` and editors']),
    ...(recorded === undefined
      ? []
      : [`${baselineFolder}, with ${plural(recorded, 'known error')} that may only get fewer`])
  ]
  say(`Found ${[...kinds].map(([kind, count]) => `${count} ${kind}`).join(', ') || 'nothing to check yet'}`)
  if (extended.length === 0) say(`Kept ${configName}`)
  if (otherRemarkConfig) say(`Kept ${otherRemarkConfig}: see that its plugins include skillfence`)
  if (steps.length > 0 && !yes && !(await confirm(steps))) return 2

  writeOrRefuse(writes)
  say(
    ...steps.map((step) => `Wrote ${step}`),
    '',
    'Commit these files. Then',
    `  skillfence                       fails on any new error, and shows ${plural(warnings, 'warning')} today`,
    "  skillfence context               shows what each host's model will see",
    '  skillfence fix --dry-run         shows what can be fixed safely',
    '  skillfence hook install claude   tells an agent what it has just broken'
  )
  return 0
}

async function confirm(steps: string[]): Promise<boolean> {
  say(...steps.map((step) => `Will write ${step}`))
  if (!process.stdin.isTTY)
    throw usageError('nothing was written, since there is no terminal to ask on', 'run `skillfence init --yes`')
  const terminal = createInterface({input: process.stdin, output: process.stdout})
  const answer = await terminal.question('Go ahead? [Y/n] ').catch(() => 'no')
  terminal.close()
  const isYes = /^(?:y|yes|)$/i.test(answer.trim())
  if (!isYes) say('Nothing was written')
  return isYes
}
