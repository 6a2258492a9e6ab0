import {
  type CannotRun,
  compareFindings,
  configName,
  type Finding,
  inTurn,
  isError,
  masked,
  messageOf,
  printable
} from '@skillfence/core'
import {checkSubject, select} from '@skillfence/engine'
import {type Diagnostic, DiagnosticSeverity} from 'vscode-languageserver'
import {type OpenFile, rangeOf, spanOfFinding} from './open-file.js'

const source = 'skillfence'

/** The findings of the file, and those of the folders that it speaks for, as the command gives them. */
export async function diagnosticsOf(open: OpenFile): Promise<Diagnostic[]> {
  const {run, file} = open
  const isConfig = file.path === configName
  const found = await inTurn(isConfig ? [configName] : select(run, file.path), (subject) =>
    checkSubject(run, subject, isConfig ? [...run.config.merged.kinds.keys()] : [])
  )
  return found
    .flat()
    .sort(compareFindings)
    .map((finding) => toDiagnostic(open, finding))
}

export function toDiagnostic(open: OpenFile, finding: Finding): Diagnostic {
  const url = finding.ruleInfo?.url
  return {
    range: rangeOf(open, spanOfFinding(open, finding)),
    severity: isError(finding) ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    source,
    code: finding.rule,
    ...(url && {codeDescription: {href: url}}),
    message: printable(
      masked(`${finding.subject === open.file.path ? '' : `${finding.subject}: `}${messageOf(finding)}`)
    )
  }
}

/** Why nothing was checked, as one diagnostic. */
export function failureDiagnostic({problems}: CannotRun, path: string): Diagnostic {
  const line = path === configName ? (problems[0]?.place?.line ?? 1) - 1 : 0
  const message = problems.map(({text, hint}) => printable(masked(hint ? `${text} (${hint})` : text))).join('\n')
  return {
    range: {start: {line, character: 0}, end: {line: line + 1, character: 0}},
    severity: DiagnosticSeverity.Error,
    source,
    code: 'config',
    message
  }
}
