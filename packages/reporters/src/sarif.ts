import {createHash} from 'node:crypto'
import {engineRules, manualOf, rules} from '@skillfence/remark-preset-lint/engine'
import {compareRuleIds, type Finding, messageOf} from '@skillfence/rule-kit'
import manifest from '../package.json' with {type: 'json'}
import {toReporter} from './format.js'
import {toJson} from './json.js'

export function format(findings: Finding[]): string {
  const ids = [...new Set(findings.map(({rule}) => rule))].sort(compareRuleIds)
  const repeats = new Map<string, number>()
  const results = findings.map((finding) => {
    const {subject, rule, about, severity, position} = finding
    // Like a baseline entry, it holds no line and no message, so an alert survives edits around it.
    const hash = createHash('sha256')
      .update(JSON.stringify([subject.normalize(), rule, about]))
      .digest('hex')
      .slice(0, 32)
    repeats.set(hash, (repeats.get(hash) ?? 0) + 1)
    const region = position
      ? {
          startLine: position.start.line,
          startColumn: position.start.column,
          endLine: position.end.line,
          endColumn: position.end.column
        }
      : {startLine: 1}
    return {
      ruleId: rule,
      ruleIndex: ids.indexOf(rule),
      level: severity,
      // Brackets would make a link in a SARIF message.
      message: {text: messageOf(finding).replace(/\[([^\]]*)\](?=\()/g, '\\[$1\\]')},
      locations: [{physicalLocation: {artifactLocation: {uri: toUri(subject), uriBaseId: '%SRCROOT%'}, region}}],
      partialFingerprints: {'skillfence/v1': `${hash}:${repeats.get(hash)}`}
    }
  })
  const run = {
    tool: {driver: {name: 'skillfence', version: manifest.version, rules: ids.map(describe)}},
    columnKind: 'utf16CodeUnits',
    results
  }
  return toJson({$schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run]})
}

function describe(id: string): object {
  const rule = rules.find((candidate) => candidate.id === id)
  const text = rule?.description ?? engineRules.get(id) ?? id
  // GitHub's code scanning requires both descriptions.
  return {
    id,
    name: rule?.name ?? id,
    shortDescription: {text},
    fullDescription: {text},
    help: {text, markdown: rule ? manualOf(rule) : text}
  }
}

function toUri(path: string): string {
  return Buffer.from(path).toString().split('/').map(encodeURIComponent).join('/')
}

export default toReporter(format)
