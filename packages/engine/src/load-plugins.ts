import nodePath from 'node:path'
import {fileURLToPath, pathToFileURL} from 'node:url'
import type {Config} from '@skillfence/config'
import {isPluginId, loadConfig, outerRoots, pluginIdForm} from '@skillfence/config'
import type {Maybe, Rule} from '@skillfence/core'
import {
  andThen,
  attempt,
  CannotRun,
  Globs,
  inTurn,
  isRecord,
  lazily,
  listed,
  quote,
  reasonOf,
  withoutSlash
} from '@skillfence/core'
import {findRoot, folderFrom, readContentAt} from '@skillfence/project'
import type {OpenOptions} from './open.js'
export interface Plugins {
  rules: Rule[]
  /** The ids of those that were not loaded. */
  skipped: Set<string>
  /** Whether that was because the project is not trusted. */
  isUntrusted: boolean
}

export function loadPlugins(config: Config, options: OpenOptions): Maybe<Plugins> {
  const named = [...config.merged.plugins]
  const plugins: Plugins = {
    rules: [],
    skipped: new Set(),
    isUntrusted: named.length > 0 && !isTrusted(config.root, options)
  }
  const loaded = inTurn(named, ([id, {specifier, from}]) =>
    attempt(
      () => {
        if (!isPluginId(id)) throw new Error(pluginIdForm)
        if (plugins.isUntrusted) return void plugins.skipped.add(id)
        const file = resolvePlugin(specifier, from)
        const given = options.plugin?.(id, file, config) ?? 'load'
        if (given === 'skip') return void plugins.skipped.add(id)
        return andThen(given === 'load' ? importRule(id, file) : given, (rule) => void plugins.rules.push(rule))
      },
      (error) => {
        throw new CannotRun([
          {
            text: `plugin ${id} (${specifier}) failed to load: ${reasonOf(error)}`,
            hint: 'fix it, or take it out of "plugins"'
          }
        ])
      }
    )
  )
  return andThen(loaded, () => plugins)
}

/** Code runs from the config where the run starts, and from a nested one that a trusted config above it lists. */
function isTrusted(root: string, {cwd = root, config}: OpenOptions): boolean {
  if (config !== undefined || root === findRoot(cwd, cwd)) return true
  return outerRoots(root, cwd).some((above) => {
    const folders = loadConfig(above).merged.trust.map((glob) => `${withoutSlash(glob)}/`)
    return new Globs(folders).selects(folderFrom(above, root)) && isTrusted(above, {cwd})
  })
}

function resolvePlugin(specifier: string, from: string): string {
  const isPath = /^\.\.?[/\\]/.test(specifier) || nodePath.isAbsolute(specifier)
  if (isPath) return nodePath.resolve(nodePath.dirname(from), specifier.replaceAll('\\', '/'))
  return fileURLToPath(resolver().resolve(specifier, pathToFileURL(from).href))
}

const resolver = lazily<typeof import('import-meta-resolve')>(import.meta.url, 'import-meta-resolve')

async function importRule(id: string, file: string): Promise<Rule> {
  const {text, fault} = readContentAt(file)
  if (fault) throw new Error(`${nodePath.basename(file)} ${fault.problem}`)
  // Node keeps a module for as long as its URL stays the same, and an editor must see an edited rule.
  const {createHash} = await import('node:crypto')
  const {default: exported} = await import(
    `${pathToFileURL(file).href}?${createHash('sha256').update(text).digest('hex')}`
  )
  if (typeof exported === 'function') return (await import('./wrap-plugin.js')).ruleFromPlugin(id, exported)
  return ruleFromObject(id, exported)
}

const readable = ['path', 'text', 'fields', 'markdown']

function ruleFromObject(id: string, exported: unknown): Rule {
  if (!isRecord(exported)) throw new Error('its default export is neither a rule nor a unified plugin')
  const {description, reads, check, options = {}} = exported
  if (typeof description !== 'string') throw new Error('the rule needs a "description"')
  if (!readable.includes(String(reads)))
    throw new Error(`the rule's "reads" must be ${listed(readable.map(quote), 'or')}`)
  if (typeof check !== 'function') throw new Error('the rule needs a "check" function')
  if (!isRecord(options) || !Object.values(options).every((schema) => isRecord(schema) && schema.kind === 'schema'))
    throw new Error('each of its "options" must be made with `option` from skillfence/rule')
  // Nothing says what else it reads, so the hook takes it that any write may matter.
  return {name: id, affectedBy: () => ({under: ''}), ...exported, id} as unknown as Rule
}
