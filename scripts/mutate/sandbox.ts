import {execFileSync} from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

const checkout = path.resolve(import.meta.dirname, '../..')

/** A copy of the project, whose workspaces lead to the copy and whose libraries are the project's own. */
export function sandboxOf(): string {
  const sandbox = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skillfence-mutate-')))
  const copy = (name: string): void =>
    fs.cpSync(path.join(checkout, name), path.join(sandbox, name), {recursive: true, verbatimSymlinks: true})
  for (const name of fs.readdirSync(checkout)) if (name !== 'node_modules' && name !== '.git') copy(name)
  copy('node_modules/@skillfence')
  for (const name of fs.readdirSync(path.join(checkout, 'node_modules')))
    if (name !== '@skillfence')
      fs.symlinkSync(path.join(checkout, 'node_modules', name), path.join(sandbox, 'node_modules', name))
  return sandbox
}

export function sourcesIn(sandbox: string): string[] {
  const listed = execFileSync('find', ['packages', '-name', 'node_modules', '-prune', '-o', '-type', 'f', '-print'], {
    cwd: sandbox
  })
  return listed.toString().trim().split('\n').sort()
}
