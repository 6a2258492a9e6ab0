// Whether the script of a hook can be found, and can start.

import {
  childOf,
  extensionOf,
  type FileFix,
  own,
  type ProjectPath,
  parentOf,
  quote,
  resolvePath,
  type Span,
  textOfField
} from '@skillfence/core'
import {type Objection, type Outcome, observed, toolsOf} from '@skillfence/hosts'
import {parseShell, scriptOf} from '@skillfence/languages'
import {absenceOf, isGuarded, type NeededPath, pathsNeededBy, rootNamedBy} from '../commands/missing.js'
import {type Code, callerOf, edited, type Hook} from './hook.js'
import {commandsOf} from './sets.js'

/** One command of a hook that starts a script. */
interface ScriptCall extends NeededPath {
  code: Code
  /** Whether the script is started by itself, with no interpreter before it. */
  isDirect: boolean
}

const bashTest: Objection = {
  id: 'bash-only-test',
  problem: 'the command tests with [[, which only some shells have',
  advice: 'test with [, or move it into a bash script',
  about: 'bash test',
  outcome: {...observed('unmeant'), only: 'where /bin/sh is dash'}
}

export function objectionsToStart(hook: Hook): Objection[] {
  const {handler, facts} = hook
  return commandsOf(handler, facts).flatMap(({line, field}) => {
    const shell = parseShell(line)
    const code = {text: line, field, shell}
    const inShell = !childOf(handler, 'args') && !childOf(handler, 'shell')
    const bashOnly = facts.run?.usesSh && inShell && shell.bashTest ? [{...bashTest, at: field.at}] : []
    if (!line.includes('/') || isGuarded(line)) return bashOnly
    const quoted = (facts.run && !facts.run.fillsInRoot ? shell.commands : [])
      .map((command) => command.places[command.words.indexOf(scriptOf(command) ?? '')] ?? command.at)
      .filter(({start}) => /^'\$(?:\w+_PROJECT_DIR|\(git )/.test(line.slice(start)))
    const needsRunBit = !/powershell|windows/i.test(field.key) && !/\bchmod\b/.test(line)
    const ofScripts = pathsNeededBy(shell)
      .filter(({role}) => role !== 'argument')
      .flatMap((needed) =>
        objectionsToScript(hook, {...needed, code, isDirect: needsRunBit && needed.role === 'program'})
      )
    return [
      ...bashOnly,
      ...quoted.map((at) => inSingleQuotes(hook, code, at)),
      ...ofScripts.map((objection) => ({...objection, at: field.at}))
    ]
  })
}

function inSingleQuotes(hook: Hook, code: Code, at: Span): Objection {
  const typed = code.text.slice(at.start, at.end)
  return {
    at: code.field.at,
    id: 'quoted-root',
    problem: 'single quotes keep the root from being filled in',
    advice: 'write double quotes',
    about: `quotes ${typed}`,
    ...edited(hook, code, at, typed.replaceAll("'", '"')),
    outcome: observed('unrun')
  }
}

function objectionsToScript(hook: Hook, start: ScriptCall): Objection[] {
  const {project, file, base, inPlugin, facts} = hook
  const {variable, written, code, at} = start
  const outcome: Outcome = {effect: 'unrun', basis: facts.basis}
  const about = `path ${written}`
  const exists = (candidate: ProjectPath | undefined): boolean =>
    candidate !== undefined && !absenceOf(project, candidate, written)
  const fromRoot = (root: string, path: string): string => `"${root}/${path.replace(/^\.\//, '')}"`
  const {folder = base} = variable ? {} : callerOf(hook)
  const path = resolvePath(folder, written)
  const runsElsewhere = textOfField(childOf(hook.handler, facts.folderKey))?.startsWith('/')
  if (path === undefined || project.listing.ignores(path) || runsElsewhere) return []
  if (inPlugin && variable === undefined && facts.pluginVariable) {
    const meant = fromRoot(`\${${facts.pluginVariable}}`, written)
    const problem = `${quote(written)} runs from the user's project, not from the plugin`
    const found = {id: 'relative-script', problem, advice: `write ${meant}`, about, outcome}
    return exists(path) ? [{...found, ...edited(hook, code, at, meant)}] : []
  }
  const isOfPlugin = rootNamedBy(variable) === 'plugin'
  const isOfProject = variable === undefined || rootNamedBy(variable) === 'project'
  // A plugin cannot know what the user's project holds, and the hooks of a skill may run from the skill.
  if (!(inPlugin ? isOfPlugin || variable === undefined : isOfProject)) return []
  const rooted = fromRoot(facts.run?.root ?? '', written)
  if (exists(path)) return [...objectionsToFile(hook, start, path), ...rootMissedBy(hook, start, rooted)]
  const beside = resolvePath(parentOf(file.path), written)
  const isFoundOtherwise =
    (folder === base && exists(resolvePath('', written))) || (file.format === 'markdown' && exists(beside))
  if (!isOfPlugin && isFoundOtherwise) return []
  const advice = exists(beside)
    ? `hooks run from the project's root, so write ${quote(beside?.slice(base.length) ?? '')}`
    : 'create it, or correct the path'
  return [{id: 'missing-script', problem: `${quote(written)} does not exist`, advice, about, variable, outcome}]
}

/** A path that is right only as long as the hook runs in the root. */
function rootMissedBy(hook: Hook, {variable, written, code, at}: ScriptCall, meant: string): Objection[] {
  const {missesRoot} = hook.facts.run ?? {}
  if (!missesRoot || variable !== undefined || hook.base !== '' || (missesRoot.ifItGuards && !hook.event.guards))
    return []
  return [
    {
      id: 'relative-script',
      problem: `${quote(written)} is found only from the root`,
      advice: `write ${meant}`,
      about: `relative ${written}`,
      // A hook on a tool is there to watch every call, while one on the session mostly does a chore.
      isPedantic: !hook.event.guards && !toolsOf(hook.event),
      ...edited(hook, code, at, meant),
      outcome: {...observed('unrun'), only: missesRoot.only}
    }
  ]
}

/** What a baseline stores for each fault of a script. */
const abouts = {'run-bit': 'run bit', 'line-ends': 'line ends', bom: 'bom', shebang: 'shebang'}

const interpreters: Record<string, string> = {js: 'node', mjs: 'node', cjs: 'node', py: 'python3', rb: 'ruby'}

function objectionsToFile({project, facts: {run}}: Hook, start: ScriptCall, path: string): Objection[] {
  if (!run || !start.isDirect) return []
  const {text, bom, obstacle} = project.file(path)
  if (obstacle || (/\.(?:cmd|bat|ps1|exe)$/i.test(path) && !text.startsWith(':'))) return []
  const found: Objection[] = []
  const add = (id: keyof typeof abouts, problem: string, advice: string, fixFile?: FileFix): number =>
    found.push({
      id,
      problem,
      advice,
      about: `${abouts[id]} ${path}`,
      fixFile,
      outcome: observed('unrun')
    })
  const getsRunBit = run.setsRunBit && start.isInFirstCommand && start.variable === undefined
  const lack = getsRunBit ? undefined : project.tree.lacksRunBit(path)
  const real = project.realPath(path) === path ? 'it' : project.realPath(path)
  if (lack === 'on disk') add('run-bit', `${path} has no run bit ${lack}`, 'run `chmod +x` on it', {path, runBit: true})
  else if (lack) add('run-bit', `${path} has no run bit ${lack}`, `run \`git update-index --chmod=+x\` on ${real}`)
  const inFirstLine = (id: keyof typeof abouts, problem: string, advice: string, meant: string): number =>
    add(id, `in ${path}:1, ${problem}`, advice, {path, text: meant})
  const interpreter = own(interpreters, extensionOf(path))
  const shebang = `#!/usr/bin/env ${interpreter}`
  if (/^#!.*\r/.test(text))
    inFirstLine(
      'line-ends',
      'the shebang ends in CRLF',
      'save the script with LF line ends',
      text.replaceAll('\r\n', '\n')
    )
  else if (interpreter && bom)
    inFirstLine('bom', 'a byte order mark hides the shebang', 'save the script without it', text)
  else if (interpreter && !text.startsWith('#!'))
    inFirstLine('shebang', 'there is no shebang', `start the script with ${shebang}`, `${shebang}\n${text}`)
  return found
}
