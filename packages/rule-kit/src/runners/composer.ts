import {fieldsAt, type Project, parentOf} from '@skillfence/core'
import {
  type Definitions,
  type Flags,
  foldersMeant,
  manifestsNamed,
  type ParsedCall,
  parseArguments,
  type ScriptCall,
  valued
} from './call.js'
import {scriptLike} from './packages.js'

const flags: Flags = {
  valued: valued({folder: '-d --working-dir', other: '--timeout'}),
  plain: /^(?:-[nqv]+|--(?:no-interaction|quiet|verbose|ansi|no-ansi|dev|no-dev))$/
}

export function composerCalls(args: string[]): ParsedCall[] {
  const isRun = (word = ''): boolean => word === 'run' || word === 'run-script'
  const {words: [first = '', second = ''] = [], folder} =
    parseArguments(args, flags, (words) => words.length === (isRun(words[0]) ? 2 : 1)) ?? {}
  if (isRun(first)) return [{runner: 'composer', name: second, written: `composer run ${second}`, folder}]
  // Composer takes the start of its own commands' names, and plugins add commands with a colon.
  return scriptLike.test(first) && !/^check(?:-p|$)/.test(first)
    ? [{runner: 'composer', name: first, written: `composer ${first}`, folder, isAmbiguous: true}]
    : []
}

export function composerScripts(
  project: Project,
  path: string,
  {folder, isAmbiguous}: ScriptCall
): Definitions | undefined {
  const files = manifestsNamed(project, 'composer.json')
    .filter((one) => folder === undefined || foldersMeant(project, path, folder).includes(parentOf(one)))
    .map((one) => project.file(one))
  if (files.length === 0 || files.some(({fields}) => fields.status !== 'ok')) return undefined
  const names = files.flatMap((file) => [
    ...(file.field('scripts')?.children ?? []).map(({key}) => key),
    ...fieldsAt(file, 'scripts-aliases.*[]').map(({value}) => String(value))
  ])
  return {
    has: (name) => names.some((known) => (isAmbiguous ? known.startsWith(name) : known === name)),
    names,
    lack: 'no composer.json has a script'
  }
}
