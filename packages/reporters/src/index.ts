import type {Format} from './format.js'

/** Each format loads only when it is chosen. */
export const formats: Record<string, () => Promise<{format: Format}>> = {
  line: () => import('./line.js'),
  pretty: () => import('./pretty.js'),
  json: () => import('./json.js'),
  sarif: () => import('./sarif.js'),
  github: () => import('./github.js')
}
