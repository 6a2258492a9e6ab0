import {createRequire} from 'node:module'
import nodePath from 'node:path'
import type {Problem} from '@skillfence/core'
import {isRecord, Lines, own, repeatedKeys, toList} from '@skillfence/core'
import {parseJson} from '@skillfence/languages'
import type {Content} from '@skillfence/project'
import type {Shipped} from './shipped/all.js'

export type Read = (absolute: string) => Content

/** One config file, as it is written. */
export interface Layer {
  /** `skillfence:audit`, or a path from the project root. */
  source: string
  /** A shipped config has no file. */
  file: string | undefined
  value: Record<string, unknown>
  /** The configs that extend it, directly or not. */
  extendedBy: string[]
}

export interface Layers {
  /** In the order they apply: each file after all that it extends. */
  layers: Layer[]
  /** Every file that was asked for, whether or not it parsed. */
  files: string[]
  problems: Problem[]
}

const shippedPrefix = 'skillfence:'
export const defaultConfig = `${shippedPrefix}recommended`

/** Reads a config, given as a file or as a shipped name, with all that it extends. */
export function readLayers(entry: string, root: string, read: Read, shipped: Shipped): Layers {
  const found: Layers = {layers: [], files: [], problems: []}
  const seen = new Set<string>()

  function visit(id: string, trail: string[]): void {
    const isShipped = id.startsWith(shippedPrefix)
    const source = isShipped ? id : nodePath.relative(root, id).replaceAll(nodePath.sep, '/')
    if (trail.includes(id)) return void found.problems.push({text: `config extends: ${source} extends itself`})
    if (seen.has(id)) return
    seen.add(id)
    if (!isShipped) found.files.push(id)
    const value = isShipped ? shippedConfig(shipped, id, found.problems) : parseConfig(read(id), source, found.problems)
    if (!value) return
    for (const specifier of toList(value.extends)) {
      const parent = typeof specifier === 'string' ? resolveExtends(shipped, specifier, id, found.problems) : undefined
      if (parent) visit(parent, [...trail, id])
    }
    const layer = {source, file: isShipped ? undefined : id, value, extendedBy: trail}
    found.problems.push(...rivalPlugins(layer, found.layers))
    found.layers.push(layer)
  }

  visit(entry, [])
  return found
}

/** A config may replace a plugin of one that it extends. Between any other two, one rule would be lost in silence. */
function rivalPlugins(layer: Layer, earlier: Layer[]): Problem[] {
  const moduleOf = ({file = '', value: {plugins}}: Layer, id: string): unknown => {
    const specifier = isRecord(plugins) ? own(plugins, id) : undefined
    return typeof specifier === 'string' && specifier.startsWith('.')
      ? nodePath.resolve(file, '..', specifier)
      : specifier
  }
  return Object.keys(isRecord(layer.value.plugins) ? layer.value.plugins : {}).flatMap((id) =>
    earlier
      .filter(
        (other) =>
          !other.extendedBy.includes(layer.file ?? '') &&
          moduleOf(other, id) &&
          moduleOf(other, id) !== moduleOf(layer, id)
      )
      .map((other) => ({
        text: `config plugins: two rules have the id ${JSON.stringify(id)}, in ${other.source} and ${layer.source}`,
        hint: 'give each its own'
      }))
  )
}

function shippedConfig(shipped: Shipped, id: string, problems: Problem[]): Layer['value'] | undefined {
  const value = own(shipped, id.slice(shippedPrefix.length))
  const names = Object.keys(shipped).filter((name) => !name.includes('/'))
  const hint = `the shipped configs are ${names.map((name) => shippedPrefix + name).join(', ')}`
  if (!value) problems.push({text: `config extends: unknown config ${JSON.stringify(id)}`, hint})
  return value
}

function parseConfig({text, obstacle}: Content, source: string, problems: Problem[]): Layer['value'] | undefined {
  const fail = (problem: string, hint?: string, offset?: number): undefined => {
    const line = offset === undefined ? undefined : new Lines(text).pointAt(offset).line
    const place = line ? {line, about: `${source} ${problem}`} : undefined
    problems.push({text: `config ${source}${line ? `:${line}` : ''}: ${problem}`, hint, place})
  }
  if (obstacle) return fail(obstacle.problem, obstacle.advice)
  const parsed = parseJson(text, 'lenient')
  if (parsed.status === 'invalid') return fail(`invalid JSON (${parsed.reason})`, undefined, parsed.offset)
  if (parsed.status !== 'ok' || !isRecord(parsed.root.value)) return fail('expected an object')
  for (const {key, keyAt} of repeatedKeys(parsed.root))
    fail(`key ${JSON.stringify(key)} is there twice`, 'keep one', keyAt.start)
  return parsed.root.value
}

function resolveExtends(shipped: Shipped, specifier: string, from: string, problems: Problem[]): string | undefined {
  if (specifier.startsWith(shippedPrefix)) return specifier
  if (/^\.\.?[/\\]/.test(specifier) || nodePath.isAbsolute(specifier)) {
    return nodePath.resolve(nodePath.dirname(from), specifier.replaceAll('\\', '/'))
  }
  for (const candidate of [specifier, `${specifier}/rules.config.json`]) {
    try {
      const file = createRequire(from).resolve(candidate)
      if (/\.jsonc?$/.test(file) && !file.endsWith('package.json')) return file
    } catch {
      // The next candidate may resolve, and the problem below covers both.
    }
  }
  const hint = own(shipped, specifier)
    ? `did you mean "${shippedPrefix}${specifier}"?`
    : 'install a package whose entry is a JSON file or that has a rules.config.json, or start a path with ./'
  problems.push({text: `config extends: cannot find ${JSON.stringify(specifier)}`, hint})
  return undefined
}
