import nodePath from 'node:path'
import {fileURLToPath, pathToFileURL} from 'node:url'
import {type Config, isPluginId, located, pluginIdForm} from '@skillfence/config'
import type {Maybe, Rule} from '@skillfence/core'
import {
  andThen,
  attempt,
  CannotRun,
  digestOf,
  inTurn,
  isRecord,
  lazily,
  listed,
  quote,
  reasonOf
} from '@skillfence/core'
import {readContentAt} from '@skillfence/project'
import type {OpenOptions} from './open.js'
import {isTrusted} from './trust.js'
export interface Plugins {
  rules: Rule[]
  /** The ids of those that were not loaded. */
  skipped: Set<string>
  /** Whether that was because the project is not trusted. */
  isUntrusted: boolean
}

export function loadPlugins(config: Config, options: OpenOptions, ruleModule?: URL): Maybe<Plugins> {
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
        return andThen(
          given === 'load' ? importRule(id, file, ruleModule) : given,
          (rule) => void plugins.rules.push(rule)
        )
      },
      (error) => {
        const failure = new CannotRun([
          located(
            {
              keys: ['plugins', id],
              text: `plugin ${id} (${specifier}) failed to load: ${reasonOf(error)}`,
              hint: 'fix it, or take it out of "plugins"'
            },
            config.layers
          )
        ])
        if (!options.onUnloaded) throw failure
        plugins.skipped.add(id)
        options.onUnloaded(failure)
      }
    )
  )
  return andThen(loaded, () => plugins)
}

export function resolvePlugin(specifier: string, from: string): string {
  const isPath = /^\.\.?[/\\]/.test(specifier) || nodePath.isAbsolute(specifier)
  if (isPath) return nodePath.resolve(nodePath.dirname(from), specifier.replaceAll('\\', '/'))
  return fileURLToPath(resolver().resolve(specifier, pathToFileURL(from).href))
}

const resolver = lazily<typeof import('import-meta-resolve')>(import.meta.url, 'import-meta-resolve')

let isLent = false

/** Lets a rule import `skillfence/rule` from the Skillfence that runs it, where the project has none of its own. */
async function lendRuleModule(file: string, ruleModule: URL): Promise<void> {
  try {
    if (!isLent) resolver().resolve('skillfence/rule', pathToFileURL(file).href)
  } catch {
    const hook = `export const resolve = (name, context, next) => next(name, context).catch((error) => name === 'skillfence/rule' ? next(${JSON.stringify(ruleModule.href)}) : Promise.reject(error))`
    isLent = true
    const {register} = await import('node:module')
    register(`data:text/javascript,${encodeURIComponent(hook)}`)
  }
}

async function importRule(id: string, file: string, ruleModule: URL | undefined): Promise<Rule> {
  if (ruleModule) await lendRuleModule(file, ruleModule)
  const {text, obstacle} = readContentAt(file)
  if (obstacle) throw new Error(`${nodePath.basename(file)} ${obstacle.problem}`)
  // Node keeps a module for as long as its URL stays the same, and an editor must see an edited rule.

  const {default: exported} = await import(`${pathToFileURL(file).href}?${digestOf(text)}`)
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
