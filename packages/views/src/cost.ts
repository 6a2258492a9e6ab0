import {bytesOf, cached, lazily, type Project, sum, withCommas} from '@skillfence/core'
import type {LoadedFile} from '@skillfence/hosts'
import type {Inventory, ListingRow} from '@skillfence/model'

const tokenx = lazily<typeof import('tokenx')>(import.meta.url, 'tokenx')

export interface Cost {
  bytes: number
  tokens: number
}

/** The characters of markup that make about one token. */
const markupPerToken = 4

export function tokensIn(text: string): number {
  return tokenx().estimateTokenCount(text)
}

export function costOf(project: Project, text: string): Cost {
  // Most texts go to several hosts.
  const costs = project.index(['costs'], () => new Map<string, Cost>())
  return cached(costs, text, () => ({bytes: bytesOf(text), tokens: tokensIn(text)}))
}

export function costOfFile(project: Project, {text, times = 1}: LoadedFile): Cost {
  const {bytes, tokens} = costOf(project, text)
  return {bytes: bytes * times, tokens: tokens * times}
}

export function costOfEntry(project: Project, {entry, markup}: ListingRow): Cost {
  const {bytes, tokens} = costOf(project, entry)
  return {bytes, tokens: tokens + Math.round(markup / markupPerToken)}
}

/** All that a host sends on every turn from the start. */
export function startupCost(project: Project, inventory: Inventory): Cost {
  const sent = inventory.files.filter(({when}) => when === 'start')
  return costWith(project, inventory, sent)
}

/** A host's listings, and some of its files. */
export function costWith(project: Project, {skills, agents}: Inventory, files: LoadedFile[]): Cost {
  const costs = [
    ...files.map((file) => costOfFile(project, file)),
    ...[...skills, ...agents].map((entry) => costOfEntry(project, entry))
  ]
  return {bytes: sum(costs.map(({bytes}) => bytes)), tokens: sum(costs.map(({tokens}) => tokens))}
}

export function signed(change: number): string {
  return change === 0 ? '0' : `${change > 0 ? '+' : '-'}${withCommas(Math.abs(change))}`
}
