import {configSchema, kindSchema} from '@skillfence/config'
import type {Rule} from '@skillfence/core'
import {closedObject, tierSchema} from '@skillfence/core'
import {rules} from '@skillfence/remark-preset-lint/built-in'
import {type ConversionConfig, type JsonSchema, toJsonSchema} from '@valibot/to-json-schema'
import * as v from 'valibot'

const conversion: ConversionConfig = {
  ignoreActions: ['raw_check'],
  // `closedObject` is a loose object with a check of its own on the keys.
  overrideSchema: ({valibotSchema, jsonSchema}) =>
    valibotSchema.type === 'loose_object' ? {...jsonSchema, additionalProperties: false} : undefined
}

export function schemaOfOptions(rule: Rule): Record<string, JsonSchema> {
  return toJsonSchema(v.object(rule.options ?? {}), conversion).properties as Record<string, JsonSchema>
}

/** The JSON Schema of rules.config.json, from the same schemas that check it. */
export function jsonSchema(): JsonSchema {
  const settings = rules.flatMap((rule) => {
    const setting = v.union([tierSchema(rule), v.array(tierSchema(rule)), v.literal(false)])
    return [rule.id, rule.name].map((key) => [
      key,
      v.optional(v.pipe(setting, v.description(`${rule.id} ${rule.name}: ${rule.description}`)))
    ])
  })
  const ruleSettings = closedObject(Object.fromEntries(settings))
  const definitions = {rules: ruleSettings, ...Object.fromEntries(rules.map((rule) => [rule.id, tierSchema(rule)]))}
  const schema = toJsonSchema(configSchema(kindSchema(ruleSettings), ruleSettings), {...conversion, definitions})
  // Any other id in kebab case may be a plugin's, whose options are not known here.
  const names = rules.map(({name}) => name).join('|')
  Object.assign(schema.$defs?.rules ?? {}, {patternProperties: {[`^(?!(?:${names})$)[a-z][a-z\\d-]*$`]: {}}})
  return {title: 'Skillfence rules.config.json', ...schema}
}
