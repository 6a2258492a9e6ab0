// A user's own files. They are linked into a tree that exists only in memory, at the places where a project would have
// them, so that the one inventory reads them too. Nothing else ever reads the home folder.

import fs from 'node:fs'

import nodePath from 'node:path'
import {loadConfig, viewOf} from '@skillfence/config'
import {bytesOf, childOf, type Language, type Project, parentOf, toProjectPath, withCommas} from '@skillfence/core'
import {configRootOf, type HomeFacts, type Host, type LoadedFile} from '@skillfence/hosts'
import {hiddenBy, type Inventory, type Item, inventoryOf, inventoryWith, layered} from '@skillfence/model'
import {checkoutOf, Disk, FileTree, type Laid, LazyProject, realFolder} from '@skillfence/project'
import {movedFolderOf, userHomeOf} from './can/user-files.js'

export interface Machine {
  hosts: readonly Host[]
  languages: readonly Language[]
  env: NodeJS.ProcessEnv
  /** Where the project lies, for what a host keeps in the home folder about each project. */
  root: string
}

/** Adds what a host takes from the home folder to what it takes from a project. */
export type WithUser = (inventory: Inventory) => Inventory

export function withUser(machine: Machine): WithUser {
  return (ofProject) => {
    const view = ofProject.fatal ? undefined : homeViewOf(ofProject.host, machine)
    if (!view) return ofProject
    const {files, items, fatal} = layered(takenFrom(view, notesIn(view)), ofProject)
    const local = fatal ? [] : itemsForProject(view, machine)
    const others = hiddenBy(items, local, ({type}) => type === 'server').map((item) =>
      item.twin === item.path ? {...item, why: 'its entry for this project has the same name, and wins'} : item
    )
    return inventoryWith(ofProject.host, files, [...local, ...others], fatal)
  }
}

/** A place in a project, and the real path of the user's file that is read in the same way. */
type Pairing = [place: string, real: string]

/** The files of one host's user, seen as a project. */
interface HomeView {
  host: Host
  project: Project
  pairings: Pairing[]
  /** A path of that project as the user knows it, such as `~/.claude/settings.json`. */
  shown(path: string): string
}

/** Where the host's notes on the project stand in the tree. No host looks there by itself. */
const notesPlace = 'notes/MEMORY.md'

/** `texts` stand in for the files at some places. */
function homeViewOf(given: Host, machine: Machine, texts: [string, string][] = []): HomeView | undefined {
  const {home: facts} = given
  if (!facts) return undefined
  const home = realFolder(userHomeOf(machine.env))
  const moved = movedFolderOf(facts, machine.env)
  const own = moved ?? nodePath.join(home, facts.folder)
  const named = facts.movedBy?.holds ? nodePath.dirname(own) : own
  const outer = {stay: home, 'are not read': undefined, 'move too': named, 'move inside': own}[
    (moved && facts.afterMove) || 'stay'
  ]
  const under = (base: string | undefined, places: Record<string, string> = {}): Pairing[] =>
    base ? Object.entries(places).map(([name, place]) => [place, nodePath.join(base, name)]) : []
  const notes = facts.memory ? {[facts.memory.path(repositoryOf(machine))]: notesPlace} : {}
  const pairings = [...under(own, {...facts.inside, ...notes}), ...under(outer, facts.beside)].filter(([, real]) =>
    fs.existsSync(real)
  )

  const {root} = nodePath.parse(home)
  const links = [['~', home] as Pairing, ...pairings.toReversed()].map(([place, real]): [string, Laid] => [
    place,
    {link: nodePath.relative(nodePath.join(root, parentOf(place)), real).replaceAll(nodePath.sep, '/')}
  ])
  const tree = new FileTree(new Disk(root, {asksGit: false}), new Map([...links, ...texts]))
  const view = viewOf(loadConfig(root, {config: 'skillfence:kinds/skill'}), tree, {
    splitsNested: false,
    obeysIgnoreFiles: false
  })
  const host = withUserConfigs(given, facts)
  const hosts = {all: machine.hosts.map((one) => (one.id === host.id ? host : one)), named: [host.id]}
  return {
    host,
    pairings,
    project: new LazyProject({...view, namespaces: {}, languages: machine.languages, hosts}),
    shown(path) {
      const [place, real] = pairingOf(pairings, path) ?? (path.startsWith('~/') ? ['~', home] : ['', root])
      const absolute = nodePath.join(real, path.slice(place.length))
      const inHome = toProjectPath(home, absolute) ?? toProjectPath(machine.env.HOME ?? home, absolute)
      return inHome === undefined ? absolute : `~/${inHome}`
    }
  }
}

