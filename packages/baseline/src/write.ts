import fs from 'node:fs'
import nodePath from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import {type Baseline, formatBaselineFile, pathOfRule} from './format.js'

/** Writes files under a root, each atomically and with the mode that it had. */
export function writeFiles(root: string, files: Iterable<[path: string, text: string]>): void {
  for (const [path, text] of files) {
    const file = nodePath.join(root, path)
    fs.mkdirSync(nodePath.dirname(file), {recursive: true})
    writeFileAtomic.sync(file, text)
  }
}

export function writeBaseline(root: string, files: Baseline): void {
  writeFiles(
    root,
    [...files].map(([rule, entries]) => [pathOfRule(rule), formatBaselineFile(rule, entries)])
  )
}
