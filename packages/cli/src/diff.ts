import {printable} from '@skillfence/core'
import {credentialsIn} from '@skillfence/rule-kit'
import {createTwoFilesPatch} from 'diff'
import {print} from './output.js'

/** Prints a unified diff. Tabs and line ends stay as they are, so that it still applies. */
export function printDiff(path: string, before: string, after: string): undefined {
  const patch = createTwoFilesPatch(
    `a/${printable(path)}`,
    `b/${printable(path)}`,
    before,
    after,
    undefined,
    undefined,
    {context: 3}
  )
  const shown = credentialsIn(patch).reduce((text, {secret}) => text.replaceAll(secret, '[secret]'), patch)
  print(shown.slice(shown.indexOf('--- ')).replace(/(?:[^\t\r\n]|\r(?!\n))+/g, printable))
}
