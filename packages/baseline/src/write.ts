import fs from 'node:fs'
import nodePath from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import {type Baseline, formatBaselineFile, pathOfRule} from './format.js'

/** Writes the files of these rules, each atomically. */
export function writeBaseline(root: string, files: Baseline): void {
  for (const [rule, entries] of files) {
    const file = nodePath.join(root, pathOfRule(rule))
    fs.mkdirSync(nodePath.dirname(file), {recursive: true})
    writeFileAtomic.sync(file, formatBaselineFile(rule, entries))
  }
}
