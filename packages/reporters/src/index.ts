import type {Format} from './format.js'

export * from './inert.js'
export * from './table.js'

/** Each format loads only when it is chosen. */
export const formats: Record<string, () => Promise<{format: Format}>> = {
  line: () => import('./line.js'),
  pretty: () => import('./pretty.js'),
  json: () => import('./json.js'),
  sarif: () => import('./sarif.js'),
  github: () => import('./github.js')
}
export {jsonOfFindings} from './json.js'
