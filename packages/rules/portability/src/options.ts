import type {ContextOf} from '@skillfence/core'
import {option, texts} from '@skillfence/core'
import {allHosts, byHostOption, entryNames} from '@skillfence/hosts'
import * as v from 'valibot'

export const checkNames = [
  'bom',
  'encoding',
  'entry-case',
  'case-collision',
  'symlink-as-text',
  'unclosed-fence',
  'invisible',
  'host-text'
] as const

export const options = {
  checks: option('Which checks to run.', v.array(v.picklist(checkNames)), [...checkNames]),
  entryNames: option('File names that hosts look for in this exact case.', texts, entryNames(allHosts)),
  byHost: byHostOption('Whether a byte order mark counts only where a host that reads the file minds it.', ['bom'])
}

export type PortabilityContext = ContextOf<typeof options>
