// Frontmatter keys that no single host gives a meaning, and slips for those that one does.

import {type Document, isSlip} from '@skillfence/core'
import {documented, type ListedType} from '@skillfence/hosts'
import type {Reader, ReaderOutcome} from '../verdict.js'

/** Words that are keys of their own in many files, however near they are to one that a host reads. */
export const commonKeys =
  'mode tools content agent agents target targets models path skill permission permissions'.split(' ')

/** Keys that only describe a file, so that a slip in one changes nothing that it does. */
export const inertKeys =
  'license compatibility metadata version color display-name displayName experimental fallback'.split(' ')

/** A key is a slip only when it is near one that a host reads, and no host that reads the file takes it as it is. */
export function objectionsToSlip(
  file: Document,
  key: string,
  type: ListedType,
  readers: readonly Reader[]
): (ReaderOutcome & {meant: string})[] {
  const known = readers.map(({host}) => [
    ...Object.keys(host[type]?.fields.keys ?? {}),
    ...(host[type]?.otherKeys ?? [])
  ])
  if ([commonKeys, ...known].some((keys) => keys.includes(key))) return []
  return readers.flatMap((reader, index) => {
    const confused = Object.entries(reader.host[type]?.confusions ?? {}).find(([wrong]) => isSlip(key, wrong))?.[1]
    const meant = confused ?? known[index]?.find((candidate) => isSlip(key, candidate))
    return meant && !file.field(meant) ? {reader, meant, outcome: documented('ignored')} : []
  })
}
