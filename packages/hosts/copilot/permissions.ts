// Copilot CLI takes no permission rules from a project, only from its flags and from what a user has approved before:
// https://docs.github.com/en/copilot/reference/copilot-cli-reference/cli-config-dir-reference

import {childOf, type Document} from '@skillfence/core'
import {sharedFile} from '../claude/permissions.js'
import {configRootOf} from '../src/config-values.js'
import type {Objection} from '../src/objection.js'
import {
  type Attempt,
  decisions,
  type PermissionFacts,
  type PermissionSources,
  type Ruling
} from '../src/permission-facts.js'
import {outcomeOfDead} from '../src/permission-flaws.js'
import {wholeFile} from '../src/permission-layers.js'
import {allowOrAsk, byDefault, inPlaceOfAsking, onLine} from '../src/permission-rulings.js'
import {rulingOnLine} from './permission-shell.js'

const approvalsFile = '~/.copilot/permissions-config.json'

export const copilotPermissions: PermissionFacts = {
  basis: 'observed',
  files: [],
  strays: ['.github/copilot/settings.json', '.github/copilot/settings.local.json', sharedFile],
  keys: [],
  read: (sources) => ({
    rules: [],
    objectionsTo,
    decide(attempt) {
      const file = sources.file(approvalsFile)
      const ruling = byDefaults(sources, attempt)
      return file ? inPlaceOfAsking(ruling, allowOrAsk('you may have approved it before', wholeFile(file))) : ruling
    }
  })
}

function objectionsTo(file: Document): Objection[] {
  const field = childOf(configRootOf(file), 'permissions')
  if (!field || !decisions.some((list) => childOf(field, list)?.children.length)) return []
  return [
    {
      at: field.keyAt,
      id: 'no-project-rules',
      problem: 'a project cannot give it permission rules',
      advice: 'start it with --deny-tool and --allow-tool, or refuse the call in a preToolUse hook',
      about: 'key permissions',
      outcome: outcomeOfDead(childOf(field, 'deny')?.children.length ? 'deny' : undefined, 'observed')
    }
  ]
}

function byDefaults(sources: PermissionSources, {action, value}: Attempt): Ruling {
  if (action === 'run') return onLine(value, (line) => rulingOnLine(sources, line))
  if (action !== 'read') return byDefault('ask')
  return sources.local(value) !== undefined ? byDefault('allow') : byDefault('ask', 'it lies outside the project')
}
