// npm run accuracy -- <tree...>
// Checks each tree with no config, and prints the findings to label: every error, and evenly spaced warnings.

import path from 'node:path'
import {isError} from '@skillfence/core'
import {builtIn} from '@skillfence/remark-preset-lint/built-in'
import {lineOf} from '@skillfence/reporters'

const sampleSize = 40
const trees = process.argv.slice(2).map((tree) => path.resolve(process.env.INIT_CWD ?? '.', tree))
if (trees.length === 0) {
  console.error('usage: npm run accuracy -- <tree...>')
  process.exit(2)
}

const engine = await builtIn()
const errors: string[] = []
const warnings: string[] = []
for (const cwd of trees) {
  const {findings} = await engine.checkPaths([], {cwd, config: 'skillfence:recommended', replacesConfigs: true})
  for (const finding of findings)
    (isError(finding) ? errors : warnings).push(`${path.basename(cwd)}/${lineOf(finding)}`)
}

const count = Math.min(sampleSize, warnings.length)
const sample = Array.from({length: count}, (_, index) => warnings[Math.floor((index * warnings.length) / count)])
console.log([`${errors.length} errors`, ...errors, '', `${count} of ${warnings.length} warnings`, ...sample].join('\n'))
