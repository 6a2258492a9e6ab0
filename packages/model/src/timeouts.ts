import {type Document, type Field, newValue} from '@skillfence/core'
import {documented, type Objection} from '@skillfence/hosts'

/** Nothing needs over an hour, and no program starts and ends within a second for sure. */
const units = {
  seconds: {isOdd: (value: number) => value >= 5000, factor: 0.001},
  milliseconds: {isOdd: (value: number) => value > 0 && value < 1000, factor: 1000}
}

/** A timeout that was written in another host's unit. */
export function objectionsToTimeout(
  file: Document,
  field: Field | undefined,
  unit: keyof typeof units,
  about = 'timeout'
): Objection[] {
  if (typeof field?.value !== 'number' || !units[unit].isOdd(field.value)) return []
  const meant = Math.round(field.value * units[unit].factor)
  return [
    {
      at: field.at,
      id: 'timeout-unit',
      problem: `the timeout of ${field.value} is in ${unit}`,
      advice: `write ${meant}`,
      about,
      ...newValue(file, field, meant),
      outcome: documented('literal')
    }
  ]
}
