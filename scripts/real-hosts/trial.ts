// One host, inside its network namespace: the model has it write a broken skill, and must then be told so.
import {execFileSync, spawn} from 'node:child_process'
import {once} from 'node:events'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import {hosts} from './hosts.js'
import {startMockModel} from './mock-model.js'

const [name = '', installed = ''] = process.argv.slice(2)
const host = hosts[name]
if (!host) throw new Error(`unknown host ${name}`)
if (Object.keys(os.networkInterfaces()).join() !== 'lo')
  throw new Error('this must run with loopback as its only network')

const checkout = path.resolve(import.meta.dirname, '../..')
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skillfence-trial-')))
const [home, project] = [path.join(scratch, 'home'), path.join(scratch, 'project')]
for (const folder of [home, path.join(project, 'node_modules'), path.join(project, 'skills/mail')])
  fs.mkdirSync(folder, {recursive: true})
fs.symlinkSync(checkout, path.join(project, 'node_modules/skillfence'))
execFileSync('git', ['init', '--quiet'], {cwd: project, stdio: 'ignore'})
execFileSync(process.execPath, [path.join(checkout, 'dist/skillfence.cjs'), 'hook', 'install', name], {cwd: project})

const file = 'skills/mail/SKILL.md'
const content = '---\nname: post\ndescription: Sorts the inbox.\n---\n'
const model = await startMockModel(host.call(path.join(project, file), content))
const {args, env, files = {}} = host.launch({url: model.url, home, project})
for (const [relative, text] of Object.entries(files)) {
  fs.mkdirSync(path.dirname(path.join(home, relative)), {recursive: true})
  fs.writeFileSync(path.join(home, relative), text)
}

const entry = path.join(installed, host.entry)
const child = spawn(
  entry.endsWith('js') ? process.execPath : entry,
  [...(entry.endsWith('js') ? [entry] : []), ...args],
  {
    cwd: project,
    env: {PATH: process.env.PATH, HOME: home, ...env},
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: 120_000,
    killSignal: 'SIGKILL'
  }
)
let output = ''
for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk))
await once(child, 'exit')

const heard = model.nextRequest()?.includes(`${file}:2 V1 name`)
if (!heard)
  console.error(
    `${model.log.join('\n')}\n${output.slice(-3000)}\n${model.nextRequest()?.slice(-1500) ?? 'The model got no request after its tool call.'}`
  )
fs.rmSync(scratch, {recursive: true, force: true})
process.exit(heard ? 0 : 1)
