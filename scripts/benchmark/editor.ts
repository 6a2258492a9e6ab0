import fs from 'node:fs'
import path from 'node:path'
import {startEditor} from '../language-client.js'
import {type Bench, environment, median} from './race.js'
import {copiesOf, samplesOf} from './trees.js'

/** From sending a changed buffer to getting its diagnostics. */
export async function editorRoundTrip(bench: Bench): Promise<void> {
  const [ten = 0, one = 0] = [await timeEdits(bench, 10), await timeEdits(bench, 1)]
  console.log(
    `| Language server, an edit in 10 copies | the same in one | ${ten.toFixed(0)} ms | ${one.toFixed(0)} ms | ${(ten / one).toFixed(2)} | | |`
  )
}

async function timeEdits(bench: Bench, copies: number): Promise<number> {
  const root = copiesOf(bench, copies)
  const {skill, page = skill} = samplesOf(root)
  const saved = fs.readFileSync(path.join(root, page), 'utf8')
  const editor = await startEditor(root, environment)
  const times: number[] = []
  try {
    await editor.type(page, saved)
    for (let run = 0; run < bench.runs; run++) {
      const start = performance.now()
      const diagnostics = await editor.type(page, `${saved}\n[gone](./gone-${run}.md)\n`)
      times.push(performance.now() - start)
      if (!diagnostics.some(({message}) => message.includes(`gone-${run}.md`)))
        throw new Error('the language server did not report the edit')
    }
  } finally {
    editor.close()
  }
  return median(times)
}
