import fs from 'node:fs'
import nodePath from 'node:path'
import {createInterface} from 'node:readline/promises'
import {baselineFolder, writeBaseline, writeFiles} from '@skillfence/baseline'
import {type Layout, readLayout} from '@skillfence/config'
import {configName, Disk, groupBy, readContentAt} from '@skillfence/project'
import {loadParser, open} from '@skillfence/remark-preset-lint/engine'
import {isError, listed, plural} from '@skillfence/rule-kit'
import {parse, usageError} from '../arguments.js'
import {say} from '../output.js'
import {countEntries, newBaselineFiles, survey} from '../survey.js'
import {workingRoot} from '../targets.js'

const remarkConfig = "import skillfence from 'skillfence'\n\nexport default {plugins: [skillfence]}\n"

export async function run(args: string[]): Promise<number> {
  const {yes} = parse(args, {yes: {type: 'boolean', short: 'y'}}, 0).values
  const root = workingRoot()
  const disk = new Disk(root)
  const names = fs.readdirSync(root)
  const files = new Map<string, string>()
  const hasConfig = names.includes(configName)
  const shipped = hasConfig ? [] : detectLayout(disk)
  const otherRemarkConfig = findRemarkConfig(root, names)
  if (!hasConfig) files.set(configName, configText(shipped))
  if (!otherRemarkConfig) files.set('.remarkrc.mjs', remarkConfig)

  const project = open(readLayout(root, {overlay: files, disk}), await loadParser())
  const found = survey(project)
  const baseline = newBaselineFiles(project, found)
  const kinds = groupBy(
    found.subjects.flatMap((subject) => project.project.kinds.of(subject) ?? []),
    (kind) => kind
  )
  const steps = [
    ...(hasConfig ? [] : [`${configName}, which extends ${listed(shipped, 'and')}`]),
    ...(otherRemarkConfig ? [] : ['.remarkrc.mjs, for `remark .` and editors']),
    ...(baseline.size > 0
      ? [`${baselineFolder}, with ${plural(countEntries(baseline), 'known error')} that may only get fewer`]
      : [])
  ]

  say(`Found ${[...kinds].map(([kind, paths]) => `${paths.length} ${kind}`).join(', ') || 'nothing to check yet'}`)
  if (hasConfig) say(`Kept ${configName}`)
  if (otherRemarkConfig) say(`Kept ${otherRemarkConfig}: see that its plugins include skillfence`)
  if (steps.length > 0 && !yes && !(await confirm(steps))) return 2
  writeFiles(root, files)
  writeBaseline(root, baseline)
  const warnings = found.findings.filter((finding) => !isError(finding)).length
  say(
    ...steps.map((step) => `Wrote ${step}`),
    '',
    'Next',
    '  npm install --save-dev skillfence remark-cli   if they are not installed, then commit these files',
    `  npx skillfence                                 fails on any new error, and shows ${plural(warnings, 'warning')} today`,
    '  npx skillfence fix --dry-run                   shows what can be mended safely',
    '  npx skillfence hook install claude             tells an agent what it has just broken'
  )
  return 0
}

/** A stricter config is chosen only where the tree already follows it. */
function detectLayout(disk: Disk): string[] {
  const layoutOf = (config: string): Layout => readLayout(disk.root, {config: `skillfence:${config}`, disk})
  const {kinds, roots} = layoutOf('framework')
  const routers = new Set(kinds.paths('action').map((path) => roots.of('skill', path)))
  const fits = {
    recommended: true,
    framework: routers.size * 2 > kinds.paths('skill').length,
    memory: layoutOf('memory').kinds.paths('memory').length > 0,
    tasks: layoutOf('tasks').kinds.paths('task').length > 0
  }
  return Object.entries(fits).flatMap(([name, fit]) => (fit ? [`skillfence:${name}`] : []))
}

function configText(shipped: string[]): string {
  return `${JSON.stringify({$schema: './node_modules/skillfence/dist/rules.schema.json', extends: shipped}, undefined, 2)}\n`
}

/** remark reads one config a folder, so a new one could hide the user's. */
function findRemarkConfig(root: string, names: string[]): string | undefined {
  const inManifest = readContentAt(nodePath.join(root, 'package.json')).text.includes('"remarkConfig"')
  return (
    names.find((name) => /^\.remarkrc(?:\.\w+)?$/.test(name)) ??
    (inManifest ? 'remarkConfig in package.json' : undefined)
  )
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
