// All that is needed to say whether a path is checked. It loads no schema and no parser, for the hook's sake.
import fs from 'node:fs'
import nodePath from 'node:path'
import {
  configName,
  contentOf,
  Disk,
  findRoot,
  Listing,
  missing,
  type Overlay,
  Roots,
  readContentAt,
  toProjectPath
} from '@skillfence/project'
import {Kinds} from './kinds.js'
import {defaultConfig, type Layers, type Read, readLayers} from './layers.js'
import {type Merged, mergeLayers} from './merge.js'

export interface Layout extends Layers {
  root: string
  merged: Merged
  listing: Listing
  roots: Roots
  kinds: Kinds
  read: Read
}

export interface LayoutOptions {
  overlay?: Overlay | undefined
  /** A config to use in place of the root's own: a file, or a shipped name. */
  config?: string | undefined
  read?: Read | undefined
  /** An earlier view of the same root in this run, whose reads are used again. */
  disk?: Disk | undefined
}

export function readLayout(
  root: string,
  {overlay = new Map(), config, disk = new Disk(root), read = readerFor(root, overlay)}: LayoutOptions = {}
): Layout {
  const file = nodePath.join(root, configName)
  const hasConfig = overlay.has(configName) ? overlay.get(configName) !== null : fs.existsSync(file)
  const layers = readLayers(config ?? (hasConfig ? file : defaultConfig), root, read)
  const merged = mergeLayers(layers.layers)
  const listing = new Listing(disk.under(overlay), merged.ignore)
  const roots = new Roots(listing.disk, merged.roots)
  return {...layers, root, merged, listing, roots, kinds: new Kinds(merged.kinds, listing, roots), read}
}

function readerFor(root: string, overlay: Overlay): Read {
  return (absolute) => {
    const laid = overlay.get(toProjectPath(root, absolute) ?? '')
    if (laid === undefined) return readContentAt(absolute)
    return laid === null ? missing : contentOf(laid)
  }
}

/** The root of a folder's project, unless that is nested in the working folder's project, which ignores it. */
export function findVisibleRoot(folder: string, cwd: string): string | undefined {
  const root = findRoot(folder, cwd)
  const top = findRoot(cwd, cwd)
  for (let inner = root; toProjectPath(top, inner); ) {
    const above = findRoot(nodePath.dirname(inner), top)
    if (readLayout(above).listing.ignores(`${toProjectPath(above, inner)}/`)) return undefined
    inner = above
  }
  return root
}
