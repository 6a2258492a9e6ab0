// Names that several hosts use alike, and that so belong to none of their folders.

import {nameOf} from '@skillfence/core'

export function isPluginManifest(path: string): boolean {
  return nameOf(path) === pluginManifestName
}

export const pluginManifestName = 'plugin.json'

/** A marketplace lists plugins, and lies where a plugin's manifest would. */
export function isMarketplaceManifest(path: string): boolean {
  return nameOf(path) === 'marketplace.json'
}

/** A file such as CLAUDE.local.md is one person's, and is not committed. */
export function hasPersonalName(path: string): boolean {
  return nameOf(path).includes('.local.')
}

/** Keys of a hook's handler that only say how it is shown. */
export const handlerLabels = ['name', 'description', 'statusMessage', 'comment', 'show_output']

/** How a hook's code refuses something: by exit code 2, or by a reply that says so. */
export const refusalInCode = /\b(?:exit(?:Code)?|return)\W{1,3}2\b|["'](?:block|deny)\b|\bcontinue\W{1,4}false/i

/** A reply by which a hook lets a call run with no prompt. */
export const approvalInCode = /["'](?:allow|approve)\\?["']/

/** A server's name with no tool after it, where tools are named as in `mcp__github__merge`. */
export const serverWithoutTool = /^mcp__(?:(?!__)[\w-])+$/

/** Keys with which people describe a skill, an agent, a plugin or a server. No host is known to act on one. */
export const descriptiveKeys = `name title displayName display-name display_name description summary version license
  author authors owner maintainer maintainers homepage repository url keywords tags category categories metadata
  compatibility icon logo emoji color created updated date last_updated lastUpdated status examples usage`
