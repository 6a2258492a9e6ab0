import type {Parse} from '../markdown.js'

/** Gives nothing where satteri has no binary, or when `SKILLFENCE_PARSER=remark` asks for the fallback. */
export async function loadNativeParser(): Promise<Parse | undefined> {
  if (process.env.SKILLFENCE_PARSER === 'remark') return undefined
  try {
    return (await import('./native.js')).parseNative
  } catch {
    return undefined
  }
}

export async function loadParser(): Promise<Parse> {
  return (await loadNativeParser()) ?? (await import('./fallback.js')).parseFallback
}
