// The keys and patterns that OpenCode takes without a word, and that match nothing.

import {listed, own} from '@skillfence/core'
import {chained, type Flaw, flawOfRegExp, seen, shown, told, withoutBraces} from '../src/permission-flaws.js'

const respelt = (id: string, problem: string, meant: string): Flaw => seen(id, problem, `write ${shown(meant)}`, meant)

const meantKeys: Record<string, string> = {
  write: 'edit',
  shell: 'bash',
  Shell: 'bash',
  Bash: 'bash',
  Read: 'read',
  Edit: 'edit',
  Write: 'edit'
}

export function flawOfKey(key: string): Flaw | undefined {
  const meant =
    own(meantKeys, key) ??
    (key.startsWith('mcp__') ? key.slice('mcp__'.length).replace(/__|$/, (end) => (end ? '_' : '_*')) : undefined)
  if (meant) return respelt('dead-permission-key', 'is the name of no tool', meant)
  return key === 'mcp'
    ? seen('dead-permission-key', 'is the name of no tool', 'name a server, as in "github_*"')
    : undefined
}

/** Programs whose next word is never a name with a colon in it, as that of a script can be. */
const takesPlainWords =
  /^(?:[\w-]+|(?:git|gh|npm|kubectl|terraform|cargo|go|rm|docker) (?!run\b|pull\b|push .|show\b)[\w -]+):\*$/

export function flawOfPattern(key: string, pattern: string): Flaw | undefined {
  if (key === 'bash') {
    if (takesPlainWords.test(pattern))
      return respelt('colon-star', 'ends in ":*", where the colon is only a character', `${pattern.slice(0, -2)} *`)
    const isChained = /^[^"']*(?:\||&&)/.test(pattern)
    return (
      flawOfRegExp(pattern, told) ?? (isChained ? chained('joins commands, though each is matched alone') : undefined)
    )
  }
  if (key !== 'read' && key !== 'edit') return undefined
  const [lead] = /^\.?\//.exec(pattern) ?? []
  if (lead) {
    const problem = `starts with "${lead}", and no path does`
    return /^\/(?:Users|home|etc|tmp|var|root|usr)\//.test(pattern)
      ? seen('rooted-path', problem, 'put a path outside the project under "external_directory"')
      : respelt('rooted-path', problem, pattern.slice(lead.length))
  }
  const paths = withoutBraces(pattern)?.map(shown)
  return paths && seen('braces', 'has braces, which are only characters here', `write ${listed(paths, 'and')}`)
}
