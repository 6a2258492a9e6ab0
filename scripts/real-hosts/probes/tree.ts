import fs from 'node:fs'
import path from 'node:path'

/** A `program` is a text with its run bit. */
export type Files = Record<string, string | Buffer | {link: string} | {program: string}>

export function writeTree(root: string, files: Files): void {
  fs.mkdirSync(root, {recursive: true})
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(root, name)
    fs.mkdirSync(path.dirname(file), {recursive: true})
    if (typeof content === 'object' && 'link' in content) fs.symlinkSync(content.link, file)
    else if (typeof content === 'object' && 'program' in content) fs.writeFileSync(file, content.program, {mode: 0o755})
    else fs.writeFileSync(file, content)
  }
}
