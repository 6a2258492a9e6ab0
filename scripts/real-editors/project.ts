import {execFileSync} from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import {writeTree} from '../real-hosts/probes/tree.js'

export const checkout = path.resolve(import.meta.dirname, '../..')
export const skillPath = '.claude/skills/mail/SKILL.md'
export const settingsPath = '.claude/settings.json'

/** A clean project with no node_modules, and a home folder beside it. */
export function scratchProject(): {home: string; project: string} {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skillfence-editor-')))
  process.on('exit', () => fs.rmSync(home, {recursive: true, force: true, maxRetries: 5}))
  const project = path.join(home, 'post')
  writeTree(project, {
    'AGENTS.md': 'Keep functions short.\n',
    '.codex/config.toml': '',
    [skillPath]: '---\nname: mail\ndescription: Sorts the inbox.\n---\n\n# Mail\n',
    [settingsPath]: '{\n  "hooks": {\n\n  }\n}\n'
  })
  execFileSync('git', ['init', '--quiet'], {cwd: project})
  return {home, project}
}
