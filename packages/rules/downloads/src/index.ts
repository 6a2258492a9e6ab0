import {defineRule, groupBy, listed, unique} from '@skillfence/core'
import {reachOfPlace, unaskedIn} from '@skillfence/hosts'
import {offsetOfDownloadRun} from '@skillfence/rule-kit'

export const rule = defineRule({
  id: 'V31',
  name: 'downloads',
  description: 'Nothing that a host runs unasked pipes a download to a shell.',
  reads: 'path',
  affectedBy: reachOfPlace,
  check({file, project, report}) {
    const found = unaskedIn(project, file).filter(({runs}) => offsetOfDownloadRun(runs) !== undefined)
    for (const [first, ...others] of groupBy(found, ({at}) => at.start).values()) {
      if (!first) continue
      const problem = `${listed(unique([first, ...others].map(({host}) => host.name)), 'and')} will download code and run it, without being asked`
      report({
        at: first.at,
        problem,
        advice: 'keep the script in the project, where it can be reviewed',
        about: `${first.type} ${first.name}`
      })
    }
  }
})
