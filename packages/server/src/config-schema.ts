// What may be written in rules.config.json, from the schemas that check it.

import {type Config, configSchema, kindSchema} from '@skillfence/config'
import {CannotRun, type Field, own, type Rule, tierSchema} from '@skillfence/core'
import type {Engine, Run} from '@skillfence/engine'
import {parseJson} from '@skillfence/languages'
import type {FieldPath} from '@skillfence/model/vocabulary'
import * as v from 'valibot'
import type {TextDocument} from 'vscode-languageserver-textdocument'
import {trailTo} from './cursor.js'
import {type Explanation, holds} from './open-file.js'

export interface OpenConfig {
  document: TextDocument
  /** Its absolute path. It is the project's config, or one that this extends. */
  file: string
  config: Config
  run: Run | CannotRun
}

/** The parts of valibot's schemas that say what may be written. */
export interface Schema {
  type: string
  entries?: Record<string, Schema>
  value?: Schema
  item?: Schema
  wrapped?: Schema
  /** The branches of a union, or the values of a picklist. */
  options?: unknown[]
  literal?: unknown
  default?: unknown
  pipe?: (Schema & {description?: string})[]
}

export function parseConfig(text: string): Field | undefined {
  const fields = parseJson(text.replace(/^\uFEFF/, ''), 'lenient')
  return fields.status === 'ok' ? fields.root : undefined
}

/** A broken config has loaded no plugins, so it knows only the built-in rules. */
export function rulesOf(engine: Engine, {run}: OpenConfig): readonly Rule[] {
  return run instanceof CannotRun ? engine.rules : run.ruleMap.rules
}

export function schemaOf(rules: readonly Rule[]): Schema {
  const settings = rules.flatMap((rule) => {
    const setting = v.union([tierSchema(rule), v.array(tierSchema(rule)), v.literal(false)])
    return [rule.id, rule.name].map((key) => [key, v.pipe(setting, v.description(`${rule.id}: ${rule.description}`))])
  })
  const ofRules = v.object(Object.fromEntries(settings))
  return configSchema(kindSchema(ofRules), ofRules) as Schema
}

/** All that a value may be. A schema in a pipe is there as itself too, so that it can be told from others of its type. */
export function branchesOf(schema: Schema | undefined): Schema[] {
  if (!schema) return []
  if (schema.wrapped) return branchesOf(schema.wrapped)
  if (schema.type === 'union') return (schema.options as Schema[]).flatMap(branchesOf)
  return [schema, ...branchesOf(schema.pipe?.[0])]
}

export function schemasAt(root: Schema, trail: FieldPath): Schema[] {
  return trail
    .slice(1)
    .reduce(
      (schemas, {key}, index) =>
        schemas.flatMap(({item, entries, value}) =>
          branchesOf(Array.isArray(trail[index]?.value) ? item : (own(entries, key) ?? value))
        ),
      [root]
    )
}

export function descriptionOf(schema: Schema): string | undefined {
  return (schema.wrapped ?? schema).pipe?.findLast(({description}) => description)?.description
}

export function configHoverAt(engine: Engine, open: OpenConfig, offset: number): Explanation | undefined {
  const root = parseConfig(open.document.getText())
  const trail = root && trailTo(root, ({keyAt}, holder) => !Array.isArray(holder.value) && holds(keyAt, offset))
  if (!trail) return undefined
  const {key, keyAt} = trail.at(-1) as Field
  const schema = schemasAt(schemaOf(rulesOf(engine, open)), trail.slice(0, -1))
    .map(({entries}) => own(entries, key))
    .find(Boolean)
  const does = schema && descriptionOf(schema)
  return does ? {at: keyAt, paragraphs: [does]} : undefined
}
