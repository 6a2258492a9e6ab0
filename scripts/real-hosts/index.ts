// npm run real-hosts [-- host...]: drives real agent CLIs against a mock model, to see the hook's reply reach it.
import {execFileSync, spawnSync} from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import {hosts} from './hosts.js'

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(hosts)
const prefix = path.join(os.tmpdir(), 'skillfence-hosts')
const packages = names.map((name) => {
  if (!hosts[name]) throw new Error(`unknown host ${name}: the hosts are ${Object.keys(hosts).join(', ')}`)
  return hosts[name].package
})

fs.mkdirSync(prefix, {recursive: true})
execFileSync('npm', ['install', '--prefix', prefix, '--ignore-scripts', '--silent', ...packages], {stdio: 'inherit'})

for (const [index, name] of names.entries()) {
  const folder = path.join(prefix, 'node_modules', packages[index] ?? '')
  const {version} = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'))
  // A network of its own with loopback only, and processes that all end with it. Nothing of this environment goes in.
  const isolate = [
    '--net',
    '--pid',
    '--fork',
    '--kill-child',
    '--mount-proc',
    ...(process.getuid?.() === 0 ? [] : ['--map-root-user'])
  ]
  const trial = [
    process.execPath,
    '--import',
    import.meta.resolve('tsx'),
    path.join(import.meta.dirname, 'trial.ts'),
    name,
    folder
  ]
  const PATH = `${path.dirname(process.execPath)}:/usr/sbin:/usr/bin:/sbin:/bin`
  const {status} = spawnSync('unshare', [...isolate, 'sh', '-c', 'ip link set lo up && "$@"', 'sh', ...trial], {
    env: {PATH},
    stdio: 'inherit'
  })
  console.log(`${status === 0 ? 'ok  ' : 'FAIL'} ${name} ${version}`)
  if (status !== 0) process.exitCode = 1
}
