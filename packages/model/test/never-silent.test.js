// A change to a key that no fact lists as harmless must never pass in silence, on any host.

import {allHosts} from '@skillfence/hosts'
import fc from 'fast-check'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {holds} from '../../../test/support/properties.js'
import {changesOf} from './comparing.js'

const nested = (keys, value) => keys.reduceRight((inner, key) => (key === '[]' ? [inner] : {[key]: inner}), value)
const keysOf = (at) =>
  (at.match(/\[\]|[^.[]+/g) ?? []).map((step) => step.replace(/^\{|,.*|\}$/g, '').replaceAll('*', 'x'))

const inline = (value) =>
  Array.isArray(value)
    ? `[${value.map(inline).join(', ')}]`
    : typeof value === 'object'
      ? `{${pairs(value).join(', ')}}`
      : JSON.stringify(value)
const pairs = (map) => Object.entries(map).map(([key, value]) => `"${key}" = ${inline(value)}`)

function textOf(path, value) {
  if (path.endsWith('.toml')) return pairs(value).join('\n')
  if (!/\.md$|agents\/a\.yml$/.test(path)) return JSON.stringify(value)
  const fields = Object.entries({name: 'mail', description: 'Sorts mail.', ...value})
  return `---\n${fields.map(([key, inner]) => `${key}: ${JSON.stringify(inner)}\n`).join('')}---\n\nSort the mail by date.\n`
}

/** Every place with keys: each config that is known by its path, each server in one, and each sort of frontmatter. */
const placesOf = (host) => [
  ...(host.configs ?? [])
    .filter(
      ({recognises, belongsIn, hooksIn, allowsBareServers}) =>
        !(recognises || belongsIn || hooksIn || allowsBareServers)
    )
    .flatMap(({path, grants = [], serversAt}) => [
      {path: path.replace(/\*+/, 'a'), grants, lead: []},
      ...(serversAt
        ? [{path: path.replace(/\*+/, 'a'), grants: host.servers?.grants ?? [], lead: [serversAt, 'db']}]
        : [])
    ]),
  ...['skill', 'agent', 'command'].flatMap((type) =>
    (host[type]?.folders ?? []).slice(0, 1).map((folder) => ({
      path: folder + (type === 'skill' ? 'a/SKILL.md' : `a${host[type].endings?.[0] ?? '.md'}`),
      grants: host[type].grants ?? [],
      lead: []
    }))
  )
]

const casesOf = (host) =>
  placesOf(host).flatMap(({path, grants, lead}) =>
    grants
      .filter(({does, at}) => does !== undefined && !/^[[*]/.test(at))
      .map(({at}) => ({path, keys: [...lead, ...keysOf(at)]}))
  )

/** What a file needs for its host to take it at all. */
function soundWith(path, lead, keys) {
  const server = lead[0] === 'mcp' ? {type: 'local', command: ['db']} : {command: 'db'}
  const manifest = /(?:plugin|extension)\.json$/.test(path) && {name: 'desk', version: '1.0.0'}
  return {...manifest, ...(lead.length > 0 ? nested(lead, {...server, ...keys}) : keys)}
}

/** Every case is tried, each with values of its own. */
function holdsForEach(cases, values, property) {
  const drawn = fc.tuple(...cases.map(() => values))
  holds(1, fc.noShrink(drawn), (all) => {
    for (const [index, one] of all.entries()) property(cases[index], one)
  })
}

const texts = fc.constantFrom('Bash(one)', 'Bash(two)', ['Bash(three)'], ['Bash(four)', 'Bash(five)'])
const strangers = fc.tuple(fc.stringMatching(/^moon[A-Z][a-z]{1,6}$/), fc.constantFrom(true, false, 0, '', [], {}))
const isDropped = ({kind, item}) => kind === 'status' && item.state === 'dropped'

for (const host of allHosts) {
  test(`a change to a key that ${host.name} does not list as harmless is never silent`, () => {
    assert.ok(casesOf(host).length > 0)
    holdsForEach(casesOf(host), fc.uniqueArray(texts, {minLength: 2, maxLength: 2}), ({path, keys}, pair) => {
      const [before, after] = pair.map((value) => ({[path]: textOf(path, nested(keys, value))}))
      assert.ok(changesOf(before, after, [host]).length > 0, `${keys.join('.')} in ${path}`)
    })
  })

  test(`a key that no host lists fails the gate in each file of ${host.name}, unless it drops what holds the key`, () => {
    const places = placesOf(host).filter(({grants}) => !grants.some(({at}) => at === '*'))
    holdsForEach(places, strangers, ({path, lead}, [name, value]) => {
      const [before, after] = [{}, {[name]: value}].map((keys) => ({[path]: textOf(path, soundWith(path, lead, keys))}))
      const isClosed = ({grants, differences}) => grants || differences.some(isDropped)
      assert.ok(changesOf(before, after, [host]).some(isClosed), `${lead} in ${path}`)
    })
  })
}

function hooksOf({hooks: {events, layout, commandKeys}}) {
  const handler = {type: 'command', [commandKeys[0]]: 'marker'}
  return {[Object.keys(events)[0]]: [layout === 'grouped' ? {hooks: [handler]} : handler]}
}

const bodies = ['!`marker`', '!{marker}']

for (const host of allHosts)
  test(`a new command is a certain grant wherever ${host.name} runs one`, () => {
    const edits = [
      ...['skill', 'agent', 'command'].flatMap((type) => {
        const {folders: [folder] = [], executes, hasHooks, serversAt} = host[type] ?? {}
        const path = folder + (type === 'skill' ? 'a/SKILL.md' : 'a.md')
        const body = executes && bodies.find((one) => one.search(executes) !== -1)
        const texts = [
          body && `${textOf(path, {})}\n${body}\n`,
          hasHooks && textOf(path, {hooks: hooksOf(host)}),
          serversAt && textOf(path, {[serversAt]: {db: {command: 'marker'}}})
        ]
        return folder ? texts.filter(Boolean).map((text) => ({[path]: text})) : []
      }),
      ...(host.code ?? []).flatMap(({glob, inPlugin, holdsRules, namedAfter}) =>
        inPlugin || holdsRules
          ? []
          : {
              [glob.replace(/\{([^,}]*)[^}]*\}/g, '$1').replace(/\*+/g, Object.keys(namedAfter?.events ?? {a: 1})[0])]:
                '1\n'
            }
      )
    ]
    for (const edit of edits) {
      const isCertain = ({differences}) =>
        differences.some(({grants, unknown, now}) => grants && !unknown && now?.does === 'runs')
      assert.ok(changesOf({}, edit).some(isCertain), JSON.stringify(edit))
    }
  })

test.run()
