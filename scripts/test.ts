// Runs each uvu suite in a process of its own. uvu alone exits with 0 when a suite is never started or never ends.
import {execFile} from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

interface Outcome {
  passed: number
  failed: number
  report: string
}

const timeout = Number(process.env.SUITE_TIMEOUT_SECONDS ?? 600) * 1000

function suitesIn(place: string): string[] {
  if (!fs.statSync(place).isDirectory()) return [place]
  const names = fs.readdirSync(place, {recursive: true, encoding: 'utf8'})
  return names
    .filter((name) => /\.test\.[cm]?[jt]s$/.test(name))
    .sort()
    .map((name) => path.join(place, name))
}

/** With one `test` a file, started on its last line, no test can be declared and left out. */
function shapeProblem(source: string): string | undefined {
  if (!/\ntest\.run\(\)\s*$/.test(source)) return 'it does not end with test.run()'
  if (/^import .*\bsuite\b.* from 'uvu'|^\s*test\.(?:only|skip)\(/m.test(source)) return 'it uses suite, only or skip'
  return undefined
}

function runSuite(file: string): Promise<Outcome> {
  const args = ['--import', import.meta.resolve('tsx'), file]
  const options = {
    timeout,
    killSignal: 'SIGKILL',
    maxBuffer: Infinity,
    env: {...process.env, NO_COLOR: '1', FORCE_COLOR: '0'}
  } as const
  return new Promise((resolve) => {
    execFile(process.execPath, args, options, (error, stdout, stderr) => {
      const [, total = 0, passed = 0] = (/Total: +(\d+)\s+Passed: +(\d+)/.exec(stdout) ?? []).map(Number)
      const problem =
        shapeProblem(fs.readFileSync(file, 'utf8')) ??
        (error?.killed ? 'it timed out' : undefined) ??
        (total === 0 ? 'it did not load, ran no test, or did not finish' : undefined) ??
        (error || passed < total ? 'a test failed' : undefined)
      const report = problem ? `FAIL ${file}: ${problem}\n${stdout}${stderr}` : `ok   ${file} (${total})`
      resolve({passed, failed: problem ? Math.max(total - passed, 1) : 0, report})
    })
  })
}

const places = process.argv.slice(2)
const queue = (places.length > 0 ? places : ['test', 'packages']).flatMap(suitesIn)
const totals = {passed: 0, failed: 0}

async function work(): Promise<void> {
  for (let file = queue.shift(); file; file = queue.shift()) {
    const {passed, failed, report} = await runSuite(file)
    totals.passed += passed
    totals.failed += failed
    console.log(report)
  }
}

await Promise.all(Array.from({length: os.availableParallelism()}, work))
console.log(`${totals.passed} passed, ${totals.failed} failed`)
process.exitCode = totals.failed > 0 || totals.passed === 0 ? 1 : 0
