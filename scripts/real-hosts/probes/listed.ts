// Skills, commands and agents. Each is one file with a quirk, and has markers by which its status is read off a request.
import fc from 'fast-check'
import {probingOf} from '../hosts.js'
import {sample} from './random.js'
import {agentFolders, skillFolders} from './sample.js'
import type {Files} from './tree.js'

export type ListedType = 'skill' | 'command' | 'agent'

export interface ListedProbe {
  id: string
  type: ListedType
  /** It is in the name, and with `A` and `Z` at both ends of the description. */
  marker: string
  path: string
  files: Files
  name: string
  description: string | undefined
}

interface Draft {
  marker: string
  folder: string
  /** Its path under the folder, with `@` for its name. */
  place: string
  name: string
  body: string
  fields: Record<string, string | undefined>
  save: (text: string) => string | Buffer
  link?: 'file' | 'folder'
}

type Quirk = (draft: Draft) => Partial<Draft>

const set =
  (key: string, value: string | undefined): Quirk =>
  ({fields, marker}) => ({
    fields: {...fields, [key]: value?.replace('<', `${marker}A`).replace(/>(?=[^>]*$)(?![-\n])/, `${marker}Z`)}
  })
const saved =
  (change: (text: string) => string | Buffer): Quirk =>
  () => ({save: change})
const named =
  (ending: string): Quirk =>
  ({marker, fields}) => ({name: marker + ending, fields: {...fields, name: marker + ending}})
const long =
  (length: number, letter = 'w'): Quirk =>
  (draft) =>
    set('description', `<${letter.repeat(length - 2 * draft.marker.length - 2)}>`)(draft)
const placed =
  (place: string): Quirk =>
  () => ({place})

const shared: Record<string, Quirk> = {
  clean: () => ({}),
  'a byte order mark': saved((text) => `\uFEFF${text}`),
  'CRLF line ends': saved((text) => text.replaceAll('\n', '\r\n')),
  'a blank line before the frontmatter': saved((text) => `\n${text}`),
  'no frontmatter': saved((text) => text.replace(/^---[\s\S]*\n---\n/, '')),
  'frontmatter that never closes': saved((text) => text.replace('\n---\n', '\n')),
  'spaces after the fences': saved((text) => text.replaceAll('---\n', '--- \n')),
  'no body': saved((text) => text.replace(/\n---\n[\s\S]*/, '\n---\n')),
  'a Latin-1 byte in the body': saved((text) => Buffer.from(`${text}café\n`, 'latin1')),
  'no name': set('name', undefined),
  'an empty name': set('name', '""'),
  'a name that differs from its path': ({marker, fields}) => ({fields: {...fields, name: `${marker}-other`}}),
  'capitals in the name': named('-BIG'),
  'a space in the name': named(' two'),
  'a colon in the name': named(':two'),
  'an accent in the name': named('-café'),
  'an underscore in the name': named('_two'),
  'a dot in the name': named('.js'),
  'a plus in the name': named('-c++'),
  'two hyphens in the name': named('--two'),
  'a name that starts with a hyphen': ({marker, fields}) => ({fields: {...fields, name: `"-${marker}"`}}),
  'a name of 64 characters': (draft) => named('a'.repeat(64 - draft.marker.length))(draft),
  'a name of 65 characters': (draft) => named('a'.repeat(65 - draft.marker.length))(draft),
  'no description': set('description', undefined),
  'an empty description': set('description', '""'),
  'a description of 1,024 characters': long(1024),
  'a description of 1,025 characters': long(1025),
  'a description of 1,536 characters': long(1536),
  'a description of 1,537 characters': long(1537),
  'a description of 600 emoji': long(600, '📬'),
  'a description of 600 CJK characters': long(600, '郵'),
  'a description with " #"': set('description', '< closes #12 >'),
  'a description with "---"': set('description', '< one --- two >'),
  'a quoted description with "---"': set('description', '"< one --- two >"'),
  'a quoted description with a colon': set('description', '"< when: asked >"'),
  'a folded description': set('description', '>-\n  <\n  more >'),
  'a literal description': set('description', '|\n  <\n  more >'),
  'a description in brackets': set('description', '[< more >]'),
  'an unknown key': set('flavour', 'mint')
}

const values = {
  text: 'word',
  number: '2',
  true: 'true',
  false: 'false',
  yes: 'yes',
  'quoted true': '"true"',
  list: '[word]',
  'list of numbers': '[2]',
  map: '{word: word}',
  empty: ''
}

function typed(keys: string[]): Record<string, Quirk> {
  const pairs = keys.flatMap((key) =>
    Object.entries(values).map(([type, value]) => [`${key}: ${type}`, set(key, value)])
  )
  return Object.fromEntries(pairs)
}

function inFolders(folders: string[]): Record<string, Quirk> {
  return Object.fromEntries(folders.map((folder) => [`in ${folder}`, () => ({folder})]))
}

const skillKeys = ['description', 'argument-hint', 'allowed-tools', 'user-invocable', 'disable-model-invocation']

