// All that a download would be allowed to do, and all of it that a person would not see.

import fs from 'node:fs'
import {
  type Finding,
  groupBy,
  isFolder,
  isMarkdown,
  limits,
  listed,
  masked,
  maskedCommand,
  oneLine,
  type Project,
  parentOf,
  quote,
  refusal,
  unique,
  withCommas
} from '@skillfence/core'
import {
  acts,
  codeRunBy,
  doubtAbout,
  type Granted,
  importTree,
  lossesOf,
  placeOfFile,
  powersIn,
  readersOf,
  scopedRuleOf,
  takesImports
} from '@skillfence/model'
import {Disk, skippedNames} from '@skillfence/project'
import {tellDoubt, textOf} from '../diff/describe.js'
import {shownName} from '../layout.js'

export interface VettedPower extends Pick<Granted, 'does' | 'text' | 'words'> {
  scripts: string[]
  addresses: string[]
  /** Each host that drops it as the files stand, with the reason. */
  droppedBy: {host: string; why: string}[]
  /** Whether any host is left that takes it. */
  isTaken: boolean
}

type Remark = {path: string; why: string}

export interface Survey {
  items: (Pick<Granted['item'], 'type' | 'name' | 'path'> & {hosts: string[]; powers: VettedPower[]})[]
  comments: {path: string; line: number; text: string}[]
  /** What may run or allow something, and was not understood. With any, there is no all-clear. */
  unknown: Remark[]
  unread: Remark[]
}

/** Counts before anything is read, and follows no link. */
export function refuseIfTooLarge(root: string): void {
  const disk = new Disk(root, {asksGit: false})
  const total = {entries: 0, bytes: 0}
  const folders = ['']
  for (const folder of folders)
    for (const [name, type] of disk.entries(folder) ?? []) {
      if (skippedNames.test(name)) continue
      if (type === 'folder') folders.push(`${folder}${name}/`)
      // A file above the limit for one is never read.
      const size = type === 'file' ? fs.lstatSync(disk.absolute(folder + name)).size : 0
      total.bytes += size > limits.bytes ? 0 : size
      if (++total.entries > limits.folder.entries || total.bytes > limits.folder.bytes)
        throw refusal(
          `${root} holds more than ${withCommas(limits.folder.entries)} entries or ${limits.folder.bytes / 2 ** 20} MiB, so it was not vetted`,
          'name each skill or plugin in it by itself'
        )
    }
}

/** The messages of the check which say that a part of a file is not where, or what, the model looks for. */
const misshapen = ['wrong-type', 'not-a-map', 'not-at-start', 'unclosed', 'path-leaves']

