import fs from 'node:fs'
import path from 'node:path'
import {rules} from '@skillfence/remark-preset-lint/built-in'
import {type Bench, type Contender, execute, fullCheck, race, remark, skillfence} from './race.js'
import {copiesOf, markdownIn, samplesOf} from './trees.js'

const everyRule = fs.readFileSync(new URL('every-rule.json', import.meta.url), 'utf8')

export function scaleRaces(bench: Bench): void {
  const [large, small] = [50, 5].map((count) => {
    const cwd = copiesOf(bench, count, everyRule)
    return fullCheck(`\`skillfence\`, every rule on, ${count} copies (${markdownIn(cwd).length} files)`, cwd)
  }) as [Contender, Contender]
  const {output} = execute({...small, command: [...skillfence, '--verbose']})
  const idle = rules.filter(({id}) => !new RegExp(`^${id} .* [1-9]\\d* files? `, 'm').test(output))
  if (idle.length > 0) console.error(`This tree has no files for ${idle.map(({id}) => id).join(', ')}`)
  race({...bench, runs: Math.min(bench.runs, 3)}, large, {...small, name: '5 copies'})
}

/** Where `remark .` becomes too slow. */
export function remarkRaces(bench: Bench): void {
  for (const count of [1, 10, 25]) {
    const cwd = copiesOf(bench, count)
    const files = markdownIn(cwd).length
    const didWork = (output: string): boolean => output.match(/^\S+\.md\b/gm)?.length === files
    race(
      {...bench, runs: Math.min(bench.runs, 3)},
      {name: `\`remark .\` on ${files} files`, cwd, command: remark, didWork},
      fullCheck('`skillfence`', cwd)
    )
  }
}

/** One SKILL.md, swollen with the tree's own text. */
export function fileSizeRaces(bench: Bench): void {
  const [large, small] = [3_000_000, 300_000].map((bytes): Contender => {
    const cwd = copiesOf(bench, 1, everyRule)
    const {skill} = samplesOf(cwd)
    const pages = markdownIn(cwd).map((file) =>
      fs.readFileSync(path.join(cwd, file), 'utf8').replace(/^---\n[\s\S]*?\n---\n/, '')
    )
    const sample = Buffer.from(pages.join('\n')).subarray(0, 300_000).toString()
    fs.appendFileSync(path.join(cwd, skill), `\n${sample}\n`.repeat(bytes / 300_000))
    return {
      name: `One file of ${bytes / 1e6} MB, every rule on`,
      cwd,
      command: [...skillfence, skill],
      didWork: (output) => / V5 \d+ words/.test(output)
    }
  }) as [Contender, Contender]
  race({...bench, runs: Math.min(bench.runs, 5)}, large, {...small, name: '0.3 MB'})
}
