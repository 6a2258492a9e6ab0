// What a host's own code needs in order to read its settings.

import {ancestorsOf, type Document, type Field, isRecord, type Project, rootField} from '@skillfence/core'
import type {InstructionFacts} from './loader.js'

/** The folders that a host scans in place of `usual`, once the settings in the folder `base` are applied. */
export type Relocation = (project: Project, base: string, usual: string[]) => string[]

/**
 * The fields of a config, with comments and trailing commas passed over. Whether its host takes those is judged apart.
 * One with an ending of its host's own, such as `.kiro.hook`, is JSON too.
 */
export function configRootOf(file: Document): Field | undefined {
  const root =
    rootField(file) ?? (file.format === 'json' || file.language.isRaw ? rootField(file.readAs('jsonc')) : undefined)
  return isRecord(root?.value) ? root : undefined
}

/** The limit on a host's chain of files in a folder, as the nearest config sets it. */
export function chainLimitOf(
  project: Project,
  {bytes, file, key}: NonNullable<InstructionFacts['chain']>,
  folder: string
): number {
  const settings = [folder, ...ancestorsOf(folder)].filter((above) => project.tree.typeOf(above + file))
  return (
    settings.map((above) => project.file(above + file).field(key)?.value).find((value) => typeof value === 'number') ??
    bytes
  )
}
