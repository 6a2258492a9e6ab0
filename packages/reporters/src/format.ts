import {compareFindings, type Finding} from '@skillfence/core'
import type {VFile} from 'vfile'
import type {Reporter} from './reporter.js'

export interface FormatOptions {
  color: boolean
  /** Of the terminal, in columns. */
  width?: number
}

/** Turns sorted findings into the whole output. */
export type Format = (findings: Finding[], options: FormatOptions) => string

/** Makes a format work with `remark --report`, where it shows other plugins' messages too. */
export function toReporter(format: Format): Reporter {
  return (files, {color, silent} = {}) => {
    const findings = [files].flat().flatMap((file) => file.messages.map((message) => findingOf(file, message)))
    return format(findings.filter(({severity}) => !silent || severity === 'error').sort(compareFindings), {
      color: Boolean(color)
    })
  }
}

function findingOf(file: VFile, message: VFile['messages'][number] & {finding?: Finding}): Finding {
  const {place, reason, ruleId, source, fatal} = message
  return (
    message.finding ?? {
      subject: (file.history[0] ?? '<stdin>').replaceAll('\\', '/'),
      rule: ruleId ?? source ?? 'remark',
      severity: fatal ? 'error' : 'warning',
      position: place && ('start' in place ? place : {start: place, end: place}),
      problem: reason,
      advice: '',
      about: reason
    }
  )
}
