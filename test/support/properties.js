import fc from 'fast-check'

const settings = (runs) => ({
  seed: 20,
  includeErrorInReport: true,
  numRuns: runs * Number(process.env.PROPERTY_SCALE ?? 1)
})

export const holds = (runs, ...property) => fc.assert(fc.property(...property), settings(runs))
export const holdsInTurn = (runs, ...property) => fc.assert(fc.asyncProperty(...property), settings(runs))
