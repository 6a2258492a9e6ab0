// Files that are code, or permission rules, as a whole.

import {Globs, nameOf, namesUnder, oneLine, type Project, unique} from '@skillfence/core'
import type {CodeFacts, Host} from '@skillfence/hosts'
import {scriptsCalledBy} from '../commands/called.js'
import {folderServedBy} from '../discover/owners.js'
import {eventOfProgram, isRunAsNamed} from '../hooks/programs.js'
import {pluginAt} from '../manifests/plugins.js'
import {permissionsOf} from '../permissions/decide.js'
import type {Item} from './item.js'

/** Those that a host finds in a folder, which with `isInstalled` is a plugin. */
export function codeItems(project: Project, host: Host, folder: string, isInstalled: boolean): Item[] {
  return (host.code ?? [])
    .filter(
      ({inPlugin = false}) =>
        inPlugin === isInstalled && (!inPlugin || pluginAt(project, folder)?.owners.includes(host))
    )
    .flatMap((facts) => {
      const [globs, tops] = [new Globs([facts.glob]), new Globs([facts.glob.replace(/\/.*/, '')])]
      return namesUnder(project, folder)
        .filter((name) => tops.selects(name))
        .flatMap((name) =>
          project.listing.has(`${folder}${name}/`) ? project.listing.walk(`${folder}${name}/`) : folder + name
        )
        .filter(
          (path) => project.listing.has(path) && globs.selects(path.slice(folder.length)) && isRunAsNamed(facts, path)
        )
        .flatMap((path) => itemsOfCode(project, host, facts, path))
    })
}

export function itemsOfCode(project: Project, host: Host, facts: CodeFacts, path: string): Item[] {
  const {words, holdsRules, guardsWith, namedAfter} = facts
  const whole = {path, state: 'whole'} as const
  if (holdsRules)
    return permissionsOf(project, host, {folder: folderServedBy(project, path)})
      .rules.filter(({file}) => file.path === path)
      .map(({decision, covers, file, at, text: written}) => {
        const commands = unique(covers.map(({action, value}) => (action === 'run' ? value.replace(/ ?\*$/, '') : '')))
        // A rule that is computed stands for its whole file.
        const whatever = written === file.text ? `whatever ${oneLine(file.slice(at))} comes to` : written
        const text = commands.length > 0 && commands.every(Boolean) ? `${decision} ${commands.join(', ')}` : whatever
        const does = decision === 'allow' ? 'allows' : 'restricts'
        const caller = {base: folderServedBy(project, path)}
        const scripts = does === 'allows' ? scriptsCalledBy(project, commands.join('\n'), caller) : []
        return {...whole, type: 'permission', name: text, meaning: does, powers: [{does, text, words, at, scripts}]}
      })
  const event = eventOfProgram(facts, path)
  const {like = event, guards = guardsWith} = namedAfter?.events[event ?? ''] ?? {}
  const power = {text: path, words: event ? `on ${event}` : words, at: {start: 0, end: 0}, scripts: [path], guards}
  return [{...whole, type: 'hook', name: event ?? nameOf(path), like, meaning: '', powers: [{does: 'runs', ...power}]}]
}
