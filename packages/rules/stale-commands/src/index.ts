import {defineRule, nearest, quote} from '@skillfence/core'
import {definesScripts, runnerNames, scriptCallsIn, scriptsOf, wasThere} from '@skillfence/rule-kit'

// Where a name could also be an installed program, only one that is plainly a script's is judged.
const scriptLike =
  /:|^(?:dev|build|lint|test|typecheck|type-check|format|check|preview|clean|coverage|e2e|generate|migrate|seed|release)(?:-\w+)*$/

export const rule = defineRule({
  id: 'V29',
  name: 'stale-commands',
  description: 'A script or target that the text tells an agent to run is one that the project defines.',
  reads: 'markdown',
  affectedBy: ({change}) => (definesScripts(change.path) ? {under: '', mentioning: runnerNames} : undefined),
  check({file, project, report, examined}) {
    for (const {runner, name, written, at, isAmbiguous} of scriptCallsIn(file)) {
      const defined = scriptsOf(project, runner)
      if (!defined || (isAmbiguous && !scriptLike.test(name))) continue
      examined(1)
      // While a change is checked, V36 reports what that change took away.
      if (
        defined.has(name) ||
        (project.earlier && scriptsOf(project.earlier.project, runner)?.has(name) && wasThere(project, file, at))
      )
        continue
      const guess = nearest(name, defined)
      const where = {
        package: 'no package.json has a script',
        make: 'no Makefile has a target',
        just: 'no justfile has a recipe'
      }[runner]
      report({
        at,
        problem: `${quote(written)} would fail, since ${where} ${quote(name)}`,
        advice: guess ? `did you mean ${quote(guess)}?` : 'name one that exists, or remove the line',
        about: `${runner} ${name}`,
        expected: guess ? [guess] : undefined
      })
    }
  }
})
