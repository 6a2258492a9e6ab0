import type {DuplicationContext} from './options.js'

/** The files that one is compared with, and a key that is the same for all files with the same peers. */
export function peersOf({file, options, project}: DuplicationContext): {key: unknown[]; paths: () => string[]} {
  const kinds = options.kinds ?? [project.kinds.of(file.path) ?? '']
  const root = project.roots.of(options.within, file.path) ?? ''
  const paths = (): string[] => kinds.flatMap((kind) => project.kinds.paths(kind, root))
  return {key: [kinds, root], paths: () => paths().filter((path) => project.file(path).format === 'markdown')}
}
