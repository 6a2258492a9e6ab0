// Settings, as they stand in the configs that a host lays over each other.

import {childOf, type Document, type Field} from '@skillfence/core'
import type {ConfigLayer, Origin} from './permission-facts.js'

/** A field of one config. */
export interface Configured {
  file: Document
  field: Field
  value: unknown
  origin: Origin
}

/** A setting as the origin of a ruling, as in `defaultMode: plan`. */
export function originOf(file: Document, {key, keyAt, at, value}: Field): Origin {
  const text = typeof value === 'object' ? key : `${key}: ${value}`
  return {file, text, at: {start: keyAt.start, end: Math.max(keyAt.end, at.end)}}
}

/** A file as the origin of a ruling, where it is not known which part of it decides. */
export function wholeFile(file: Document): Origin {
  return {file, at: {start: 0, end: 0}, text: ''}
}

/** The setting under some keys, in each layer that has it. */
export function eachAt(layers: ConfigLayer[], ...keys: string[]): Configured[] {
  return layers.flatMap(({file, root}) => {
    const field = keys.reduce<Field | undefined>(childOf, root)
    return field ? {file, field, value: field.value, origin: originOf(file, field)} : []
  })
}

export function lastAt(layers: ConfigLayer[], ...keys: string[]): Configured | undefined {
  return eachAt(layers, ...keys).at(-1)
}

/** The items of a list that are text. */
export function textsIn(list: Field | undefined): (Field & {value: string})[] {
  const items = Array.isArray(list?.value) ? list.children : []
  return items.filter((item): item is Field & {value: string} => typeof item.value === 'string')
}

export function valuesIn(list: Field | undefined): string[] {
  return textsIn(list).map(({value}) => value)
}

/** The texts of the list under some keys, pooled from all layers. */
export function pooledAt(layers: ConfigLayer[], ...keys: string[]): Origin[] {
  return eachAt(layers, ...keys).flatMap(({file, field}) =>
    textsIn(field).map(({value, at}) => ({file, at, text: value}))
  )
}
