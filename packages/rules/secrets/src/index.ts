import {defineRule} from '@skillfence/core'
import {credentialsIn} from '@skillfence/rule-kit'

export const rule = defineRule({
  id: 'V30',
  name: 'secrets',
  description: 'No credential is pasted into a file that is sent to a model or shared with a team.',
  reads: 'text',
  check({file, report}) {
    for (const {what, at, secret} of credentialsIn(file.text))
      report({
        at,
        problem: `holds ${what}`,
        advice: 'revoke it, and name an environment variable in its place',
        about: what,
        secret
      })
  }
})
