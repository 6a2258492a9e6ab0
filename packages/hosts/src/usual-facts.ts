// Facts that hold for several hosts, for each to spread into its own.

import {toList, words} from '@skillfence/core'
import type {ConfigFacts} from './facts.js'
import {documented, observed} from './outcome.js'
import type {Shape} from './shape.js'

/** A file in which a host takes comments and trailing commas, and which it ignores if it cannot parse it even so. */
export const lenientJson = {
  allows: ['comments', 'trailing commas'],
  broken: documented('voided')
} satisfies Partial<ConfigFacts>

/** For a host that was seen to skip a file whose frontmatter is absent, or does not start it. */
export const needsFrontmatter = {noFrontmatter: observed('dropped'), strayFrontmatter: observed('dropped')}

/** All that the docs of most hosts say of a server. */
export const commandOrUrl: Shape = {outcome: documented('dropped'), is: 'map', needsOneOf: ['command', 'url']}
export const usualServer: Shape = {...commandOrUrl, keys: {command: {is: 'text'}, args: {is: 'list'}, env: {is: 'map'}}}

/** For `home`: some names in the user's folder `from`, each read as the same name in the project's `folder` is. */
export function readAsIn(folder: string, names: string | string[], from = ''): Record<string, string> {
  const all = toList(names).flatMap(words)
  return Object.fromEntries(all.map((name) => [from + name, folder + name]))
}
