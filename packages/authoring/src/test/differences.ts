import type {Finding} from '@skillfence/core'
import {headOf, inert, lineOf} from '@skillfence/reporters'

/** Lines that are expected and not found, with `-`, then those found and not expected, with `+`. */
export function differences(expected: string[], findings: Finding[]): string[] {
  const surplus = [...findings]
  const unmet: string[] = []
  // The longest go first, so that a short line does not take the finding that a longer one spells out.
  for (const line of expected.toSorted((left, right) => right.length - left.length)) {
    const index = surplus.findIndex((finding) => agrees(line, finding) || agreedEarlier(line, finding))
    if (index === -1) unmet.push(line)
    else surplus.splice(index, 1)
  }
  return [...unmet.sort().map((line) => `- ${line}`), ...surplus.map((finding) => `+ ${lineOf(finding)}`)]
}

/** An expected line may stop after its rule and severity, or anywhere in the message. */
function agrees(expected: string, finding: Finding): boolean {
  return lineOf(finding).startsWith(expected) && expected.startsWith(inert(headOf(finding)))
}

/** Messages as an earlier release worded them, so that the cases that it wrote still pass. */
const earlierWording: [RegExp, string][] = [
  [/, or add it to the namespace$/, ''],
  [/(?<= V11 .*" (?:is not|matches nothing) )in /, 'among the known '],
  [/\bmend\b/g, 'correct'],
  [/(?<= V33 .* is missing: )make it fit (.+)/, 'add that field, as $1 asks'],
  [/(?<= V33 (?:warning: )?(?:"[^"]*"|the file) )must .*/, ''],
  [/(?<= V28 .*)\.command" is missing, .*/, ''],
  [/(?<= V33 .*: )make it fit .*/, ''],
  [/(?<= V26 (?:warning: )?)all that stands above a final .*/, ''],
  [/(?<= V27 .* is an event of .*: )check its name.*/, ''],
  [/(?<= V27 )"handler\.url" is "http:\/\/(?:localhost|127\.|\[::1\]).*/, 'its address is not https'],
  [/(?<= V28 .*\.type") or ".*\.enabled" is missing.*/, ''],
  [/(?<= V29 .* would fail, since )no \S+ has a .*/, ''],
  [/\bthe host (?=runs|puts)/, 'Claude Code '],
  [/saved as UTF-16|invalid UTF-8 on line \d+/, 'is not UTF-8 (it may be UTF-16 or Latin-1)']
]

const hostClause = /, so [A-Z]/

/** Which hosts a message names grows with what is known of them. */
const withoutHosts = (line: string): string => line.replace(/, so [A-Z][^:]*(?=: |$)/, '')

/** The first release did not yet say what each host does. Where a message now does, its first words must be the same. */
function agreedEarlier(expected: string, finding: Finding): boolean {
  const line = earlierWording.reduce((text, [pattern, now]) => text.replace(pattern, now), expected)
  if (agrees(line, finding)) return true
  if (hostClause.test(line) && withoutHosts(line) === withoutHosts(lineOf(finding))) return true
  const start = lineOf({...finding, problem: finding.problem.split(/[ ,]/, 3).join(' '), advice: ''})
  return (
    hostClause.test(finding.problem) &&
    !hostClause.test(expected) &&
    line.replace(/,(?= )/g, '').startsWith(start.replace(/[: ]*$/, '').replace(/ +/g, ' '))
  )
}
