// Fields that a hook reads from its payload, and that its event lacks.

import {firstOfEach, isSlip, own, quote} from '@skillfence/core'
import {type Objection, observed} from '@skillfence/hosts'
import type {Shell} from '@skillfence/languages'
import {type Code, edited, type Hook, placed} from './hook.js'
import {everyEvent} from './sets.js'

/** One read, with the fields that it falls back on. Each is a dotted path. */
interface Read {
  paths: string[]
  offset: number
}

/** What people write for a field that has another name. */
const confusions: Record<string, string[]> = {
  user_prompt: ['prompt'],
  user_message: ['prompt'],
  tool_output: ['tool_response', 'toolResult'],
  tool_result: ['tool_response', 'toolResult'],
  tool_response: ['toolResult', 'tool_result'],
  tool_input: ['toolArgs'],
  toolArgs: ['tool_input'],
  tool: ['tool_name', 'toolName'],
  command: ['tool_input.command', 'toolArgs.command'],
  file_path: ['tool_input.file_path']
}

export function objectionsToPayload(hook: Hook, code: Code): Objection[] {
  const {project, facts, events, name} = hook
  const {payload} = hook.event
  // A script that asks which event it serves, or is declared for another too, may read the fields of any.
  const isShared = (): boolean =>
    /hook_?event_?name/i.test(code.text) ||
    events.children.some(
      ({key, value}) => key !== name && code.script && JSON.stringify(value).includes(code.script.name)
    )
  const reads = payload ? readsIn(code) : []
  if (!payload || reads.length === 0 || isShared()) return []
  const everywhere = project.index(
    ['payload keys'],
    () => new Set(everyEvent(project).flatMap((event) => event.payload ?? []))
  )
  const topOf = (path: string): string => path.replace(/\..*/, '')
  const lacked = (path: string): string | undefined =>
    own(facts.run?.lacksInput, /^tool_input\.(\w+)/.exec(path)?.[1] ?? '')
  const objections = reads.flatMap(({paths, offset}): Objection[] => {
    const [path = ''] = paths
    const key = topOf(path)
    if (paths.some((one) => payload.includes(topOf(one)) && !lacked(one))) return []
    const outcome = observed('unmeant')
    if (payload.includes(key)) {
      const place = placed(code, offset, `${name} sends no ${quote(path)}`)
      return [{...place, id: 'missing-input', advice: lacked(path) ?? '', about: `field ${path}`, outcome}]
    }
    const meant =
      own(confusions, key)?.find((other) => payload.includes(topOf(other)) && !lacked(other)) ??
      payload.find((known) => isSlip(key, known))
    // A key that no host is known to send may be a newer one, and code that also reads the right one has a fallback.
    const isExcused = meant
      ? reads.some((other) => other.paths.some((one) => one.startsWith(meant)))
      : !everywhere.has(key) || !/^(?:tool|prompt)/.test(key)
    if (isExcused) return []
    const start = code.text.indexOf(key, offset)
    return [
      {
        ...placed(code, offset, `${name} sends no ${quote(key)}`),
        id: 'missing-field',
        advice: meant ? `read ${quote(meant)}` : 'use an event that sends it',
        about: `field ${key}`,
        ...(meant && code.shell && edited(hook, code, {start, end: start + key.length}, meant)),
        outcome
      }
    ]
  })
  return firstOfEach(objections, ({about}) => about)
}

function readsIn({text, shell}: Code): Read[] {
  return shell ? readsByJq(shell) : readsByName(text)
}

function readsByJq({commands, assigned}: Shell): Read[] {
  const holdsPayload = (word: string): boolean =>
    /^"?\$\((?:cat(?: -| \/dev\/stdin)?|< ?\/dev\/stdin)\)"?$/.test(
      assigned.get(/^\$\{(\w+)\}$/.exec(word)?.[1] ?? '') ?? ''
    )
  return commands.flatMap(({words: [program, ...args], places, pipedFrom, redirects}) => {
    const [filter, ...files] = args.filter((word) => !/^-(?:[rcejM]+|-raw-output)$/.test(word))
    if (program !== 'jq' || filter === undefined || files.length > 0) return []
    const input = redirects.find(({operator}) => operator.startsWith('<'))
    const isPayload = input
      ? holdsPayload(input.target)
      : pipedFrom
        ? pipedFrom.words.join() === 'cat' || pipedFrom.words.some(holdsPayload)
        : true
    const paths = filter
      .replace(/\|.*/s, '')
      .split('//')
      .flatMap((part) => /^\s*\.([a-z]\w*(?:\.\w+)*)\??\s*$/i.exec(part)?.[1] ?? [])
    return isPayload && paths.length > 0 ? {paths, offset: places[args.indexOf(filter) + 1]?.start ?? 0} : []
  })
}

/** In Python and JavaScript, the keys that are taken from the variable that stdin was parsed into. */
function readsByName(text: string): Read[] {
  const [, holder] =
    /\b(\w{1,40}) ?= ?(?:json\.loads?\(sys\.stdin|JSON\.parse\(.{0,40}readFileSync\((?:0|['"]\/dev\/stdin))/.exec(
      text
    ) ?? []
  if (!holder) return []
  const read = new RegExp(String.raw`\b${holder}\??(?:\.get\(['"]|\[['"]|\.(?!get\b))(\w+)`, 'g')
  return [...text.matchAll(/^(?![ \t]*(?:#|\/\/|\*)).+/gm)].flatMap((line) => {
    const paths = Array.from(line[0].matchAll(read), ([, key = '']) => key)
    return paths.length > 0 ? {paths, offset: line.index} : []
  })
}
