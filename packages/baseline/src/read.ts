import {CannotRun, sum} from '@skillfence/core'
import type {FileTree, Write} from '@skillfence/project'
import type {Baseline, ParseOptions} from './format.js'
import {baselineFolder, formatBaselineFile, parseBaseline, pathOfRule} from './format.js'

export function readBaseline(tree: FileTree, options?: ParseOptions): Baseline {
  const type = tree.typeOf(baselineFolder)
  if (type !== 'folder' && type !== 'link') return new Map()
  if (type === 'link' && tree.follow(baselineFolder) === 'outside')
    throw new CannotRun([
      {text: `baseline ${baselineFolder}: links out of the project`, hint: 'put the folder itself here'}
    ])
  const names = tree.entries(baselineFolder)
  if (!names && type === 'folder')
    throw new CannotRun([{text: `baseline ${baselineFolder}: cannot be read`, hint: 'check its permissions'}])
  const paths = [...(names?.keys() ?? [])].map((name) => baselineFolder + name)
  return parseBaseline(paths, (path) => tree.read(path), options)
}

/** The writes that save some files of a baseline, leaving out those that would change no byte. */
export function baselineWrites(tree: FileTree, files: Baseline): Write[] {
  return [...files].flatMap(([rule, entries]) => {
    const [read, text] = [tree.read(pathOfRule(rule)), formatBaselineFile(rule, entries)]
    return read.text.replaceAll('\r\n', '\n') === text ? [] : tree.writeOf(pathOfRule(rule), text)
  })
}

export function countEntries(baseline: Baseline): number {
  return sum([...baseline.values()].map((entries) => entries.length))
}
