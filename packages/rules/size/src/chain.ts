import {ancestorsOf, type Context} from '@skillfence/core'
import {asksHosts, type ByHost, objectionsToChain, overflowOf, verdicts} from '@skillfence/model'

type ChainContext = Context<{maxChainBytes?: number | undefined; byHost: ByHost<'chain' | 'file'>}>

/** The team's own limit takes the place of the hosts'. */
export function checkChain({file, options, project, report}: ChainContext): void {
  const isByHost = asksHosts(options, 'chain')
  if (options.maxChainBytes !== undefined) {
    const chain = ancestorsOf(file.path)
      .map((folder) => folder + file.name)
      .filter((path) => project.listing.has(path))
    const found = overflowOf(project, chain, options.maxChainBytes)
    if (found)
      report({...found, advice: 'cut it, since a host drops the rest', severity: isByHost ? 'warning' : 'error'})
  } else if (isByHost) verdicts(objectionsToChain(project, file), 'file').forEach(report)
}
