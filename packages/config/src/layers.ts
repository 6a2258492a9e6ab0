import {createRequire} from 'node:module'
import nodePath from 'node:path'
import {isRecord, Lines, nearest, own, type Problem, repeatedKeys, type Span, toList} from '@skillfence/core'
import {parseJson} from '@skillfence/languages'
import type {Content} from '@skillfence/project'
import {located, placeIn, type Written} from './locate.js'
import type {Shipped} from './shipped/all.js'

export type Read = (absolute: string) => Content

/** One config file, as it is written. */
export interface Layer {
  /** `skillfence:audit`, or a path from the project root. */
  source: string
  /** A shipped config has no file. */
  file: string | undefined
  written?: Written | undefined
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

  /** `blame` takes a problem to the `extends` that named this config. */
  function visit(id: string, trail: string[], blame: (problem: Problem) => void): void {
    const isShipped = id.startsWith(shippedPrefix)
    const source = isShipped ? id : nodePath.relative(root, id).replaceAll(nodePath.sep, '/')
    if (trail.includes(id)) return void blame({text: `config extends: ${source} extends itself`})
    if (seen.has(id)) return
    seen.add(id)
    if (!isShipped) found.files.push(id)
    const content = isShipped ? undefined : read(id)
    const {problem, advice} = content?.obstacle ?? {}
    if (problem) return void blame({text: `config ${source}: ${problem}`, hint: advice})
    const written = content && parseConfig(content.text, {file: id, source}, found.problems)
    const value = isShipped ? shippedConfig(shipped, id, blame) : (written?.root.value as Layer['value'] | undefined)
    if (!value) return
    for (const specifier of toList(value.extends)) {
      if (typeof specifier !== 'string') continue
      const keys = Array.isArray(value.extends) ? ['extends', specifier] : ['extends']
      const blameHere = (fault: Problem): void => void found.problems.push(located({...fault, keys}, [{written}]))
      const parent = resolveExtends(shipped, specifier, id, blameHere)
      if (parent) visit(parent, [...trail, id], blameHere)
    }
    const layer = {source, file: isShipped ? undefined : id, written, value, extendedBy: trail}
    found.problems.push(...rivalPlugins(layer, found.layers).map((rival) => located(rival, [layer])))
    found.layers.push(layer)
  }

  visit(entry, [], (problem) => found.problems.push(problem))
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
        hint: 'give each its own',
        keys: ['plugins', id]
      }))
  )
}

function shippedConfig(shipped: Shipped, id: string, blame: (problem: Problem) => void): Layer['value'] | undefined {
  const value = own(shipped, id.slice(shippedPrefix.length))
  const names = Object.keys(shipped).filter((name) => !name.includes('/'))
  const hint = `the shipped configs are ${names.map((name) => shippedPrefix + name).join(', ')}`
  const guess = nearest(id.slice(shippedPrefix.length), names)
  if (!value)
    blame({text: `config extends: unknown config ${JSON.stringify(id)}`, hint, meant: guess && shippedPrefix + guess})
  return value
}

function parseConfig(
  text: string,
  {file, source}: Pick<Written, 'file' | 'source'>,
  problems: Problem[]
): Written | undefined {
  const lines = new Lines(text)
  const fail = (problem: string, at: Span, hint?: string): undefined => {
    const place = placeIn({file, lines}, at, `config ${source}: ${problem}`)
    problems.push({text: `config ${source}:${place?.line}: ${problem}`, hint, place})
  }
  const parsed = parseJson(text, 'lenient')
  if (parsed.status === 'invalid')
    return fail(`invalid JSON (${parsed.reason})`, {start: parsed.offset, end: lines.around(parsed.offset).end})
  if (parsed.status !== 'ok' || !isRecord(parsed.root.value)) return fail('expected an object', lines.around(0))
  for (const {key, keyAt} of repeatedKeys(parsed.root))
    fail(`key ${JSON.stringify(key)} is there twice`, keyAt, 'keep one')
  return {file, source, lines, root: parsed.root}
}

function resolveExtends(
  shipped: Shipped,
  specifier: string,
  from: string,
  blame: (problem: Problem) => void
): string | undefined {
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
  const meant = own(shipped, specifier) && shippedPrefix + specifier
  const hint = meant
    ? `did you mean "${meant}"?`
    : 'install a package whose entry is a JSON file or that has a rules.config.json, or start a path with ./'
  blame({text: `config extends: cannot find ${JSON.stringify(specifier)}`, hint, meant})
  return undefined
}
