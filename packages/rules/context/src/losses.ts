import {
  type Context,
  type Document,
  escapeRegExp,
  fewOf,
  fieldsAt,
  type Project,
  parentOf,
  plural,
  type Report
} from '@skillfence/core'
import type {Host, LoadedFile} from '@skillfence/hosts'
import {
  folderInstructedBy,
  folderServedBy,
  holdsText,
  isPointedToFromAbove,
  listingsFrom,
  loadInstructions,
  onlyPointsTo,
  ownersOf,
  placeOfFile,
  pointsTo
} from '@skillfence/model'

/** In characters. A shorter file is a note or a pointer. */
const shortestGuide = 1000

/** Warns of what a host cuts or never loads, though it was plainly meant to. */
export function checkLosses(context: Context<unknown>): void {
  const place = placeOfFile(context.project, context.file.path)
  if (!place || place.isIdle) return
  for (const {host, heardOn} of place.readers) {
    const report = (found: Report): void => context.report(heardOn ? {...found, isPedantic: true} : found)
    if (place.type === 'instructions') checkInstructions({...context, report}, host)
    else if (place.type === 'skill' && !place.plugin && place.scanners.includes(host))
      checkListing({...context, report}, host)
  }
}

function loadedAt(project: Project, host: Host, path: string): LoadedFile[] {
  return loadInstructions(project, host, {folder: folderInstructedBy(project, path), startOnly: true})
}

function checkInstructions({file, project, report}: Context<unknown>, host: Host): void {
  for (const {path, cause, why, origin} of loadedAt(project, host, file.path))
    if (cause === 'hops' && origin?.path === file.path)
      report({
        at: origin.at,
        id: 'import-never-loaded',
        problem: `${host.name} never loads ${path}, since ${why}`,
        advice: 'import it from a file nearer to this one',
        about: `hops ${host.id} ${path}`,
        severity: 'warning'
      })
  const why = whyLost(project, host, file)
  if (why === undefined) return
  // Each package's AGENTS.md is lost for the one reason, so the first tells of them all.
  const [first = file.path, ...others] = parentOf(file.path) === '' ? [] : lostInSubfolders(project, host, file)
  const more = first === file.path && others.length > 0 ? `, and likewise for ${fewOf(others, 3)}` : ''
  report({
    id: 'never-loaded',
    problem: `${host.name} never loads this file, since ${why}`,
    advice: `write @${file.name} in ${parentOf(file.path)}${host.instructions?.names[0]}${more}`,
    about: `hidden ${host.id}`,
    severity: 'warning',
    isPedantic: first !== file.path || isMeantSo(project, file) || hasGuideOfItsOwn(project, host, file)
  })
}

/**
 * One among tests is their input. One in a site's `public/`, in a package's `files` or beside published skills goes to
 * users. Nor is one lost where the root's tells agents to look for others of its name.
 */
function isMeantSo(project: Project, {path, name}: Document): boolean {
  if (path === name) return false
  const {listing} = project
  const isShipped =
    (!listing.has(name) && listing.has(`${parentOf(path)}skills/`)) ||
    fieldsAt(project.file(`${parentOf(path)}package.json`), 'files[]').some(({value}) => value === name)
  const isSought = new RegExp(
    String.raw`\b(?:nearest|nested|scoped|its own|each|every)\b.{0,30}${escapeRegExp(name)}`,
    'i'
  )
  return isShipped || /(?:^|\/)(?:tests?\/.+|public)\//.test(path) || isSought.test(project.file(name).text)
}

/** A team that has written the host a whole guide beside this one keeps two on purpose, and they may well disagree. */
function hasGuideOfItsOwn(project: Project, host: Host, {path, text}: Document): boolean {
  const others = (host.instructions?.names ?? []).map((name) => parentOf(path) + name).filter((other) => other !== path)
  return others.some((other) => project.file(other).text.length > Math.max(shortestGuide, text.length / 2))
}

function lostInSubfolders(project: Project, host: Host, {path, name}: Document): string[] {
  const kind = project.kinds.of(path) ?? ''
  return project.index(['V32 hidden', host.id, kind, name], () =>
    project.kinds
      .paths(kind)
      .filter((other) => other.endsWith(`/${name}`) && project.realPath(other) === other)
      .filter((other) => !placeOfFile(project, other)?.isIdle && !isMeantSo(project, project.file(other)))
      .filter((other) => whyLost(project, host, project.file(other)))
  )
}

/**
 * Nothing is lost where a file that does load holds this one's text or sends its reader here, where this one only
 * points to such a file, or where it is another host's.
 */
function whyLost(project: Project, host: Host, file: Document): string | undefined {
  const loaded = loadedAt(project, host, file.path)
  const hidden = loaded.find(({path, cause}) => cause === 'hidden' && path === file.path)
  if (!hidden) return undefined
  const base = folderServedBy(project, file.path)
  const isForeign = ownersOf(project, file.path.slice(base.length)).some((owner) => owner !== host)
  const sent = loaded.filter(({when}) => when === 'start').map(({path}) => project.file(path))
  const isMinded =
    isPointedToFromAbove(project, file.path) ||
    sent.some((other) => pointsTo(project, other, file.path) || onlyPointsTo(project, file.path, other.path)) ||
    holdsText(sent.map(({text}) => text).join('\n'), file.text)
  return isForeign || isMinded ? undefined : hidden.why
}

function checkListing({file, project, report}: Context<unknown>, host: Host): void {
  if (host.skill?.listing?.budget === undefined) return
  const folder = folderServedBy(project, file.path)
  const lost = project.index(['V32 lost', host.id, folder], () =>
    listingsFrom(project, host, folder).skills.filter(({isOverBudget}) => isOverBudget)
  )
  if (lost[0] === undefined || project.realPath(lost[0].path) !== file.path) return
  report({
    at: file.field('description')?.keyAt,
    id: 'listing-full',
    problem: `${host.name} has no room to describe ${plural(lost.length, 'skill')}, from about this one on`,
    advice: 'shorten the longest descriptions, which `skillfence context` shows, or remove skills',
    about: `listing ${host.id}`,
    measure: lost.length,
    severity: 'warning'
  })
}