function pairingOf(pairings: Pairing[], path: string): Pairing | undefined {
  return pairings.find(([place]) => `${path}/`.startsWith(`${place}/`))
}

function repositoryOf({root}: Machine): string {
  return (checkoutOf(root) ?? root).replaceAll(nodePath.sep, '/')
}

function withUserConfigs(host: Host, {grants = {}, configs = []}: HomeFacts): Host {
  return {
    ...host,
    configs: [...(host.configs ?? []), ...configs].map((config) => ({
      ...config,
      grants: [...(grants[config.path] ?? []), ...(config.grants ?? [])]
    }))
  }
}

function takenFrom({host, project, pairings, shown}: HomeView, notes: LoadedFile[] = []): Inventory {
  const found = inventoryOf(project, host, {folder: '', startOnly: true})
  const isUsers = ({path}: {path: string}): boolean => pairingOf(pairings, path) !== undefined
  const files = [...found.files.filter((file) => isUsers(file) || file.via !== undefined), ...notes]
  const items = [
    ...notes.map(
      ({path, text, cutFrom, why}): Item => ({
        type: 'instructions',
        name: path,
        path,
        state: cutFrom ? 'cut' : 'whole',
        why,
        meaning: text,
        powers: []
      })
    ),
    // A host keeps much else beside its settings there, so only those that are known to run or allow something are taken.
    ...found.items.filter((item) =>
      item.type === 'instructions'
        ? files.some(({path}) => path === item.path)
        : isUsers(item) && (item.type !== 'setting' || item.powers.some(({does}) => does !== 'unknown'))
    )
  ]
  // A reason may name another of these files, as in "AGENTS.md hides it".
  const names = new Map([...files, ...found.items].map(({path}) => [path, shown(path)]))
  const renamed = <Row extends {path: string; why?: string | undefined}>(row: Row): Row => ({
    ...row,
    path: shown(row.path),
    why: row.why
      ?.split(' ')
      .map((word) => names.get(word) ?? word)
      .join(' ')
  })
  return inventoryWith(
    host,
    files.map((file) => ({...renamed(file), via: file.via && shown(file.via)})),
    items.map((item) => ({
      ...renamed(item),
      ...(item.type === 'instructions' && {name: shown(item.path)}),
      ...(item.twin && {twin: shown(item.twin)})
    })),
    found.fatal && renamed(found.fatal)
  )
}

/** What the host has written down about this project, as far as it sends that at the start. */
function notesIn({host, project}: HomeView): LoadedFile[] {
  const {memory} = host.home ?? {}
  if (!memory || !project.tree.typeOf(notesPlace)) return []
  const whole = project.file(notesPlace).text
  const lines = whole.split(/(?<=\n)/, memory.mostLines).join('')
  const text = Buffer.from(lines).toString('utf8', 0, memory.mostBytes)
  const cut = {
    cutFrom: bytesOf(whole),
    why: `it takes only ${memory.mostLines} lines, or ${withCommas(memory.mostBytes)} bytes`
  }
  return [{path: notesPlace, when: 'start', hop: 0, text, ...(text !== whole && cut)}]
}

/** What a user's config holds for this project alone. It is read as if it were the whole file. */
function itemsForProject({host, project}: HomeView, machine: Machine): Item[] {
  const {byProject} = host.home ?? {}
  if (!byProject || !project.tree.typeOf(byProject.place)) return []
  const entry = childOf(childOf(configRootOf(project.file(byProject.place)), byProject.key), repositoryOf(machine))
  const view = entry && homeViewOf(host, machine, [[byProject.place, JSON.stringify(entry.value)]])
  return view ? takenFrom(view).items.filter(({path}) => path === view.shown(byProject.place)) : []
}
