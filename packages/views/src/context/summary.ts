import {plural, unique, withCommas} from '@skillfence/core'
import {signed} from '../cost.js'
import type {ContextEntry, ContextRepeat, ContextReport, ContextSection, HostContext} from './report.js'

export function titleOf({folder, file, asIfInstalled}: ContextReport): string {
  if (file) return `What each host has sent to its model once it works on ${file}`
  const place = folder === '' ? 'the project root' : folder
  if (asIfInstalled && folder === '')
    return 'What each host sends from the project root, once the plugin or skill there is installed'
  return asIfInstalled
    ? `What each host would send of ${place}, once it is installed`
    : `What each host sends to its model when it starts in ${place}`
}

export function isLost({state, meant, overBudget}: ContextEntry): boolean {
  return Boolean(overBudget) || (state !== 'whole' && !meant)
}

type Counts = Record<'files' | 'skills' | 'agents' | 'unasked' | 'lost', number>

export function countsOf({files, skills, agents, unasked}: HostContext, {file}: ContextReport): Counts {
  const listedIn = (entries: ContextEntry[]): number => entries.filter(({state}) => state !== 'dropped').length
  return {
    files: files.filter(({when}) => when === 'start' || (when === 'touch' && file)).length,
    skills: listedIn(skills),
    agents: listedIn(agents),
    unasked: unasked.length,
    lost: [...skills, ...agents].filter(isLost).length + files.filter(({cutFrom}) => cutFrom).length
  }
}

export function changeOf({tokens, before}: HostContext): string {
  return signed(tokens - (before?.tokens ?? tokens))
}

/** The hosts that matter here, the costliest first. */
export function shownHosts({hosts}: ContextReport): HostContext[] {
  return Object.values(hosts)
    .filter(({shown}) => shown)
    .sort((left, right) => right.tokens - left.tokens)
}

export function reasonOfEntry({state, why, overBudget}: ContextEntry): string {
  return overBudget ? 'loses its description to the budget of the listing' : `${state}, since ${why}`
}

export function placeOfSection({path, line}: ContextSection): string {
  return line === undefined ? path : `${path}:${line}`
}

export function reasonOfRepeat({first, lines}: ContextRepeat): string {
  return lines === undefined ? 'all of it, by itself and by an import' : `${plural(lines, 'line')} also in ${first}`
}

/** "Loads on 6 of 7 hosts...", for a folder that is one skill. */
export function verdictOn({hosts, asIfInstalled}: ContextReport): string[] {
  const all = Object.values(hosts).filter(({shown}) => shown)
  const entries = all.flatMap(({skills}) => skills)
  const loaded = entries.filter(({state, meant}) => state !== 'dropped' || meant)
  if (!asIfInstalled || unique(entries.map(({path}) => path)).length !== 1) return []
  const [always, used] = (['tokens', 'tokensWhenUsed'] as const).map((key) =>
    withCommas(Math.max(0, ...loaded.map((entry) => entry[key])))
  )
  return [
    `It loads on ${loaded.length} of ${plural(all.length, 'host')}, and costs up to ${always} tokens always and ${used} when used.`
  ]
}
