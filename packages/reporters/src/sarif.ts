import {createHash} from 'node:crypto'
import {compareRuleIds, type Finding, messageOf, type RuleInfo} from '@skillfence/core'
import manifest from '../../../package.json' with {type: 'json'}
import {toReporter} from './format.js'
import {toJson} from './inert.js'

export function format(findings: Finding[]): string {
  const infos = new Map(findings.map(({rule, ruleInfo}) => [rule, ruleInfo]))
  const ids = [...infos.keys()].sort(compareRuleIds)
  const repeats = new Map<string, number>()
  const results = findings.map((finding) => {
    const {subject, inRepository = subject, rule, about, severity, position} = finding
    // Like a baseline entry, it holds no line and no message, so an alert survives edits around it.
    const hash = createHash('sha256')
      .update(JSON.stringify([inRepository.normalize(), rule, about]))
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
      // In a SARIF message, brackets would make a link and braces a placeholder.
      message: {
        text: messageOf(finding)
          .replace(/\[([^\]]*)\](?=\()/g, '\\[$1\\]')
          .replace(/[{}]/g, '$&$&')
      },
      locations: [{physicalLocation: {artifactLocation: {uri: toUri(inRepository), uriBaseId: '%SRCROOT%'}, region}}],
      partialFingerprints: {
        'skillfence/v1': `${hash}:${repeats.get(hash)}`,
        primaryLocationLineHash: `${hash.slice(0, 16)}:${repeats.get(hash)}`
      }
    }
  })
  const run = {
    tool: {
      driver: {name: 'skillfence', version: manifest.version, rules: ids.map((id) => describe(id, infos.get(id)))}
    },
    columnKind: 'utf16CodeUnits',
    results
  }
  return toJson({$schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run]})
}

function describe(id: string, rule: RuleInfo | undefined): object {
  const text = rule?.description ?? id
  // GitHub's code scanning requires both descriptions.
  return {
    id,
    name: rule?.name ?? id,
    shortDescription: {text},
    fullDescription: {text},
    help: {text, markdown: rule?.manual?.() ?? text}
  }
}

function toUri(path: string): string {
  return Buffer.from(path).toString().split('/').map(encodeURIComponent).join('/')
}

export default toReporter(format)
