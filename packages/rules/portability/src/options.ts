import {type ContextOf, option, texts} from '@skillfence/core'
import {allHosts} from '@skillfence/hosts'
import {byHostOption, entryNames} from '@skillfence/model'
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

/** These are run only where they are named, so that a config that leaves `checks` out keeps its verdicts. */
const namedOnly = ['conflict-markers', 'home-folder', 'hidden-text'] as const

export const options = {
  checks: option(
    'Which checks to run. `conflict-markers`, `home-folder` and `hidden-text` run only where they are named.',
    v.array(v.picklist([...checkNames, ...namedOnly])),
    [...checkNames]
  ),
  entryNames: option('File names that hosts look for in this exact case.', texts, entryNames(allHosts)),
  byHost: byHostOption('Whether a byte order mark counts only where a host that reads the file minds it.', ['bom'])
}

export type PortabilityContext = ContextOf<typeof options>
