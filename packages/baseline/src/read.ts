import {CannotRun, type Disk} from '@skillfence/project'
import {type Baseline, baselineFolder, parseBaseline} from './format.js'

export function readBaseline(disk: Disk): Baseline {
  const type = disk.typeOf(baselineFolder)
  if (type !== 'folder' && type !== 'link') return new Map()
  if (type === 'link' && disk.follow(baselineFolder) === 'outside') {
    throw new CannotRun([
      {text: `baseline ${baselineFolder}: links out of the project`, hint: 'put the folder itself here'}
    ])
  }
  const names = disk.entries(baselineFolder)
  if (!names && type === 'folder')
    throw new CannotRun([{text: `baseline ${baselineFolder}: cannot be read`, hint: 'check its permissions'}])
  return parseBaseline(
    [...(names?.keys() ?? [])].map((name) => baselineFolder + name),
    (path) => disk.read(path)
  )
}
