import {printable} from '@skillfence/rule-kit'
import {createTwoFilesPatch} from 'diff'
import {print} from './output.js'

/** Prints a unified diff. Tabs and line ends stay as they are, so that it still applies. */
export function printDiff(path: string, before: string, after: string): void {
  const patch = createTwoFilesPatch(
    `a/${printable(path)}`,
    `b/${printable(path)}`,
    before,
    after,
    undefined,
    undefined,
    {context: 3}
  )
  print(patch.slice(patch.indexOf('--- ')).replace(/(?:[^\t\r\n]|\r(?!\n))+/g, printable))
}
