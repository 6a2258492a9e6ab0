// All of a project's own code that a command leads to. Where the trail cannot be followed, that is said.

import {cached, extensionOf, isFolder, type Project, parentOf, unique} from '@skillfence/core'
import {parseShell} from '@skillfence/languages'
import type {Power} from '../inventory/item.js'
import {pluginAt, sourcesOf} from '../manifests/plugins.js'
import {
  type Call,
  callsIn,
  codeIn,
  foldersOf,
  followedExtensions,
  isProgram,
  isShellScript,
  pathNamedBy
} from './called.js'
import {goImportsOf, importsOf, isDataFile, moduleFiles} from './imports.js'
import {tasksOf} from './tasks.js'
import type {Leads, Step, Trail} from './trail.js'

/** A trail longer than this ends in a gap. */
const mostSteps = 2000

export function codeRunBy(project: Project, {does, text, scripts = [], caller}: Power): Trail {
  const line = does === 'runs' && caller ? text : ''
  if (line === '' && scripts.length === 0) return {pieces: [], data: [], gaps: []}
  return project.index(['trail', line, ...scripts, JSON.stringify(caller)], () => {
    // A marketplace's entry may hold commands, whose root is the plugin that it lists.
    const market = caller && line.includes('PLUGIN_ROOT') ? pluginAt(project, caller.base) : undefined
    const listed = market ? [...sourcesOf(project, market)].flatMap((folder) => folder || []) : []
    const folders = [...foldersOf(project, caller ?? {base: ''}), ...listed]
    const steps = new Map<string, Step>()
    const add = (step: Step): Step => cached(steps, 'path' in step ? step.path : JSON.stringify(step), () => step)
    for (const step of [{line, folders}, ...scripts.map((path) => ({path, folders}))]) add(step)
    const found: Leads[] = []
    let count = 0
    // A map visits what is added to it meanwhile.
    for (const step of steps.values()) {
      if (++count > mostSteps) break
      for (const leads of 'path' in step ? fromFile(project, step) : fromLine(project, step)) {
        found.push(leads)
        leads.steps?.forEach(add)
      }
    }
    if (count > mostSteps) found.push({gaps: [`${mostSteps} files`]})
    return {
      pieces: found.flatMap(({pieces = []}) => pieces),
      data: unique(found.flatMap(({data = []}) => data)),
      gaps: unique(found.flatMap(({gaps = []}) => gaps))
    }
  })
}

function fromFile(project: Project, {path, folders}: {path: string; folders: string[]}): Leads[] {
  const file = project.file(path)
  const pieces = [{path, text: file.text}]
  if (isFolder(path) || file.obstacle || extensionOf(path) === 'go')
    return [{pieces, gaps: [path], steps: goImportsOf(project, path).map((one) => ({path: one, folders}))}]
  if (isShellScript(file) || ['ps1', 'psm1', 'bat', 'cmd'].includes(extensionOf(path)))
    return [{pieces, steps: [{line: file.text, folders: unique([parentOf(path), ...folders])}]}]
  const isFollowed = !isProgram(path) || followedExtensions.includes(extensionOf(path))
  return [{pieces, gaps: isFollowed ? [] : [path]}, importsOf(project, file, folders)]
}

/** An interpreter that gets its source in the line itself, as in `node -e '...'` or `python - <<END`. */
const inlineCode = /\b(?:node|bun|tsx|python[\d.]*|ruby)\b[^\n]{0,99}?(?:<<| -[cep] | --eval )/

function fromLine(project: Project, {line, folders}: {line: string; folders: string[]}): Leads[] {
  const calls = callsIn(project, line, folders)
  const current = calls.at(-1)?.folders ?? folders
  const source = {path: `${current[0]}-.py`, text: line.replace(/\\(?=["'])/g, '')}
  const onPath = foldersPutOnPath(line).flatMap((folder) => pathNamedBy(project, folder, folders) ?? [])
  return [
    ...calls.flatMap((call) => fromCall(project, call)),
    inlineCode.test(line) ? importsOf(project, source, current) : {},
    {steps: onPath.map((path) => ({path, folders}))}
  ]
}

/** The folders that a script puts first on the PATH, as in `PATH="$ROOT/bin:$PATH"`. Any program in one may then run. */
function foldersPutOnPath(script: string): string[] {
  let assigned: Map<string, string> | undefined
  return Array.from(script.matchAll(/\bPATH=[\\"']{0,3}([^\s:"'\\]+)/g)).flatMap(([, entry = '']) => {
    assigned ??= parseShell(script).assigned
    const value = assigned.get(entry.replace(/^\$\{?|\}$/g, '')) ?? entry
    const [, folder] = (!/HOME|^["']?[/~]/.test(value) && /\/([\w./-]+)/.exec(value)) || []
    return folder === undefined || /^[./]*$/.test(folder) ? [] : `${folder}/`
  })
}

/** The module of `python -m tools.fmt`, or of an entry point such as `tools.fmt:main`. */
const pythonModule = /(?:^|\/)python[\d.]* (?:-[A-Za-z] )*-[A-Za-z]*m ?([\w.]+)|(?:^|corn )([\w.]+):\w+/

function fromCall(project: Project, call: Call): Leads[] {
  const {words, fed, folders} = call
  const tasks = tasksOf(project, words, folders)
  const {paths, gaps} = codeIn(project, call)
  const [, asModule, asEntry] = pythonModule.exec(words.join(' ')) ?? []
  const name = asModule ?? asEntry
  const modules = name === undefined ? [] : moduleFiles(project, `${name}.__main__`, folders)
  const data = [...words, ...fed].filter(isDataFile).flatMap((word) => pathNamedBy(project, word, folders) ?? [])
  return [
    tasks?.pieces.length === 0 && tasks.steps.length === 0 ? {gaps: [words.join(' ')]} : (tasks ?? {}),
    {steps: [...modules, ...paths].map((path) => ({path, folders})), data, gaps}
  ]
}
