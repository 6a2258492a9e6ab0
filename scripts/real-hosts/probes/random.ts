import fc from 'fast-check'

/** The same values on every run, so that a recording stays valid. */
export function sample<Value>(arbitrary: fc.Arbitrary<Value>, count: number): Value[] {
  return fc.sample(arbitrary, {seed: 12, numRuns: count, unbiased: true})
}
