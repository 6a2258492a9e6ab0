import {configSchema, kindSchema} from '@skillfence/config'
import {rules} from '@skillfence/remark-preset-lint/engine'
import {closedObject, type Rule, tierSchema} from '@skillfence/rule-kit'
import {type ConversionConfig, type JsonSchema, toJsonSchema} from '@valibot/to-json-schema'
import * as v from 'valibot'

const conversion: ConversionConfig = {
  ignoreActions: ['raw_check'],
  // `closedObject` is a loose object with a check of its own on the keys.
  overrideSchema: ({valibotSchema, jsonSchema}) =>
    valibotSchema.type === 'loose_object' ? {...jsonSchema, additionalProperties: false} : undefined
}

export function schemaOfOptions(rule: Rule): Record<string, JsonSchema> {
  return toJsonSchema(v.object(rule.options), conversion).properties as Record<string, JsonSchema>
}

/** The JSON Schema of rules.config.json, from the same schemas that check it. */
export function jsonSchema(): JsonSchema {
  const settings = rules.map((rule) => {
    const setting = v.union([tierSchema(rule), v.array(tierSchema(rule)), v.literal(false)])
    return [rule.id, v.optional(v.pipe(setting, v.description(`${rule.name}: ${rule.description}`)))]
  })
  const ruleSettings = closedObject(Object.fromEntries(settings))
  const definitions = {rules: ruleSettings, ...Object.fromEntries(rules.map((rule) => [rule.id, tierSchema(rule)]))}
  const schema = toJsonSchema(configSchema(kindSchema(ruleSettings), ruleSettings), {...conversion, definitions})
  return {title: 'Skillfence rules.config.json', ...schema}
}
