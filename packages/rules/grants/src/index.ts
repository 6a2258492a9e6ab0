import {defineRule, quote} from '@skillfence/core'
import {hostNames, powersIn, reachOfPlace} from '@skillfence/model'

export const rule = defineRule({
  id: 'V39',
  name: 'grants',
  description: 'No shared file turns the prompts or the sandbox off, or allows any command.',
  reads: 'path',
  affectedBy: reachOfPlace,
  check({file, project, report}) {
    // A personal file is its owner's business, as long as git keeps it from everyone else.
    if (project.listing.isUnshared(file.path)) return
    for (const {risk, text, at, hosts} of powersIn(project, file.path)) {
      const who = `for everyone who uses ${hostNames(hosts, 'or')} here`
      if (risk === 'unguarded')
        report({
          at,
          id: 'unguarded',
          problem: `${quote(text)} turns the prompts or the sandbox off ${who}`,
          advice: 'remove it, or move it to your own config',
          about: text
        })
      else if (risk)
        report({
          at,
          id: 'any-command',
          problem: `${quote(text)} allows any command ${who}`,
          advice: 'name the commands that are needed',
          about: text,
          severity: 'warning'
        })
    }
  }
})
