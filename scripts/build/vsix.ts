// npm run vsix
// Packs the extension with its own copy of the command. That copy has no native parser, so one file suits every system.

import {execFileSync} from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import {build} from 'rolldown'
import {fromNpm} from '../tools.js'
import {noteLibraries, notices} from './notices.js'

const stage = fs.mkdtempSync(path.join(os.tmpdir(), 'skillfence-vsix-'))

await build({
  input: 'editors/vscode/src/extension.mts',
  platform: 'node',
  external: ['vscode'],
  plugins: [noteLibraries],
  output: {file: path.join(stage, 'extension.cjs'), format: 'cjs', minify: true}
})
for (const [from, to] of Object.entries({
  dist: 'dist',
  LICENSE: 'LICENSE',
  'editors/vscode/package.json': 'package.json',
  'editors/vscode/README.md': 'README.md'
}))
  fs.cpSync(from, path.join(stage, to), {recursive: true})
fs.writeFileSync(path.join(stage, 'third-party-licenses.txt'), notices())
fs.writeFileSync(path.join(stage, '.vscodeignore'), 'dist/**/*.js\ndist/**/*.d.ts\n')

const vsce = path.join(fromNpm('vsce', ['@vscode/vsce@3.9.2']), '.bin/vsce')
execFileSync(
  vsce,
  ['package', '--no-dependencies', '--allow-missing-repository', '--out', path.resolve('skillfence.vsix')],
  {cwd: stage, stdio: ['ignore', 'ignore', 'inherit']}
)
fs.rmSync(stage, {recursive: true})
console.log('Wrote skillfence.vsix')
