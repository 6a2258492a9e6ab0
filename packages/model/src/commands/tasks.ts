// The package scripts, make targets and other tasks that a command runs.

import {
  ancestorsOf,
  childOf,
  Globs,
  groupBy,
  nameOf,
  own,
  type Project,
  parentOf,
  resolvePath,
  toList,
  unique,
  withoutSlash
} from '@skillfence/core'
import type {Leads, Piece, Step} from './trail.js'

type Tasks = Required<Pick<Leads, 'pieces' | 'steps'>>

const wordsIn = (text = ''): string[] => text.match(/\S+/g) ?? []

/** The flags of these runners that take the next word. */
const valued = /^(?:-[CfFw]|--(?:directory|project|prefix|cwd|dir|shell|filter|workspace|loglevel|from|with))$/

/** Runners whose tasks we cannot tell apart, so that all of their files count. Those with none are a gap. */
const filesOfRunners: Record<string, string> = {
  just: 'justfile Justfile .justfile',
  task: 'Taskfile.yml Taskfile.yaml',
  rake: 'Rakefile',
  nox: 'noxfile.py',
  tox: 'tox.ini tox.toml',
  gradle: 'build.gradle build.gradle.kts',
  'mise run': 'mise.toml .mise.toml',
  'pre-commit run': '.pre-commit-config.yaml',
  'lefthook run': 'lefthook.yml .lefthook.yml',
  'docker build': 'Dockerfile',
  'docker compose': 'compose.yaml compose.yml docker-compose.yaml docker-compose.yml',
  'cargo run': 'Cargo.toml build.rs src/',
  'dotnet run': '',
  nx: '',
  poe: ''
}

/** Gives nothing for a program that runs no tasks, and neither pieces nor steps for a task that was not found. */
export function tasksOf(project: Project, [program = '', ...given]: string[], folders: string[]): Tasks | undefined {
  const runner = nameOf(program).replace(/\.(?:cmd|exe)$/, '')
  if (given[0] === '--version') return undefined
  // To pnpm, `-w` is the root of the workspace, and takes no value.
  const isInRoot = runner === 'pnpm' && given.includes('-w')
  const args = isInRoot ? given.filter((word) => word !== '-w') : given
  const names = args.filter((word, index) => !/^-|=/.test(word) && !valued.test(args[index - 1] ?? ''))
  const [first = '', second = ''] = names
  const after = (flag: RegExp): string[] => args.filter((_, index) => flag.test(args[index - 1] ?? ''))
  const above = (files: string): string[][] =>
    unique(folders.flatMap((folder) => [folder, ...ancestorsOf(folder)])).map((folder) =>
      wordsIn(files)
        .map((file) => folder + file)
        .filter((path) => project.tree.typeOf(path))
    )
  const nearest = (files: string): string[] => above(files).find((paths) => paths.length > 0) ?? []

  if (['npm', 'pnpm', 'yarn', 'bun', 'turbo'].includes(runner)) {
    const isAcross =
      runner === 'turbo' || args.some((word) => /^(?:-[rFw]|--(?:recursive|filter|workspaces?))$/.test(word))
    const isOne = first === 'workspace'
    if (!isAcross && !isOne) return packageScripts(project, (isInRoot ? above : nearest)('package.json').flat(), names)
    // A pattern, or no choice, is taken for all.
    const chosen = packagesNamed(project, isOne ? [second] : after(/^(?:-[Fw]|--(?:filter|workspace))$/))
    return packageScripts(project, chosen.length > 0 ? chosen : allPackages(project), names.slice(isOne ? 2 : 0))
  }
  if (/^(?:run-[sp]|npm-run-all2?)$/.test(runner) || (runner === 'node' && args[0] === '--run'))
    return scriptsIn(project, nearest('package.json'), 'scripts', names)
  if (runner === 'deno' && first === 'task')
    return scriptsIn(project, nearest('deno.json deno.jsonc'), 'tasks', [second])
  if (runner === 'composer') return ifAny(scriptsIn(project, nearest('composer.json'), 'scripts', names))
  // A program that the project's own Python package installs, as in `tool = "pkg.cli:main"`.
  if ((['uv', 'poetry'].includes(runner) && first === 'run') || (runner === 'uvx' && args.includes('--from')))
    return ifAny(scriptsIn(project, nearest('pyproject.toml'), 'project.scripts', [runner === 'uvx' ? first : second]))
  if (runner === 'make')
    return makeTargets(project, nearest(after(/^-f$/).join(' ') || 'GNUmakefile makefile Makefile'), names)
  const files = own(filesOfRunners, runner) ?? own(filesOfRunners, `${runner} ${first}`)
  return files === undefined ? undefined : whole(nearest(files))
}

