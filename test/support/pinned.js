import fs from 'node:fs'
import path from 'node:path'
import * as assert from 'uvu/assert'

/** Holds a text to a file that a person has read. `UPDATE=1` rewrites the file, whose diff is then to be read again. */
export function pinned(file, text) {
  if (process.env.UPDATE) {
    fs.mkdirSync(path.dirname(file), {recursive: true})
    if (text === '') fs.rmSync(file, {force: true})
    else fs.writeFileSync(file, text)
  }
  const stored = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : ''
  if (text !== stored) assert.fixture(text, stored, file)
}
