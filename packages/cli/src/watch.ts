import fs from 'node:fs'
import nodePath from 'node:path'
import {isFolder} from '@skillfence/core'
import type {Target} from '@skillfence/engine'
import {note, noteFailure} from './output.js'

/** An editor saves a file in several steps. */
const settleMilliseconds = 80

/** Runs a check now and after each save, until the process is stopped. `check` gives the targets that it saw. */
export async function watch(root: string, check: () => Promise<Target[]>): Promise<never> {
  const watchers = new Map<string, fs.FSWatcher>()
  let onSave = (): void => {}
  const watchFolder = (folder: string): void => {
    if (watchers.has(folder) || !fs.existsSync(folder)) return
    // A folder that is removed and made again needs a new watcher.
    const forget = (): void => {
      watchers.get(folder)?.close()
      watchers.delete(folder)
    }
    const watcher = fs.watch(folder, (event, name) => {
      if (event === 'rename' && name === nodePath.basename(folder)) forget()
      if (name !== '.git' && name !== 'node_modules') onSave()
    })
    watchers.set(folder, watcher.on('error', forget))
  }
  for (;;) {
    const saved = new Promise<void>((resolve) => {
      onSave = resolve
    })
    watchFolder(root)
    try {
      for (const {run} of await check())
        for (const folder of ['', ...run.project.listing.walk().filter(isFolder)])
          watchFolder(nodePath.resolve(run.root, folder))
    } catch (error) {
      noteFailure(error)
    }
    note('Watching for changes')
    await saved
    await new Promise((resolve) => setTimeout(resolve, settleMilliseconds))
    if (process.stdout.isTTY) console.clear()
  }
}
