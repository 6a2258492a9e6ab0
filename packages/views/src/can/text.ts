import {fewOf, groupsOf, listed, printable} from '@skillfence/core'
import type {Host} from '@skillfence/hosts'
import {inert} from '@skillfence/reporters'
import {escaped, markdownRow, page, sentence, width} from '../layout.js'
import type {Answer, CanReport, HostAnswer} from './answers.js'

const verbs = {allow: 'ALLOWS', ask: 'asks', deny: 'denies', unknown: 'unknown'}

/** The place and the rule, and then the reason. */
function reasonOfAnswer({path, line, rule, why, could, sandboxed, fromDocs}: HostAnswer): string {
  const cause = [path && `${path}:${line}`, rule].filter(Boolean).join('  ')
  const notes = [
    sandboxed && 'in its sandbox',
    could && could.length < 3 && `it will ${listed(could, 'or')}`,
    fromDocs && 'from the docs'
  ].filter(Boolean)
  const reason = why === rule || why === '' ? cause : cause === '' ? why : `${cause}: ${why}`
  return notes.length > 0 ? `${reason} (${notes.join(', ')})` : reason
}

/** Spellings that fare alike, and that the same rule would stop, share a line. */
function remarksOn({looser, hook}: HostAnswer): string[] {
  const alike = groupsOf(looser, ({decision, sandboxed, closedBy}) => `${decision} ${sandboxed} ${closedBy}`)
  return [
    ...alike.flatMap((same) => {
      const [{decision, sandboxed, closedBy}] = same
      const values = same.map(({value}) => `\`${value}\``)
      const lines = listed(values, 'and')
      const remark =
        decision === 'allow'
          ? `but runs ${lines}${sandboxed ? ' in its sandbox,' : ''} unasked`
          : `but ${decision === 'ask' ? 'only asks about' : 'does not deny'} ${lines}`
      return closedBy ? [remark, `  to stop that, add ${closedBy}`] : [remark]
    }),
    ...(hook ? [`the hook at ${hook.path}:${hook.line} may still refuse it`] : [])
  ]
}

/** Lines that fit, and that break only between two commands. */
function packed(remark: string, room: number): string[] {
  const [first = '', ...pieces] = remark.split(/(?<=`,?) (?=`|and `|in its|unasked)/)
  const lines = [first]
  for (const piece of pieces) {
    const longer = `${lines.at(-1)} ${piece}`
    if (longer.length > room) lines.push(`    ${piece}`)
    else lines[lines.length - 1] = longer
  }
  return lines
}

function headingOf({action, value, wanted}: Answer): string {
  return `${action} ${printable(value)}${wanted ? `  (policy: ${wanted})` : ''}`
}

function closingOf({assumes, dropped, dead}: CanReport, hosts: readonly Host[]): string[] {
  const nameOf = (host: string): string | undefined => hosts.find(({id}) => id === host)?.name
  return [
    ...dropped.map(
      ({host, path, line, why}) => `${nameOf(host)} ignores ${path}, with all its rules: ${why} (line ${line}).`
    ),
    ...groupsOf(dead, ({host}) => host).map((same) => {
      const rules = same.map(({rule, path, line}) => `${rule} (${path}:${line})`)
      return `On ${nameOf(same[0].host)}, ${fewOf(rules, 3)} can match nothing. \`skillfence\` says what to write.`
    }),
    sentence(`this assumes ${listed(assumes, 'and')}`)
  ]
}

export function canText(report: CanReport, hosts: readonly Host[]): string {
  const indent = Math.max(...hosts.map(({name}) => name.length)) + 2
  const blocks = report.answers.flatMap((answer) => [
    ...(report.answers.length > 1 || answer.wanted ? [headingOf(answer)] : []),
    ...hosts.flatMap(({id, name}) => {
      const one = answer.hosts[id]
      if (!one) return []
      return [
        `${name.padEnd(indent)}${verbs[one.decision].padEnd(9)}${reasonOfAnswer(one)}`,
        ...remarksOn(one)
          .flatMap((remark) => (remark.startsWith(' ') ? remark : packed(remark, width - indent)))
          .map((line) => ' '.repeat(indent) + line)
      ]
    }),
    ''
  ])
  // A rule is there to be copied, so its line is not wrapped.
  return blocks.map((line) => `${inert(line)}\n`).join('') + page(closingOf(report, hosts))
}

export function canMarkdown(report: CanReport, hosts: readonly Host[]): string {
  const tables = report.answers.flatMap((answer) => [
    `### ${escaped(headingOf(answer))}`,
    '',
    markdownRow(['Host', 'Answer', 'Why']),
    markdownRow(['---', '---', '---']),
    ...hosts.flatMap(({id, name}) => {
      const one = answer.hosts[id]
      const why = one ? [reasonOfAnswer(one), ...remarksOn(one)] : []
      return one ? markdownRow([name, verbs[one.decision].toLowerCase(), why.map(escaped).join('<br>')]) : []
    }),
    ''
  ])
  return `${[...tables, closingOf(report, hosts).map(escaped).join('\n\n')].join('\n')}\n`
}
