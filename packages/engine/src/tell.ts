// Who is told what. The tiers of `recommended` say only what gives the team a reason to act.

import {underTheBar} from '@skillfence/config'
import {type Report, type Severity, spanOf, type Tier} from '@skillfence/core'
import {isInInstalledBlock, isInstalled, readersOf} from '@skillfence/model'
import type {Run} from './open.js'

/** A credential, a download and an edited install matter in anybody's file. */
const toldOfAnyFile = ['V30', 'V31', 'V41']

// A skill or a plugin may well be called `vendor`.
const vendored = /(?:^|\/)(?<!(?:skills|plugins|agents|commands)\/)(?:vendor|third[_-]party)\//

/** No tier of `recommended` asks for errors outright. A team that does so wants all that the tier finds. */
export function saysAll({config}: Run, {options, severity}: Tier): boolean {
  return config.merged.pedantic || options.pedantic !== false || severity === 'error'
}

/** Whether a tier's `readBy` takes in a file. */
export function isReadBy(run: Run, tier: Tier, path: string): boolean {
  const hosts = tier.options.readBy as string[] | undefined
  return (
    !hosts ||
    readersOf(run.project, path).some(({host, heardOn}) => hosts.includes(host.id) && (!heardOn || saysAll(run, tier)))
  )
}

/** How a report is told. Gives nothing for one that is left out. */
export function severityToTell(run: Run, tier: Tier, rule: string, path: string, report: Report): Severity | undefined {
  const severity = tier.severity ?? report.severity ?? 'error'
  if (saysAll(run, tier)) return severity
  const measured = underTheBar.get(`${rule}/${report.id}`)
  if (measured === 'left out' || report.isPedantic) return undefined
  // The team cannot correct somebody else's file, but must know if it does not load.
  if (!report.stopsLoading && !toldOfAnyFile.includes(rule) && isOfOthers(run, path, report)) return undefined
  return tier.severity ?? measured ?? severity
}

function isOfOthers({project}: Run, path: string, {at}: Report): boolean {
  return (
    vendored.test(path) ||
    isInstalled(project, path) ||
    (typeof at === 'object' && isInInstalledBlock(project.file(path), spanOf(at).start))
  )
}
