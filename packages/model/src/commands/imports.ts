// The project's own files that a script loads, in any language but a shell's.

import {
  ancestorsOf,
  childOf,
  escapeRegExp,
  extensionOf,
  type Field,
  isFolder,
  leavesOf,
  nameOf,
  namesUnder,
  type Project,
  parentOf,
  resolvePath,
  unique
} from '@skillfence/core'
import {configRootOf} from '@skillfence/hosts'
import {followedExtensions, isProgram, pathNamedBy} from './called.js'
import {packagesNamed} from './tasks.js'
import type {Leads} from './trail.js'

const isFile = ({tree}: Project, path: string): boolean => ['file', 'link'].includes(tree.typeOf(path) ?? '')

export function isDataFile(name: string): boolean {
  return /\.(?:jsonc?|ya?ml|toml|txt|conf|ini|list|env)$/.test(name) && nameOf(name) !== 'package.json'
}

const imported = /\b(from|import|require|require_relative)[\s(]{0,20}["'`]([^\s"'`]{1,200})["'`]/g
const computed = /\b(?:import|require|import_module|__import__)\((?!\s*["'`][^"'`$]*["'`]\s*[,)])[^\n)]{1,80}\)/g
const quoted = /["'`}]([\w./-]{1,200})["'`]/g
const startsPrograms = /\b(?:exec|spawn)(?:File)?(?:Sync)?\(|\b(?:execa|subprocess|popen|system)\b|\$`/
const shellLine = /\b(?:exec|execSync|system|run|check_\w+)\(\s*["'`]((?:npm|pnpm|yarn|make) [^"'`\n]+)/g

/** `folders` are where the script may be started from. */
export function importsOf(project: Project, {path, text}: {path: string; text: string}, folders: string[]): Leads {
  const code = text.replace(/^[ \t]*(?:#|\/\/|\*).*/gm, '')
  const here = parentOf(path)
  const gaps: string[] = code.match(computed) ?? []
  const modules = Array.from(code.matchAll(imported)).flatMap(([, keyword, name = '']) => {
    if (name.endsWith('.json')) return []
    const found = moduleOf(project, path, keyword === 'require_relative' ? `./${name}` : name)
    // Any other name is an installed package's.
    if (!found && /^(?:[.#~$]|@\/)/.test(name)) gaps.push(name)
    return found ?? []
  })

  // `join(here, 'lib', 'a.js')` and `HERE / "lib" / "a.py"` both name lib/a.js or lib/a.py.
  const joined = code.replace(/["'][ \t]{0,9}[,/][ \t]{0,9}["']/g, '/')
  const names = Array.from(`${code}\n${joined}`.matchAll(quoted), ([, name = '']) => name)
  // A task runner's file, or a script that starts programs, may name one in the middle of a command line.
  const inCommands = !isProgram(path) || startsPrograms.test(code) ? code.split(/[^\w./-]+/) : []
  const found = (written: string[], starts: string[]): string[] =>
    unique(written).flatMap((name) => pathNamedBy(project, name.replace(/^\//, ''), starts) ?? [])
  const searched = code.includes('sys.path') ? found(names, [here, ...folders]).filter((one) => one.endsWith('/')) : []
  const paths = [
    ...modules,
    ...found(names.filter(isProgram), [here]),
    ...found(inCommands.filter(isProgram), [here, ...folders]),
    ...(['py', ''].includes(extensionOf(path)) ? pythonImports(project, path, code, [...searched, ...folders]) : [])
  ]
  const lines = Array.from(code.matchAll(shellLine), ([, line = '']) => ({line, folders}))
  return {
    steps: [...unique(paths).map((one) => ({path: one, folders})), ...lines],
    data: found(names.filter(isDataFile), [here, ...folders]),
    gaps
  }
}

/** The file that an import leads to. For a workspace's package, or a name that is partly computed, it is a folder. */
function moduleOf(project: Project, importer: string, name: string): string | undefined {
  if (name.includes('${')) return pathNamedBy(project, name, [parentOf(importer)])
  const targets = name.startsWith('.') ? [parentOf(importer) + name] : aliasedBy(project, importer, name)
  const spellings = targets.flatMap((target) => {
    const stems = [target.replace(/\.[cm]?js$/, ''), `${target}/index`]
    return [target, ...stems.flatMap((stem) => followedExtensions.map((end) => `${stem}.${end}`))]
  })
  const file = spellings.flatMap((one) => resolvePath('', one) ?? []).find((one) => isFile(project, one))
  const scoped = /^@[\w.-]+\/[\w.-]+/.exec(name)?.[0]
  return file ?? (scoped && packagesNamed(project, [scoped]).map(parentOf).find(Boolean))
}

const aliasMaps = {'tsconfig.json': 'compilerOptions.paths', 'package.json': 'imports', 'deno.json': 'imports'}

/** With `"@/*": ["./src/*"]` in a tsconfig.json above the script, `@/a` is `./src/a` from there. */
function aliasedBy(project: Project, importer: string, name: string): string[] {
  const aliasesIn = (path: string, key: string): Field[] =>
    key.split('.').reduce(childOf, configRootOf(project.file(path)))?.children ?? []
  return ancestorsOf(importer).flatMap((folder) =>
    Object.entries(aliasMaps)
      .flatMap(([file, key]) => aliasesIn(folder + file, key))
      .filter(({key}) => (key.endsWith('*') ? name.startsWith(key.slice(0, -1)) : name === key))
      .flatMap((alias) => {
        const rest = name.slice(alias.key.length - 1)
        return leavesOf(alias).map(({value}) => folder + String(value).replace('*', () => rest))
      })
  )
}

const pythonImport =
  /(?:(?:^|[;"'])[ \t]*(?:from[ \t]+(\.*)([\w.]*)[ \t]+)?import[ \t]+|import_module\(["'])(\([\w\s,]*|[\w., \t]*)/gm

function pythonImports(project: Project, path: string, code: string, searched: string[]): string[] {
  return [...code.matchAll(pythonImport)].flatMap(([, dots = '', from = '', names = '']) => {
    // A script often puts a folder above it on the search path.
    const folders = dots ? ancestorsOf(path).slice(dots.length - 1, dots.length) : [...ancestorsOf(path), ...searched]
    return (names.match(/[\w.]+/g) ?? []).flatMap((name) => moduleFiles(project, `${from}.${name}`, unique(folders)))
  })
}

/** The files that Python runs on its way to a dotted name. */
export function moduleFiles(project: Project, dotted: string, folders: string[]): string[] {
  const steps = dotted.split('.').filter(Boolean)
  const stems = steps.map((_, index) => steps.slice(0, index + 1).join('/'))
  return folders
    .flatMap((folder) => [folder, `${folder}src/`])
    .flatMap((folder) => stems.flatMap((stem) => [`${folder}${stem}.py`, `${folder}${stem}/__init__.py`]))
    .filter((path) => isFile(project, path))
}

/** The folders of its own module that a Go file, or the Go files directly in a folder, import. */
export function goImportsOf(project: Project, path: string): string[] {
  const sources = (isFolder(path) ? namesUnder(project, path).map((name) => path + name) : [path]).filter((one) =>
    /(?<!_test)\.go$/.test(one)
  )
  const root = sources[0] && ancestorsOf(sources[0]).find((folder) => isFile(project, `${folder}go.mod`))
  const name = root === undefined ? undefined : /^module[ \t]+(\S+)/m.exec(project.file(`${root}go.mod`).text)?.[1]
  if (name === undefined) return []
  const imports = new RegExp(`"${escapeRegExp(name)}/([\\w./-]+)"`, 'g')
  return sources.flatMap((one) =>
    [...project.file(one).text.matchAll(imports)].flatMap(
      ([, inner]) => pathNamedBy(project, `${inner}/`, [root ?? '']) ?? []
    )
  )
}
