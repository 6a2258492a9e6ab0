// Broken YAML that hosts read all the same, such as `description: Sort mail: inbox first`.

import {type Document, type Project, type Report, spanOf} from '@skillfence/core'
import {objectionsToUnquoted, onUnquoted, type Place, type Reader, statusOf, whatHostsDo} from '@skillfence/model'

/**
 * A value that lacks its quotes is no error where every host that the file is meant for reads it whole. It is then a
 * warning if another host skips the skill or command. What is published is meant for hosts that we cannot know.
 */
export function whereRepaired(project: Project, file: Document, place: Place, found: Report): Report {
  const {type, plugin, readers, scanners} = place
  if (type === 'instructions' || plugin || scanners.length === 0) return found
  const readsWhole = ({host}: Reader): boolean => {
    const {fields = {}, otherKeys = [], unquoted} = host[type] ?? {}
    if (onUnquoted(file, host[type]) === undefined) return Object.keys(fields).length + otherKeys.length === 0
    const {state, isMeant} = statusOf(project, file, host, place)
    // With a host that repairs only a colon, the file is one edit from being lost.
    return unquoted?.brackets === 'reads' && (state === 'whole' || isMeant === true)
  }
  const owners = readers.filter(({judges}) => judges)
  if (owners.length === 0 || !owners.every(readsWhole)) return found
  const skips = objectionsToUnquoted(file, type, readers)
  // An agent names its own host's tools and models, so nobody misses it in another.
  if (skips.length > 0 && type !== 'agent')
    return {...found, problem: `${found.problem}, so ${whatHostsDo(skips, type)}`, severity: 'warning'}
  // Only a command's hint has been measured, so its description is still held to valid YAML where a host reads one.
  const isInDescription = typeof found.at === 'object' && file.text.startsWith('description:', spanOf(found.at).start)
  const isUnmeasured = type === 'command' && isInDescription && owners.some(({host}) => host.command?.unquoted)
  return {...found, isPedantic: !isUnmeasured}
}
