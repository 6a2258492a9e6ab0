import type {Document, Project, ProjectPath, Report} from '@skillfence/core'
import {parentOf, quote, resolvePath} from '@skillfence/core'
import type {HookSet, Objection} from '@skillfence/hosts'
import {commandsOf, handlersIn} from '@skillfence/hosts'
import {commandsIn, scriptOf} from '@skillfence/rule-kit'

// A command that tests for its script, or changes folder, may be right wherever the script is.
const guarded = /(?:^|[\s;&|(])(?:cd|test|\[\[?|if|command -v|Test-Path)\s/

export function checkScripts(project: Project, file: Document, set: HookSet, skipVariables: string[]): Objection[] {
  const commands = handlersIn(set.events).flatMap(({handler}) => commandsOf(handler, set.facts))
  return commands
    .filter(({line}) => line.includes('/') && !guarded.test(line))
    .flatMap(({line, field}) =>
      commandsIn(line.replace(/\$\(git rev-parse --show-toplevel\)/g, '$GIT_ROOT')).flatMap((command) => {
        const problem = problemOf(project, file, set, scriptOf(command) ?? '', skipVariables)
        return problem ? {...problem, at: field.at, outcome: {effect: 'unrun', basis: set.facts.basis}} : []
      })
    )
}

function problemOf(
  project: Project,
  file: Document,
  {base, inPlugin, facts}: HookSet,
  word: string,
  skipVariables: string[]
): Pick<Report, 'problem' | 'advice' | 'about'> | undefined {
  const [, variable, written = ''] = /^(?:\$\{(\w+)(?::-[^}]*)?\}\/)?([^$*?~`{\\:]+)$/.exec(word) ?? []
  if (
    written === '' ||
    written.startsWith('/') ||
    (!variable && !written.includes('/')) ||
    skipVariables.includes(variable ?? '')
  )
    return undefined
  const isOfPlugin = variable !== undefined && (variable === facts.pluginVariable || variable.endsWith('PLUGIN_ROOT'))
  const isOfProject = variable === undefined || /PROJECT_DIR$|^GIT_ROOT$/.test(variable)
  const path = resolvePath(base, written)
  if (path === undefined || project.listing.ignores(path)) return undefined
  const exists = (candidate: ProjectPath | undefined): boolean => {
    const found = candidate === undefined ? undefined : project.tree.locate(candidate)
    return found === 'unknown' || found?.exactCase === true
  }
  const about = `path ${written}`
  if (inPlugin && variable === undefined && facts.pluginVariable) {
    const meant = `\${${facts.pluginVariable}}/${written.replace(/^\.\//, '')}`
    return exists(path)
      ? {
          problem: `${quote(written)} runs from the user's project, not from the plugin`,
          advice: `write ${quote(meant)}`,
          about
        }
      : undefined
  }
  // A plugin cannot know what the user's project holds, and the hooks of a skill may run from the skill.
  const isKnown = inPlugin ? isOfPlugin || variable === undefined : isOfProject
  const others = [
    resolvePath('', written),
    file.format === 'markdown' ? resolvePath(parentOf(file.path), written) : undefined
  ]
  if (!isKnown || exists(path) || (!isOfPlugin && others.some(exists))) return undefined
  const beside = resolvePath(parentOf(file.path), written)
  return {
    problem: `${quote(written)} does not exist`,
    advice: exists(beside)
      ? `hooks run from the project's root, so write ${quote(beside?.slice(base.length) ?? '')}`
      : 'create it, or correct the path',
    about
  }
}
