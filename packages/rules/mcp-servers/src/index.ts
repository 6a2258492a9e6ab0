import {defineRule} from '@skillfence/core'
import {
  heldBy,
  objectionsToServers,
  objectionsToToolNames,
  reachOfPlace,
  serverSetsOf,
  verdicts
} from '@skillfence/model'
import {namesIn} from '@skillfence/rule-kit'

export const rule = defineRule({
  id: 'V28',
  name: 'mcp-servers',
  description: 'An MCP server stands under the key, and has the shape and the variables, that its host takes.',
  reads: 'path',
  affectedBy: reachOfPlace,
  check({file, project, report, examined}) {
    const ofTools = objectionsToToolNames(project, file, (field) => namesIn(file, field))
    verdicts(ofTools, 'tool').forEach(report)
    const objections = serverSetsOf(project, file).flatMap((set) => {
      examined(set.servers.length)
      return heldBy(set.reader, objectionsToServers(project, file, set))
    })
    verdicts(objections, 'server').forEach(report)
  }
})
