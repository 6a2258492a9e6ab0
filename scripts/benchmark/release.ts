import {execFileSync} from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import {commitAll} from './git.js'
import {type Bench, checkout, fullCheck, race} from './race.js'
import {copiesOf} from './trees.js'

/** Move this on with each release. */
const lastRelease = 'ed1efd8'

export function releaseRace(bench: Bench): void {
  const cwd = commitAll(copiesOf(bench, 1))
  race(
    {...bench, runs: bench.runs * 2},
    fullCheck('`skillfence`', cwd),
    fullCheck(`the last release, ${lastRelease}`, cwd, [process.execPath, builtRelease()])
  )
}

function builtRelease(): string {
  const cwd = path.join(os.tmpdir(), `skillfence-release-${lastRelease}`)
  const command = path.join(cwd, 'dist/skillfence.cjs')
  if (fs.existsSync(command)) return command
  fs.mkdirSync(cwd, {recursive: true})
  const input = execFileSync('git', ['archive', lastRelease], {cwd: checkout, maxBuffer: Infinity})
  execFileSync('tar', ['-x'], {cwd, input})
  execFileSync('npm', ['ci', '--silent'], {cwd, stdio: 'inherit'})
  return command
}
