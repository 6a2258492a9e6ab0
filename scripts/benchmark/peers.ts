import fs from 'node:fs'
import path from 'node:path'
import {fromNpm} from '../tools.js'
import {type Bench, type Contender, execute, fullCheck, race, remark} from './race.js'
import {copiesOf, markdownIn} from './trees.js'

// Later versions of markdownlint-cli2 need Node 22.
const peers = ['rumdl@0.2.75', 'markdownlint-cli2@0.22']

export function peerRaces(bench: Bench): void {
  const modules = fromNpm('peers', peers)
  const cwd = copiesOf(bench, 1)
  const files = markdownIn(cwd).length
  const ours = fullCheck('`skillfence`', cwd)
  const findings = execute(ours).output.trimEnd().split('\n').length - 1
  const count = (output: string, pattern: RegExp): number => output.match(pattern)?.length ?? 0

  race(
    bench,
    {
      name: '`remark .`',
      cwd,
      command: remark,
      didWork: (output) => count(output, / remark-lint$/gm) === findings && count(output, /^\S+\.md\b/gm) === files
    },
    {
      name: '`remark .` with only frontmatter and gfm',
      cwd,
      command: [...remark, '--no-config', '--use', 'remark-frontmatter', '--use', 'remark-gfm'],
      didWork: (output) => count(output, /no issues found/g) === files
    }
  )
  race(bench, ours, {
    name: 'markdownlint-cli2',
    cwd,
    command: [path.join(modules, '.bin/markdownlint-cli2'), '**/*.md', '#node_modules'],
    didWork: (output) => output.includes(`Linting: ${files} file`) && output.includes('Summary:')
  })
  const rumdl = (name: string, program: string): Contender => ({
    name,
    cwd,
    command: [program, 'check', '--no-cache', '--no-config'],
    didWork: (output) => new RegExp(`\\b${files} files`).test(output)
  })
  race(bench, ours, rumdl('`rumdl`, as npm installs it', path.join(modules, '.bin/rumdl')))
  const [platform = ''] = fs.readdirSync(path.join(modules, '@rumdl'))
  race(bench, ours, rumdl('`rumdl`, its bare binary', path.join(modules, '@rumdl', platform, 'rumdl')))
}
