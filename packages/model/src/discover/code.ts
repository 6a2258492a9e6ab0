import type {Project} from '@skillfence/core'
import type {CodeFacts, Host} from '@skillfence/hosts'
import {codeGlobsOf, isRunAsNamed} from '../hooks/programs.js'
import {isOnlyMarketplace, pluginOf} from '../manifests/plugins.js'

/** The hosts for which a file is code, or permission rules, as a whole. */
export function codeReadersOf(project: Project, path: string): {host: Host; facts: CodeFacts}[] {
  return codeGlobsOf(project).filter(({host, facts, globs}) => {
    const plugin = facts.inPlugin ? pluginOf(project, path) : undefined
    return facts.inPlugin
      ? plugin?.owners.includes(host) &&
          globs.selects(path.slice(plugin.root.length)) &&
          !isOnlyMarketplace(project, plugin)
      : globs.selects(path) && isRunAsNamed(facts, path)
  })
}
