// What becomes of one item on each host, and what would fix it. Every status is that of an inventory.

import {
  defaultNameOf,
  fewOf,
  firstOfEach,
  Globs,
  groupBy,
  isSlip,
  listed,
  nameOf,
  nearest,
  type Project,
  parentOf,
  quote,
  refusal,
  stemOf,
  toList,
  unique,
  withoutSlash
} from '@skillfence/core'
import type {Host} from '@skillfence/hosts'
import {shellQuoted} from '@skillfence/languages'
import {
  absentCell,
  type ConfigReader,
  configReadersOf,
  folderServedBy,
  hostsOf,
  hostsShown,
  type Inventory,
  type Item,
  inventoryOf,
  isActive,
  itemsOfConfig,
  listedNameOf,
  listedPlaceOf,
  placeOfFile,
  pluginOf,
  type Viewpoint,
  wholeParityOf
} from '@skillfence/model'
import type {WithUser} from './home.js'
import {hostNames, sentence} from './layout.js'

/** What is asked about. With no type, it is a file that no host takes for an item where it lies. */
type Subject = Pick<Item, 'name' | 'path' | 'like'> & Partial<Pick<Item, 'type'>>

/** `topic` is a name, or a path from the root. Throws with the nearest names when nothing has that name. */
export function whyLines(project: Project, topic: string, withUser: WithUser = (inventory) => inventory): string[] {
  const isMeant = ({name, like, path}: Subject): boolean =>
    name === topic ||
    like === topic ||
    [topic, `${withoutSlash(topic)}/SKILL.md`].some((typed) => path === typed || project.isSameFile(path, typed)) ||
    (/\.(?:mdc?|toml)$/.test(path) && defaultNameOf(path) === topic)
  const fromRoot = new Map(hostsOf(project).map((host) => [host, withUser(inventoryOf(project, host, {folder: ''}))]))
  const all = [...fromRoot.values()].flatMap(({items}) => items)
  const found = all.filter((item) => isMeant(item) || item.powers.some(({scripts}) => scripts?.includes(topic)))
  // What no host finds from the root may lie in a plugin, in a subfolder, or in the wrong place.
  const files = (found.length > 0 ? [] : filesOfItems(project)).map((path) => ({
    path,
    name: listedNameOf(project.file(path))
  }))
  const meant = found.length > 0 ? found : subjectsElsewhere(project, topic, files.filter(isMeant))
  const subjects = meant.length > 0 ? meant : subjectsIn(`${withoutSlash(topic)}/`, all, files)
  if (subjects.length === 0) {
    const readers = project.listing.has(topic) ? configReadersOf(project, topic) : []
    if (readers.length > 0)
      return [
        topic,
        ...linesOf(
          project,
          readers.map((reader) => answerOnConfig(project, reader, topic)),
          topic
        )
      ]
    if (project.tree.typeOf(topic))
      return [
        `No host loads ${topic} by itself, and no file that one loads imports it.`,
        `That does not keep a model from opening it. ${hintToCan(topic)}.`
      ]
    const named = all.filter(({type}) => type !== 'setting' && type !== 'permission')
    throw refusal(
      `no skill, agent, command, server, hook or file is named ${quote(topic)}`,
      /^[.~]/.test(topic) && !topic.endsWith('.md')
        ? hintToCan(topic)
        : nearestNames(topic, unique([...named, ...files].map(({name}) => name)))
    )
  }
  const titleOf = ({type, name, like, path}: Subject): string =>
    type === undefined ? path : `${type} ${type === 'instructions' ? project.realPath(name) : (like ?? name)}`
  return firstOfEach(subjects, titleOf).flatMap((subject, index) => {
    const answers = [...fromRoot.values()].map((inventory) => answerOf(project, inventory, subject))
    return [...(index > 0 ? [''] : []), titleOf(subject), ...linesOf(project, answers, subject.path)]
  })
}

