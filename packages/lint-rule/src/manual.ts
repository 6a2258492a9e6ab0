import fs from 'node:fs'
import type {Rule} from '@skillfence/core'

/** A rule's readme, which the bundle carries beside it. */
export function manualOf({name}: Rule): URL {
  const bundled = new URL(`manual/${name}.md`, import.meta.url)
  return fs.existsSync(bundled) ? bundled : new URL(`../../rules/${name}/readme.md`, import.meta.url)
}
