import {createRequire} from 'node:module'

/** Loads a library on first use, since most runs never need it. The build gives each one a bundle of its own. */
export function lazily<Library>(from: string, name: string): () => Library {
  let library: Library | undefined
  return () => {
    if (library) return library
    const loaded = createRequire(from)(name)
    library = (loaded.default ?? loaded) as Library
    return library
  }
}