/** A folder stands for what hosts take from it, and for the skills, agents and commands in it that none finds from the root. */
function subjectsIn(folder: string, items: Item[], files: Subject[]): Subject[] {
  const taken = new Set(items.map(({path}) => path))
  return [...items, ...files.filter(({path}) => !taken.has(path))].filter(({path}) => path.startsWith(folder))
}

function hintToCan(path: string): string {
  return `\`skillfence can read ${shellQuoted(path)}\` says which hosts would let a model read it`
}

/** The items of files that no host finds from the root, as a host would find them from their own folder or plugin. */
function subjectsElsewhere(project: Project, topic: string, files: Subject[]): Subject[] {
  const isFile = project.listing.has(topic) && !project.tree.entries(`${withoutSlash(topic)}/`)
  const isListed = isFile && listedPlaceOf(project, topic) !== undefined
  const others = isFile && !isListed && files.length === 0 ? [topic] : []
  return [
    ...unique([...files.map(({path}) => path), ...(isListed ? [topic] : [])]).map((path) => ({
      path,
      name: defaultNameOf(path)
    })),
    ...others.flatMap((path) =>
      hostsOf(project).flatMap((host) =>
        inventoryOf(project, host, viewpointOf(project, path)).items.filter((item) => item.path === path)
      )
    )
  ]
}

/** From where a host could see a file that it does not find from the root. */
function viewpointOf(project: Project, path: string): Viewpoint {
  const place = placeOfFile(project, path)
  const [config] = configReadersOf(project, path)
  const isInHostFolder = config ? !config.inPlugin : place?.folder !== undefined && !place.plugin
  const plugin = isInHostFolder ? undefined : pluginOf(project, path)
  if (plugin) return {folder: plugin.root, isInstalled: true}
  return {folder: config?.base ?? folderServedBy(project, path), startOnly: true}
}

function filesOfItems(project: Project): string[] {
  return project.listing.selectedBy(
    new Globs(['**/{SKILL,skill,Skill}.md', '**/{skills,agents,commands}/*.md', '**/{agents,commands}/**/*.md'])
  )
}

function nearestNames(topic: string, names: string[]): string {
  const alike = unique([
    ...toList(nearest(topic, names) ?? names.find((name) => isSlip(topic, name))),
    ...names.filter((name) => name.includes(topic) || topic.includes(name))
  ])
  if (alike.length > 0) return `did you mean ${listed(alike.slice(0, 5).map(quote), 'or')}?`
  return names.length > 0 ? `the names here are ${fewOf(names, 12)}` : 'no host takes anything from this project'
}

interface Answer {
  host: Host
  text: string
  /** Whether the host has the item at all, whatever becomes of it. */
  hasIt: boolean
}

/** The hosts that are named or in use. Where none of those has the item, the others that do are of interest too. */
function linesOf(project: Project, answers: Answer[], path: string): string[] {
  const shown = hostsShown(project, project.tree.typeOf(path) ? parentOf(path) : '')
  const takesOthers = !project.hosts.named && !answers.some(({host, hasIt}) => hasIt && shown.includes(host))
  const told = answers.filter(({host, hasIt}) => shown.includes(host) || (takesOthers && hasIt))
  return [...groupBy(told, ({text}) => text)].map(
    ([text, same]) => `  ${hostNames(same.map(({host}) => host))}: ${text}`
  )
}

const advised = (text: string, advice: string | undefined): string => `${text}.${advice ? ` ${sentence(advice)}` : ''}`

/** A config that gives no item is empty, or could not be read. */
function answerOnConfig(project: Project, reader: ConfigReader, path: string): Answer {
  const {state, why, advice} = itemsOfConfig(project, reader, path).status
  const text =
    state === 'dropped' ? advised(`drops it, since ${why}`, advice) : 'reads it, and finds nothing in it to load.'
  return {host: reader.host, hasIt: true, text}
}

