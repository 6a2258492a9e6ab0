import type {Project} from '@skillfence/core'
import {ancestorsOf, bytesOf, cached, isFolder, isMarkdown, lazily, plural, sum} from '@skillfence/core'
import type {Host, Listed} from '@skillfence/hosts'
import {
  configsFrom,
  hostsOf,
  listingsFrom,
  listingsIfInstalled,
  loadInstructions,
  manifestsOf,
  pluginAt,
  unaskedIn
} from '@skillfence/hosts'
import type {ContextEntry, ContextFile, ContextReport, Cost, HostContext} from '@skillfence/reporters'

const tokenx = lazily<typeof import('tokenx')>(import.meta.url, 'tokenx')

/** The characters of markup that make about one token. */
const markupPerToken = 4

const notes = [
  "Tokens are estimates. Your personal files in the home folder, and each host's own prompt, are left out."
]

/** What each host sends to its model from a folder. With `earlier`, each has its cost in that tree too. */
export function contextOf(project: Project, folder: string, earlier?: {project: Project; ref: string}): ContextReport {
  const hosts = hostsOf(project).filter(
    (host) => project.hosts.named?.includes(host.id) ?? (host.skill || isInUse(project, host, folder))
  )
  const entries = hosts.map((host) => {
    const before = earlier && hostContext(earlier.project, host, folder)
    return [
      host.id,
      {...hostContext(project, host, folder), before: before && {bytes: before.bytes, tokens: before.tokens}}
    ]
  })
  const plugins = project.listing.has(`${folder}plugins/`)
    ? project.listing.children(`${folder}plugins/`).filter((path) => isFolder(path) && pluginAt(project, path))
    : []
  const hint =
    plugins.length > 0
      ? [`${plural(plugins.length, 'plugin')} here load only once installed. Try: skillfence context ${plugins[0]}`]
      : []
  return {
    version: 1,
    folder,
    asIfInstalled: isInstallable(project, folder),
    since: earlier?.ref,
    hosts: Object.fromEntries(entries),
    notes: [...hint, ...notes]
  }
}

function isInUse({tree}: Project, {owns}: Host, folder: string): boolean {
  return [folder, ...ancestorsOf(folder)].some((base) => owns.some((own) => tree.typeOf(base + own)))
}

/** A skill, a plugin, or a folder of skills that no host scans. */
function isInstallable(project: Project, folder: string): boolean {
  const holdsSkills = (inner: string): boolean =>
    project.listing.has(inner) && project.listing.children(inner).some((path) => project.listing.has(`${path}SKILL.md`))
  if (
    project.listing.has(`${folder}SKILL.md`) ||
    (folder !== '' && holdsSkills(folder)) ||
    holdsSkills(`${folder}skills/`)
  )
    return true
  const plugin = pluginAt(project, folder)
  return (
    plugin !== undefined &&
    (folder !== '' ||
      plugin.owners.some((host) => manifestsOf(project, plugin, host).some(({name}) => name !== 'marketplace.json')))
  )
}

function hostContext(project: Project, host: Host, folder: string): HostContext {
  const installable = isInstallable(project, folder)
  // The root may be a plugin and a project at once. Any other such folder is shown by itself.
  const isAlone = installable && folder !== ''
  const listings = [
    ...(isAlone ? [] : [listingsFrom(project, host, folder)]),
    ...(installable ? [listingsIfInstalled(project, host, folder)] : [])
  ]
  const once = (entries: Listed[]): Listed[] =>
    [...new Map(entries.toReversed().map((entry) => [project.realPath(entry.path), entry])).values()].reverse()
  const [skills = [], agents = []] = (['skills', 'agents'] as const).map((key) =>
    once(listings.flatMap((listing) => listing[key]))
  )

  const files = (isAlone ? [] : loadInstructions(project, host, {folder, seesIgnored: true})).map(
    ({path, when, via, hop, globs, cutFrom, why, text}): ContextFile => ({
      path,
      when,
      via,
      depth: hop,
      globs,
      cutFrom,
      why,
      ...costOf(project, text)
    })
  )
  const entries = {
    skills: skills.map((entry) => toContextEntry(project, entry)),
    agents: agents.map((entry) => toContextEntry(project, entry))
  }
  const always = [...files.filter(({when}) => when === 'start'), ...entries.skills, ...entries.agents]
  const sources = [
    ...configsFrom(project, host, folder, installable ? pluginAt(project, folder) : undefined).filter(
      (path) => !isAlone || path.startsWith(folder)
    ),
    ...[...skills, ...agents].map(({path}) => path)
  ]
  return {
    name: host.name,
    basis: host.instructions?.basis ?? 'unconfirmed',
    inUse: isInUse(project, host, folder),
    tokens: sum(always.map(({tokens}) => tokens)),
    bytes: sum(always.map(({bytes}) => bytes)),
    files,
    ...entries,
    unasked: unaskedOf(project, host, sources, installable),
    notes: notesOf(host, [...skills, ...agents])
  }
}

function costOf(project: Project, text: string): Cost {
  // Most texts go to several hosts.
  const costs = project.index(['costs'], () => new Map<string, Cost>())
  return cached(costs, text, () => ({bytes: bytesOf(text), tokens: tokenx().estimateTokenCount(text)}))
}

function toContextEntry(
  project: Project,
  {path, name, type, state, why, isMeant, isOverBudget, entry, markup, body}: Listed
): ContextEntry {
  const {bytes, tokens} = costOf(project, entry)
  const tokensWhenUsed = costOf(project, body).tokens
  return {
    path,
    name,
    type,
    state,
    why,
    meant: isMeant,
    overBudget: isOverBudget,
    bytes,
    tokens: tokens + Math.round(markup / markupPerToken),
    tokensWhenUsed
  }
}

function unaskedOf(project: Project, host: Host, paths: string[], installable: boolean): HostContext['unasked'] {
  return paths.flatMap((path) => {
    const file = project.file(path)
    const all = unaskedIn(project, file)
    // A host that installs another's plugin runs what that plugin's own host would.
    const isBorrowed = installable && !isMarkdown(path) && all.every((entry) => entry.host !== host)
    const found = all.filter((entry) => (isBorrowed ? entry.host === all[0]?.host : entry.host === host))

    return found.map(({type, name, runs}) => ({
      type,
      path,
      name,
      runs
    }))
  })
}

function notesOf({name, skill}: Host, entries: Listed[]): string[] {
  const {note, omitsDescriptions} = skill?.listing ?? {}
  const isNoted =
    note && entries.some(({isOverBudget, type}) => isOverBudget || (omitsDescriptions && type === 'skill'))
  const fatal = entries.find(({isFatal}) => isFatal)
  return [
    ...(fatal ? [`${name} does not start at all, because of ${fatal.path}.`] : []),
    ...(isNoted ? [`${name}: ${note}.`] : [])
  ]
}
