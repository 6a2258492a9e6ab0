// These load on first use, since many runs never need them. The build gives each a bundle of its own.
import {createRequire} from 'node:module'

function lazily<Library>(name: string): () => Library {
  let library: Library | undefined
  return () => {
    if (library) return library
    const loaded = createRequire(import.meta.url)(name)
    library = (loaded.default ?? loaded) as Library
    return library
  }
}

export const yaml = lazily<typeof import('yaml')>('yaml')
export const jsonc = lazily<typeof import('jsonc-parser')>('jsonc-parser')
export const picomatch = lazily<typeof import('picomatch')>('picomatch')
export const ignore = lazily<typeof import('ignore')>('ignore')