function answerOf(project: Project, inventory: Inventory, subject: Subject): Answer {
  const {host} = inventory
  const {type, name, like = name, path} = subject
  const isIt = (item: Item): boolean =>
    type === undefined
      ? item.path === path && item.type === placeOfFile(project, path)?.type
      : item.type === type &&
        ((item.like ?? item.name) === like || (type === 'instructions' && project.isSameFile(item.path, path)))
  const own = inventory.items.filter(isIt)
  // The root may have a namesake of what is asked about in a subfolder or a plugin.
  const isElsewhere = type !== 'instructions' && project.tree.typeOf(path) && !own.some((item) => item.path === path)
  const viewpoint = isElsewhere ? viewpointOf(project, path) : undefined
  const there =
    viewpoint && inventoryOf(project, host, viewpoint).items.find((item) => item.path === path && isIt(item))
  if (own.length > 0 && !there)
    return {host, hasIt: true, text: unique(own.map((item) => statusText(inventory, item))).join(' It ')}
  if (!viewpoint || !there) return {host, hasIt: false, text: absenceText(project, host, subject)}
  const {folder, isInstalled} = viewpoint
  const when = isInstalled
    ? `once the plugin in ${folder || 'the root'} is installed`
    : `when it is started in ${folder}`
  const {state, why, advice} = there
  if (!isActive(there)) return {host, hasIt: true, text: advised(`drops it even ${when}, since ${why}`, advice)}
  const then = state === 'whole' ? '' : ` Even then, ${advised(why ?? '', advice)}`
  return {host, hasIt: true, text: `loads it only ${when}.${then}`}
}

function statusText({files, skills}: Inventory, {type, path, state, why, advice, isMeant, waitsFor}: Item): string {
  const {when, globs, via, times, cause} = files.find((file) => file.path === path) ?? {}
  if (waitsFor && isMeant) return `lists ${path} on touching ${waitsFor.join(', ')}.`
  if (cause === 'request') return `loads ${path} on request, since ${why}.`
  const what = ['hook', 'server', 'permission', 'setting'].includes(type) ? `the one in ${path}` : path
  if (state === 'dropped') return advised(`${isMeant ? 'leaves out' : 'drops'} ${what}, since ${why}`, advice)
  if (state !== 'whole' && !isMeant)
    return advised(
      `loads ${path}, but ${state === 'cut' ? 'cuts it short' : 'not as it is written'}, since ${why}`,
      advice
    )
  if (skills.some((entry) => entry.path === path && entry.isOverBudget))
    return advised(
      `lists ${path} by its name alone, since the listing is over its budget`,
      'shorten the longest descriptions, which `skillfence context` shows'
    )
  return `loads ${path}${via ? `, through ${via}` : ''}${when === 'touch' ? `, on touching ${globs?.join(', ')}` : ''}${times ? ', twice' : ''}.`
}

function absenceText(project: Project, host: Host, {type, name, like = name, path}: Subject): string {
  // A link or an import that leads to one person's file would be dead for everyone else.
  const isPersonal = !project.tree.typeOf(path)
  if (isPersonal || type === 'setting' || type === 'permission') return `does not read ${path}.`
  if (type === 'instructions') {
    const row = wholeParityOf(project, hostsOf(project)).find(({source}) => project.isSameFile(source, path))
    const {state, why, advice} = row?.cells.get(host) ?? {}
    if (state === 'unknown') return `is not known to read it, since ${why}.`
    if (state === 'unsupported') return `does not read it, since ${why}.`
    return state === 'loaded'
      ? 'does not read it, and gets its text from another file.'
      : advised('does not read it', advice)
  }
  const meant = type ?? placeOfFile(project, path)?.type
  if (meant === undefined || meant === 'instructions')
    return advised(
      'does not find it',
      nameOf(path).toLowerCase() === 'skill.md'
        ? 'rename it to SKILL.md'
        : `a skill is a folder, so move it to ${parentOf(path)}${stemOf(path)}/SKILL.md`
    )
  const {state, why, advice} = absentCell(project, host, meant, like, path)
  if (state === 'unknown') return `is not known to get it, since ${why}.`
  return advised(`does not ${type ? 'get' : 'find'} it, since ${why}`, advice)
}
