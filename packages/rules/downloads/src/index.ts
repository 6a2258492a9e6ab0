import {defineRule, groupBy, listed, nameOf, unique} from '@skillfence/core'
import {reachOfPlace, unaskedIn} from '@skillfence/hosts'
import {commandsIn} from '@skillfence/rule-kit'

const downloaders = /^(?:curl|wget|iwr|irm|Invoke-WebRequest|Invoke-RestMethod)$/i
const shells = /^(?:sh|bash|zsh|dash|pwsh|powershell|iex|Invoke-Expression|eval|source)$/i
// These run what is piped in only when they are given nothing else to run.
const interpreters = /^(?:python[\d.]*|node|perl|ruby)$/

export const rule = defineRule({
  id: 'V31',
  name: 'downloads',
  description: 'Nothing that a host runs unasked pipes a download to a shell.',
  reads: 'path',
  affectedBy: reachOfPlace,
  check({file, project, report}) {
    const found = unaskedIn(project, file).filter(
      ({runs}) => /curl|wget|iwr|irm|Invoke-/i.test(runs) && runsDownload(runs)
    )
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

function runsDownload(line: string, depth = 0): boolean {
  const commands = commandsIn(line).map(({words, after}) => ({
    after,
    words: words.filter((word, index) => index > 1 || !/^(?:sudo|env|-E)$/.test(word))
  }))
  const programs = commands.map(({words}) => nameOf(words[0] ?? ''))
  let isDownloading = false
  return commands.some(({words, after}, index) => {
    const program = programs[index] ?? ''
    const isFed = isDownloading && after === '|'
    isDownloading = isFed || downloaders.test(program)
    if (isFed && (shells.test(program) || (interpreters.test(program) && words.slice(1).every((word) => word === '-'))))
      return true
    if (!shells.test(program)) return false
    // `bash <(curl ...)`, `sh -c "$(curl ...)"`, and a whole pipe inside `sh -c`.
    const isSubstituted = commands[index + 1]?.after.includes('(') && downloaders.test(programs[index + 1] ?? '')
    return (
      isSubstituted ||
      words
        .slice(1)
        .some(
          (word) =>
            /^\$\((?:curl|wget) /.test(word) || (depth < 3 && word.includes('|') && runsDownload(word, depth + 1))
        )
    )
  })
}
