import {
  type Document,
  groupBy,
  type Link,
  nameOf,
  nearest,
  parentOf,
  quote,
  type Report,
  relativePath,
  resolvePath,
  type Target
} from '@skillfence/rule-kit'
import type {LinksContext} from './index.js'
import {basesOf} from './resolve.js'

export function deadLink(context: LinksContext, link: Link, target: Target): Report {
  const {file, project} = context
  const [base = ''] = basesOf(context, target)
  const report = {at: link.at, about: link.target}
  for (const root of target.base === undefined ? [...project.roots.names, 'project'] : []) {
    const folder = project.roots.of(root, file.path)
    const path = folder === undefined ? undefined : resolvePath(folder, target.path)
    const found = path === undefined ? undefined : project.disk.locate(path)
    if (typeof found !== 'object') continue
    const meant = writtenFrom(base, found.path, link)
    const problem = `${quote(link.target)} resolves only from the ${root} root`
    return {...report, problem, advice: `write ${quote(meant)}`, expected: replacing(file, link, meant)}
  }

  const problem = `${quote(link.target)} does not exist`
  const guess = likelyPath(context, resolvePath(base, target.path) ?? '')
  if (guess === undefined) return {...report, problem, advice: 'create the file, or mend the path'}
  const prefix = target.base === undefined ? '' : link.target.slice(0, link.target.indexOf('/') + 1)
  const meant = prefix + writtenFrom(base, guess, link)
  return {...report, problem, advice: `did you mean ${quote(meant)}?`, expected: replacing(file, link, meant)}
}

export function wrongCase(file: Document, link: Link, target: Target, actual: string): Report {
  const meant = withCaseOf(actual, link.target)
  const expected = meant === link.target ? undefined : replacing(file, link, meant)
  return {
    at: link.at,
    problem: `${quote(link.target)} differs in case from the real path, so it is dead on Linux`,
    advice: `write ${quote(expected ? meant : actual)}`,
    about: link.target,
    expected,
    fix: expected && target.path !== '' ? () => expected.map((text) => ({...link.at, text})) : undefined
  }
}

/** A quick fix is offered only where the place is the target itself, not a whole link with escapes in it. */
export function replacing(file: Document, link: Link, meant: string): string[] | undefined {
  return file.slice(link.at) === link.target ? [meant] : undefined
}

/** Changes the case of each segment and nothing else, so `./`, a variable and an anchor all stay. */
function withCaseOf(actual: string, written: string): string {
  const [location = ''] = written.split(/[#?]/)
  const real = actual.split('/').filter(Boolean)
  const segments = location
    .split('/')
    .reverse()
    .map((segment) => {
      if (segment === '' || segment === '.') return segment
      const name = real.pop() ?? ''
      const spellings = [name, name.normalize(), name.replaceAll(' ', '%20'), encodeURI(name.normalize())]
      return spellings.find((spelling) => spelling.toLowerCase() === segment.toLowerCase()) ?? segment
    })
  return segments.reverse().join('/') + written.slice(location.length)
}

function writtenFrom(base: string, path: string, link: Link): string {
  const relative = relativePath(base, path)
  const dotted =
    /^\.\.?\//.test(link.target) && link.form !== 'markdown' && !relative.startsWith('.') ? `./${relative}` : relative
  return (link.form === 'markdown' ? dotted.replaceAll(' ', '%20') : dotted) + (/#.*/.exec(link.target)?.[0] ?? '')
}

/** A like name in the same folder, or else the only file of that name in the nearest root. */
function likelyPath({file, project}: LinksContext, missing: string): string | undefined {
  const folder = parentOf(missing)
  const neighbours = project.listing.has(folder)
    ? project.listing.children(folder).filter((path) => path !== file.path)
    : []
  const alike = nearest(
    nameOf(missing).replace(/\.\w+$/, ''),
    neighbours.map((path) => nameOf(path).replace(/\.\w+$/, ''))
  )
  if (alike !== undefined) return neighbours.find((path) => nameOf(path).replace(/\.\w+$/, '') === alike)

  const roots = project.roots.names.map((root) => project.roots.of(root, file.path) ?? '')
  const [home = ''] = roots.sort((left, right) => right.length - left.length)
  const byName = project.index(['V10', home], () => groupBy(project.listing.walk(home), nameOf))
  const namesakes = byName.get(nameOf(missing))?.filter((path) => path !== file.path)
  return namesakes?.length === 1 ? namesakes[0] : undefined
}
