import {cached, type Document, type NamespaceSource, nameOf, own, type Project} from '@skillfence/project'
import {declaredName, textOfField} from './fields.js'

export interface Member {
  /** The file that declares it. A name from a list or a registry has none. */
  path?: string
  /** The condition that the file fails, such as `exposed: true`. */
  unmet?: string | undefined
}

/** Every name in a namespace, with all that goes by it. */
export function membersOf(project: Project, namespace: string): Map<string, Member[]> {
  return project.index(['namespace', namespace], () => {
    const {names = [], from = []} = own(project.namespaces, namespace) ?? {}
    const members = new Map<string, Member[]>()
    const add = (name: string, member: Member): void => void cached(members, name.normalize(), () => []).push(member)
    for (const name of names) add(name, {})
    for (const source of from) {
      for (const path of project.kinds.paths(source.kind)) {
        const file = project.file(path)
        const member = {path, unmet: unmetCondition(file, source)}
        for (const prefix of prefixesFor(project, path, source)) add(prefix + declaredName(file, source.field), member)
      }
    }
    return members
  })
}

function unmetCondition(file: Document, {where = {}}: NamespaceSource): string | undefined {
  const unmet = Object.entries(where).find(([key, value]) => {
    // A file that does not parse has its own finding, and is given the benefit of the doubt here.
    return file.fields.status !== 'invalid' && textOfField(file.field(key)) !== String(value)
  })
  return unmet?.join(': ')
}

/** `{plugin}:` gives a prefix for each name of the file's plugin, and none for a file outside any. */
function prefixesFor(project: Project, path: string, {prefix = ''}: NamespaceSource): string[] {
  const [placeholder, root] = /\{([^{}]+)\}/.exec(prefix) ?? []
  if (!placeholder || !root) return [prefix]
  const folder = project.roots.of(root, path)
  return folder === undefined
    ? []
    : namesOfRoot(project, root, folder).map((name) => prefix.replace(placeholder, () => name))
}

/** A root goes by its folder, and by the `name` in its marker or manifest, as in `.claude-plugin/plugin.json`. */
function namesOfRoot(project: Project, root: string, folder: string): string[] {
  const marker = project.roots.markerIn(root, folder)
  const manifest = marker && project.disk.typeOf(marker) === 'folder' ? `${marker}/${root}.json` : marker
  const declared = manifest && textOfField(project.file(manifest).field('name'))
  return [...new Set([nameOf(folder), declared ?? ''])].filter(Boolean)
}
