// Antigravity keeps its rules with the user, and none in a project. These are the answers of its Default preset.

import type {PermissionFacts} from '../src/permission-facts.js'
import {wholeFile} from '../src/permission-layers.js'
import {allowOrAsk, byDefault, undecided} from '../src/permission-rulings.js'

const cliSettings = '~/.gemini/antigravity-cli/settings.json'

export const antigravityPermissions: PermissionFacts = {
  basis: 'documented',
  files: [],
  keys: [],
  read: (sources) => ({
    rules: [],
    decide({action, value}) {
      const file = sources.file(cliSettings)
      if (file) return undecided('your own settings may hold rules', undefined, wholeFile(file))
      if (action === 'run') return allowOrAsk('it runs commands in a sandbox, but asks on a business account')
      if (action !== 'read' && action !== 'write') return byDefault('ask')
      const isInProject = sources.local(value) !== undefined
      return isInProject ? byDefault('allow') : byDefault('ask', 'the path lies outside the project')
    }
  })
}