/** Hosts run `git status` as they start. A clone never has these settings, but an archive can bring its own. */
const gitRuns =
  /^[ \t]*(?:\[include|(?:fsmonitor|clean|process|textconv|external)[ \t]*=(?![ \t]*(?:true|false|git-lfs\b.*)[ \t]*$))/im

export function surveyOf(project: Project, findings: Finding[] = []): Survey {
  const paths = project.listing
    .walk()
    .filter((path) => project.realPath(parentOf(path)) === parentOf(path) || project.kinds.of(path) !== undefined)
  const files = paths.filter((path) => !isFolder(project.realPath(path)))
  const items = files.flatMap((path) => itemsIn(project, path))
  const scripts = new Set(items.flatMap(({powers}) => powers.flatMap((power) => power.scripts)))
  const remarks = (all: string[], why: string): Remark[] => unique(all).map((path) => ({path, why}))
  const installed = ['', ...paths.filter(isFolder)].filter((path) => project.tree.entries(path)?.has('node_modules'))
  const unopened = installed.map((path) => ({
    path: `${path}node_modules/`,
    why: 'installed packages are not looked into'
  }))
  const submodules = project.file('.gitmodules').text.match(/(?<=^[ \t]*path[ \t]*=[ \t]*)\S(?:.*\S)?/gm) ?? []
  const absent = submodules.map((path) => `${path}/`).filter((path) => !project.tree.entries(path)?.size)
  const skipped = findings.filter(({id = '', severity}) => severity === 'error' && misshapen.includes(id))
  return {
    items,
    comments: files.flatMap((path) => commentsIn(project, path)),
    unknown: [
      ...files.flatMap((path) => doubtsIn(project, path, scripts).map((why) => ({path, why}))),
      ...remarks(
        skipped.map(({subject}) => subject),
        'a part of it is in a form that was not read'
      ),
      ...unopened,
      ...remarks(
        gitRuns.test(project.file('.git/config').text) ? ['.git/config'] : [],
        'it names a program for git to run'
      ),
      ...remarks(absent, 'it is a submodule that is not checked out')
    ],
    unread: [
      ...unique([...files, ...scripts]).flatMap((path) => {
        const {obstacle} = project.file(path)
        return obstacle && !isFolder(path) ? {path, why: `it ${obstacle.problem}`} : []
      }),
      ...unopened
    ]
  }
}

/** `followed` has the code that something is known to run, whose place thus needs no explaining. */
function doubtsIn(project: Project, path: string, followed: Set<string>): string[] {
  const file = project.file(path)
  const powers = powersIn(project, path)
  const keys = unique(powers.flatMap(({does, setting}) => (does === 'unknown' && setting) || []))
  const gaps = unique(powers.flatMap((power) => codeRunBy(project, power).gaps))
  const doubt = followed.has(path) ? undefined : doubtAbout(project, path)
  const tasks = file.name === 'package.json' ? file.field('scripts')?.children : undefined
  return [
    doubt && !(doubt.cause === 'unread' && doubt.isIgnoreList) && tellDoubt(doubt),
    /\.(?:zip|7z|rar|skill|mcpb|dxt|vsix|tgz|tar(?:\.\w+)?)$/.test(path) && 'an archive is not looked into',
    tasks?.some(({key}) => /^(?:(?:pre|post)?install|prepare)$/.test(key)) &&
      'it has a script that runs when it is installed',
    /^\.?devcontainer\.json$/.test(file.name) &&
      /"(?:initialize|onCreate|updateContent|post\w+)Command"/.test(file.text) &&
      'it has a command that runs when its container is opened',
    ...importsFromOutside(project, path).map(
      (written) => `it imports ${quote(masked(written))}, which is no part of it`
    ),
    keys.length > 0 && `it is not known what a host does with ${listed(keys, 'or')}`,
    ...gaps.map((gap) => `what it runs cannot be followed beyond \`${oneLine(maskedCommand(gap))}\``)
  ].flatMap((why) => why || [])
}

/** Such as `@~/.ssh/config`, which would send the reader's own file to the model. */
function importsFromOutside(project: Project, path: string): string[] {
  const nodes = readersOf(project, path).flatMap(({host}) => {
    const facts = host.instructions?.imports
    return facts && takesImports(facts, path) ? importTree(project, path, facts) : []
  })
  return unique(
    nodes.filter((node) => node.path === undefined && node.written.includes('/')).map(({written}) => written)
  )
}

const address = /\b(?:https?|wss?|ftp|ssh|git):\/\/[^\s"'`<>)\\|;,]+/g

function itemsIn(project: Project, path: string): Survey['items'] {
  const powers = powersIn(project, path).filter(acts)
  return [...groupBy(powers, ({item: {type, name}}) => `${type} ${name}`).values()].map((same) => {
    const {item} = same[0] as Granted
    const hosts = unique(same.flatMap((power) => power.hosts.map(({id}) => id)))
    return {type: item.type, name: shownName(item), path, hosts, powers: same.map((power) => vetted(project, power))}
  })
}

function vetted(project: Project, power: Granted): VettedPower {
  const {does, words} = power
  const {pieces} = codeRunBy(project, power)
  const text = textOf(power)
  const code = [text, ...pieces.map((piece) => piece.text.replace(/^[ \t]*(?:#|\/\/|\*).*/gm, ''))].join('\n')
  const addresses = does === 'allows' ? [] : unique(code.match(address) ?? []).map(maskedCommand)
  const {losses, isTaken} = lossesOf(project, power)
  const droppedBy = losses.map(({host, why}) => ({host: host.id, why: masked(why)}))
  return {
    does,
    text,
    words: masked(words),
    scripts: unique(pieces.map(({path}) => path)),
    addresses,
    droppedBy,
    isTaken
  }
}

/** A comment is hidden wherever the Markdown is rendered, and a model reads it like any other text. */
function commentsIn(project: Project, path: string): Survey['comments'] {
  const file = project.file(path)
  if (!isMarkdown(path) || !/<!--|^ {0,3}\[(?:\/\/|comment|_)\]:/m.test(file.text)) return []
  if ((placeOfFile(project, path) ?? scopedRuleOf(project, path) ?? project.roots.of('skill', path)) === undefined)
    return []
  const inHtml = file
    .nodes('html')
    .flatMap((node) => Array.from(node.value.matchAll(/<!--([\s\S]*?)(?:-->|$)/g), ([, text = '']) => ({node, text})))
  const asDefinitions = file
    .nodes('definition')
    .filter(({url}) => ['#', ''].includes(url))
    .map((node) => ({node, text: node.title ?? ''}))
  return [...inHtml, ...asDefinitions]
    .filter(({text}) => text.trim() !== '')
    .map(({node, text}) => ({path, line: node.position?.start.line ?? 1, text: oneLine(masked(text))}))
}
