// Skills and commands that a text calls as `/name` or `plugin:name`.

import {type Context, changesFields, type Earlier, type Project, quote, replacement, toList} from '@skillfence/core'
import {placeOfFile} from '@skillfence/model'
import {membersOf, wasThere} from '@skillfence/rule-kit'

export const callable = 'skills'

// Nothing that would make it part of a path, an address or a longer word may touch it.
const call = /(?<=^|[\s(["'`*|])(\/?)((?:[\w-]+:)*[\w-]+)(?![\w/-]|[.:]\w)/gm

export function checkCalls({file, project, report, examined}: Context<unknown>, earlier: Earlier): void {
  const gone = project.index(['V36 names'], () => namesGone(project, earlier))
  if (gone.size === 0) return
  for (const {1: slash = '', 2: name = '', index} of file.text.matchAll(call)) {
    const former = slash || name.includes(':') ? gone.get(name) : undefined
    const at = {start: index + slash.length, end: index + slash.length + name.length}
    if (former === undefined || !wasThere(project, file, at)) continue
    examined(1)
    const found = {at, about: `call ${name}`}
    const successor = successorOf(project, earlier, name, former)
    if (successor === undefined)
      report({
        ...found,
        id: 'removed-name',
        problem: `this change removed ${quote(slash + name)}`,
        advice: 'name what takes its place, or remove the mention'
      })
    else
      report({
        ...found,
        id: 'renamed',
        problem: `this change renamed ${quote(slash + name)}`,
        advice: successor.isSure
          ? `write ${quote(slash + successor.name)}`
          : `did you mean ${quote(slash + successor.name)}?`,
        ...(successor.isSure ? replacement(file, at, successor.name) : {expected: [successor.name]})
      })
  }
}

/** Each name that could be called before the change and cannot now, with the file that had it. */
function namesGone(project: Project, earlier: Earlier): Map<string, string> {
  const sources = project.namespaces[callable]?.from ?? []
  const keys = ['name', ...sources.flatMap(({field, where = {}}) => [...toList(field), ...Object.keys(where)])]
  const mayLoseName = (path: string): boolean => {
    const kind = earlier.project.kinds.of(path)
    if (kind !== 'manifest' && !sources.some((source) => source.kind === kind)) return false
    const [before, after] = [earlier.project, project].map((one) =>
      one.tree.typeOf(path) ? one.file(path) : undefined
    )
    return before !== undefined && changesFields({path, kind, before, after}, keys)
  }
  // To list the names is to read every skill at both times, which most changes give no reason for.
  if (!earlier.changed.flatMap((path) => [path, earlier.formerPath(path)]).some(mayLoseName)) return new Map()
  const now = namesOf(project)
  return new Map([...namesOf(earlier.project)].filter(([name]) => !now.has(name)))
}

function namesOf(project: Project): Map<string, string> {
  return project.index(['V36 callable'], () => {
    const declared = [...membersOf(project, callable)].flatMap(([name, members]) =>
      members.flatMap(({path}): [string, string][] => (path === undefined ? [] : [[name, path]]))
    )
    // `commands/seed/sow.md` is called as `/seed:sow`.
    const byFolder = declared.flatMap(([, path]): [string, string][] => {
      const {type, folder} = placeOfFile(project, path) ?? {}
      if (type !== 'command' || folder === undefined) return []
      return [[path.slice(folder.length).replace(/\.md$/, '').replaceAll('/', ':'), path]]
    })
    return new Map([...declared, ...byFolder])
  })
}

/** The name of the same form that the file has now: `p:mail` becomes `p:post`, and not `post`. */
function successorOf(
  project: Project,
  earlier: Earlier,
  name: string,
  former: string
): {name: string; isSure: boolean} | undefined {
  const path = earlier.renamedTo(former) ?? former
  const before = namesOf(earlier.project)
  const parts = name.split(':')
  const fresh = [...namesOf(project)].flatMap(([other, owner]) =>
    owner === path && other.split(':').length === parts.length && before.get(other) !== former ? other : []
  )
  // A plugin goes by its folder as well as by its name, and the text keeps the one that it used.
  const alike = fresh.filter((other) => other.split(':').some((part, index) => part === parts[index]))
  const [first, second] = alike.length > 0 ? alike : fresh
  if (first === undefined) return undefined
  // Git doubts the move of a short file whose name is in it, even when nothing else has changed.
  const nameless = (text: string): string =>
    text.replace(/[\w-]+/g, (word) => ([...parts, ...first.split(':')].includes(word) ? '' : word))
  const isSameFile =
    path === former ||
    earlier.isSurelyRenamed(former) ||
    nameless(earlier.project.file(former).text) === nameless(project.file(path).text)
  return {name: first, isSure: second === undefined && isSameFile}
}
