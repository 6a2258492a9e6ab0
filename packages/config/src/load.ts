// Loading needs no schema and no rule, so the hook can tell cheaply that a write is none of its business.

import fs from 'node:fs'
import nodePath from 'node:path'
import {configName, type Rule, toProjectPath} from '@skillfence/core'
import {contentOf, missing, type Overlay, readContentAt, realFolder, unreadable} from '@skillfence/project'
import {defaultConfig, type Layers, type Read, readLayers} from './layers.js'
import {type Merged, mergeLayers} from './merge.js'
import type {Shipped} from './shipped/all.js'
import {shipped} from './shipped.js'

/** A project's config with all that it extends. It has been merged, and not yet checked. */
export interface Config extends Layers {
  root: string
  merged: Merged
  read: Read
}

export interface LoadOptions {
  /** What stands in for saved files, by absolute path. */
  overlay?: Overlay | undefined
  /** A config to use in place of the root's own: a file, or a shipped name. */
  config?: string | undefined
  /** The shipped configs, for other hosts than those that ship. */
  configs?: Shipped | undefined
  /** A folder that nothing is read outside of. */
  within?: string | undefined
  /** The rules whose names may stand for their ids. */
  rules?: readonly Pick<Rule, 'id' | 'name'>[]
}

export function loadConfig(
  root: string,
  {overlay = new Map(), config, rules = [], within, configs = shipped}: LoadOptions = {}
): Config {
  const read: Read = (absolute) => {
    if (within !== undefined && toProjectPath(within, realFolder(absolute)) === undefined)
      return unreadable(
        'it lies outside the project',
        'copy it in, or list this folder under "trust" in the config above'
      )
    const laid = overlay.get(absolute)
    if (typeof laid === 'string') return contentOf(laid)
    if (laid === null) return missing
    return laid && 'read' in laid ? laid.read() : readContentAt(absolute)
  }
  const file = nodePath.join(root, configName)
  const hasConfig = overlay.has(file) ? overlay.get(file) !== null : fs.existsSync(file)
  const layers = readLayers(config ?? (hasConfig ? file : defaultConfig), root, read, configs)
  return {...layers, root, merged: mergeLayers(layers.layers, rules), read}
}