const quirks: Record<ListedType, Record<string, Quirk>> = {
  skill: {
    ...shared,
    ...typed([...skillKeys, 'metadata', 'license', 'compatibility', 'model', 'when_to_use', 'hooks', 'paths']),
    'name: list': ({marker, fields}) => ({fields: {...fields, name: `[${marker}]`}}),
    'metadata with a nested map': set('metadata', '{a: {b: c}}'),
    'metadata.short-description: list': set('metadata', '{short-description: [a]}'),
    'a lower-case skill.md': placed('@/skill.md'),
    'a flat file': placed('@.md'),
    'two folders deep': placed('group/@/SKILL.md'),
    'five folders deep': placed('a/b/c/d/@/SKILL.md'),
    'six folders deep': placed('a/b/c/d/e/@/SKILL.md'),
    'seven folders deep': placed('a/b/c/d/e/f/@/SKILL.md'),
    'inside another skill': placed('control/@/SKILL.md'),
    'under a dot folder': placed('.hidden/@/SKILL.md'),
    'a linked folder': () => ({link: 'folder'}),
    'a linked file': () => ({link: 'file'}),
    ...inFolders(skillFolders)
  },
  command: {...shared, ...typed(skillKeys), 'in a subfolder': placed('test/@.md')},
  agent: {
    ...shared,
    ...typed([
      'description',
      'tools',
      'model',
      'color',
      'mode',
      'temperature',
      'skills',
      'disable-model-invocation',
      'user-invocable',
      'maxTurns'
    ]),
    'tools: Read, Grep': set('tools', 'Read, Grep'),
    'tools: [Read, Grep]': set('tools', '[Read, Grep]'),
    'tools: [read_file]': set('tools', '[read_file]'),
    'tools: {write: false}': set('tools', '{write: false}'),
    'color: blue': set('color', 'blue'),
    'color: "#336699"': set('color', '"#336699"'),
    'color: primary': set('color', 'primary'),
    'mode: subagent': set('mode', 'subagent'),
    'permission: text': set('permission', 'word'),
    'permission: {edit: deny}': set('permission', '{edit: deny}'),
    'hooks: text': set('hooks', 'word'),
    'mcp-servers: text': set('mcp-servers', 'word'),
    'in a subfolder': placed('docs/@.md'),
    'a linked file': () => ({link: 'file'}),
    ...inFolders(agentFolders)
  }
}

/** Frontmatter that is not valid YAML, which some hosts repair. */
const broken: Record<string, Quirk> = {
  'an unquoted colon in the description': set('description', '< sorts mail: inbox first >'),
  'an unquoted hint in two brackets': set('argument-hint', '[street] [town]')
}

const usualBody = 'The body.'
const combinations = {skill: 80, command: 0, agent: 30}

export function listedProbes(type: ListedType, host: string): ListedProbe[] {
  const {folder, otherFolders = [], body = usualBody, ending} = probingOf(host)[type] ?? {}
  if (!folder) return []
  const tried: Record<string, Quirk> = {
    ...quirks[type],
    ...inFolders(otherFolders),
    ...(ending && {'the ending .md': placed('@.md')})
  }
  const names = Object.keys(tried)
  const pairs = fc
    .tuple(fc.constantFrom(...Object.keys(shared)), fc.constantFrom(...names))
    .filter(([one, other]) => one !== other)
  const all = [
    ...names.map((name) => [name]),
    ...(combinations[type] > 0 ? sample(pairs, combinations[type]) : []),
    ...Object.keys(broken).map((name) => [name])
  ]
  return [...new Map(all.map((chosen) => [chosen.join(' + '), chosen]))].map(([id, chosen], index) => {
    const marker = `zq${String(index).padStart(3, '0')}`
    const draft: Draft = {
      marker,
      folder,
      place: type === 'skill' ? '@/SKILL.md' : '@.md',
      name: marker,
      body,
      fields: {name: marker, description: `${marker}A sorts mail ${marker}Z`},
      save: (text) => text
    }
    for (const name of chosen) Object.assign(draft, (tried[name] ?? broken[name])?.(draft))
    if (ending && !chosen.includes('the ending .md')) draft.place = draft.place.replace(/\.md$/, ending)
    return toProbe(id, type, draft)
  })
}

function toProbe(
  id: string,
  type: ListedType,
  {marker, folder, place, name, body, fields, save, link}: Draft
): ListedProbe {
  const lines = Object.entries(fields).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}: ${value}`.trimEnd()
  )
  const content = save(`---\n${lines.join('\n')}\n---\n\n${body}\n`)
  const path = folder + place.replace('@', name)
  const up = '../'.repeat(path.split('/').length - 1)
  const files: Files = {
    plain: {[path]: content},
    file: {[`store/${marker}.txt`]: content, [path]: {link: `${up}store/${marker}.txt`}},
    folder: {[`store/${name}/SKILL.md`]: content, [folder + name]: {link: `${up.slice(3)}store/${name}`}}
  }[link ?? 'plain']
  return {id, type, marker, path, files, name, description: fields.description}
}

/** A clean file of the type, which shows that a run listed anything at all. */
export function controlOf(type: ListedType, host: string): Files {
  const {folder, body = usualBody, ending = '.md'} = probingOf(host)[type] ?? {}
  const path = folder + (type === 'skill' ? 'control/SKILL.md' : `control${ending}`)
  return {[path]: `---\nname: control\ndescription: zqcontrol is clean.\n---\n\n${body}\n`}
}
