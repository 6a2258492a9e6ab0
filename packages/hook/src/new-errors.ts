import {configName, isFolder, type Overlay} from '@skillfence/project'
import {check, gained, kindsWithTotals, type Run} from '@skillfence/remark-preset-lint/engine'
import {compareFindings, type Finding, isError} from '@skillfence/rule-kit'
import {hasSameFields, neighbours, ownsFolder, writtenSubjects} from './affected.js'
import type {Change} from './event.js'
import {isSetting} from './locate.js'
import type {States} from './states.js'

/** The errors that are there after some changes and were not before. The earlier state is opened only if there are any. */
export function newErrors(
  now: Run,
  changes: Change[],
  {before, unknown}: States,
  openEarlier: (overlay: Overlay) => Run
): Finding[] {
  const [first = new Map<string, null>()] = before
  const mayBeNew = new Set([...first].filter(([, text]) => text === null).map(([path]) => path))
  const touched = writtenSubjects(now, changes).filter(
    (subject) => !isFolder(subject) || ownsFolder(now, subject, mayBeNew)
  )
  // A total reads every file of its kind, and only a change of fields can move it.
  const totalsOf = kindsWithTotals(
    now,
    touched.filter((path) => before.some((state) => !hasSameFields(now.project.file(path), state.get(path))))
  )
  const written = totalsOf.length > 0 ? [...touched, configName] : touched
  const others = neighbours(now, changes, first, (path) => isSetting(now.config.layout, path)).filter(
    (path) => !written.includes(path)
  )
  const errorsOf = (run: Run, subject: string): Finding[] =>
    check(run, subject, {
      totalsOf,
      only: others.includes(subject) ? ({dependsOnOthers}) => dependsOnOthers === true : undefined
    }).filter(isError)

  const errors = [...written, ...others].flatMap((subject) => errorsOf(now, subject))
  if (errors.length === 0) return []
  const runs = before.map(openEarlier)
  const fresh = [...new Set(errors.map(({subject}) => subject))].flatMap((subject) => {
    const own = errors.filter((error) => error.subject === subject)
    if (isFolder(subject)) return own
    // Whether an entry fired before cannot be known either, and its going stale is not a break.
    if (unknown.has(subject)) return own.filter(({rule}) => rule !== 'baseline')
    const former = changes.find(({path}) => path === subject)?.movedFrom ?? subject
    // A fault in the text moves with its file. A fault in the name is a new one.
    const earlierIn = (run: Run): Finding[] =>
      errorsOf(run, former).map((error) => (error.position ? {...error, subject} : error))
    return [...new Set(runs.flatMap((run) => gained(own, earlierIn(run))))]
  })
  return fresh.sort(compareFindings)
}