function whole(paths: string[]): Tasks {
  return {pieces: [], steps: paths.map((path) => ({path, folders: [parentOf(path)]}))}
}

const ifAny = (tasks: Tasks): Tasks | undefined => (tasks.pieces.length > 0 ? tasks : undefined)

const allPackages = (project: Project): string[] =>
  project.index(['packages'], () => project.listing.selectedBy(new Globs(['**/package.json'])))

/** The package.json of each package that goes by one of some names, or lies in a folder of that name. */
export function packagesNamed(project: Project, names: string[]): string[] {
  const namesOf = (path: string): unknown[] => [project.file(path).field('name')?.value, withoutSlash(parentOf(path))]
  return allPackages(project).filter((path) => names.some((name) => namesOf(path).includes(name)))
}

/** A name with a star, as in `run-s lint:*`, stands for all that start alike. */
function scriptsIn(project: Project, paths: string[], key: string, names: string[]): Tasks {
  const isAsked = (part: string): boolean =>
    names.some((name) => (name.includes('*') ? part.startsWith(name.replace(/\*.*/, '')) : part === name))
  const pieces = paths.flatMap((path) =>
    (project.file(path).field(key)?.children ?? [])
      .filter((script) => isAsked(script.key))
      .map((script) => ({
        path,
        part: script.key,
        text: toList(childOf(script, 'command')?.value ?? script.value).join('\n')
      }))
  )
  return {pieces, steps: pieces.map(({path, text}) => ({line: text, folders: [parentOf(path)]}))}
}

const onInstall = ['install', 'prepare']
const shorthands: Record<string, string[]> = {t: ['test'], install: onInstall, i: onInstall, ci: onInstall}

function packageScripts(project: Project, paths: string[], names: string[]): Tasks | undefined {
  const [first = 'install', second = ''] = names
  const isRun = first === 'run' || first === 'run-script'
  const asked = isRun ? [second] : (own(shorthands, first) ?? [first])
  const withSteps = asked.flatMap((name) => [`pre${name}`, name, `post${name}`])
  const tasks = scriptsIn(project, paths, 'scripts', withSteps)
  // `bun run a.ts` names a file, and `pnpm vitest` an installed program.
  return isRun && !second.includes('.') ? tasks : ifAny(tasks)
}

const rule = /^([^\s#=:][^#=:\n]*):(?!:?=)(.*)((?:\n(?:\t.*|#.*|(?=\n)))*)/gm

/** A target runs its prerequisites too, and all that stands outside the rules can change what any of them does. */
function makeTargets(project: Project, [main]: string[], asked: string[]): Tasks {
  if (main === undefined) return whole([])
  const folder = parentOf(main)
  const textAt = (path: string): string => project.file(path).text.replaceAll('\r\n', '\n').replaceAll('\\\n', ' ')
  const included = Array.from(textAt(main).matchAll(/^[s-]?include[ \t]+(.*)/gm))
    .flatMap(([, names]) => wordsIn(names))
    .flatMap((name) => resolvePath(folder, name) ?? [])
  const files = [main, ...included.filter((path) => project.tree.typeOf(path))]
  const rulesIn = (path: string): {path: string; name: string; needs: string; recipe: string}[] =>
    [...textAt(path).matchAll(rule)].flatMap(([, names, needs = '', recipe = '']) =>
      wordsIn(names).map((name) => ({path, name, needs, recipe: recipe.replace(/\n(?:#.*|(?=\n|$))/g, '')}))
    )
  const rules = groupBy(files.flatMap(rulesIn), ({name}) => name)
  const reached = new Set(
    asked.length > 0 ? asked : [...rules.keys()].filter((name) => !name.startsWith('.')).slice(0, 1)
  )
  if ([...reached].some((name) => !rules.has(name))) return whole(files)
  const outsideRules = (path: string): string =>
    textAt(path)
      .replace(rule, '')
      .replace(/^(?:#.*)?\n/gm, '')
  const pieces: Piece[] = files.map((path) => ({path, part: 'the variables', text: outsideRules(path)}))
  const assignments = pieces.flatMap(({text}) => [...text.matchAll(/^(\w+)[ \t]*[:?]?=[ \t]*(.*)/gm)])
  const variables = new Map([
    ['MAKE', 'make'],
    ...assignments.map(([, name = '', value = '']) => [name, value] as const)
  ])
  const steps: Step[] = []
  for (const part of reached)
    for (const {path, needs, recipe} of rules.get(part) ?? []) {
      for (const name of wordsIn(needs)) reached.add(name)
      pieces.push({path, part, text: needs + recipe})
      const line = recipe
        .replace(/^\t[@+-]*/gm, '')
        .replace(/\$[({](\w+)[)}]/g, (use, name) => variables.get(name) ?? use)
      steps.push({line, folders: [folder]})
    }
  return {pieces, steps}
}
