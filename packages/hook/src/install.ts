import nodePath from 'node:path'
import type {CannotRun, Field} from '@skillfence/core'
import {
  childOf,
  Globs,
  isRecord,
  Lines,
  nameOf,
  own,
  quote,
  refusal,
  repeatedKeys,
  spanOf,
  suggest
} from '@skillfence/core'
import type {ConfigFacts, Outcome, WriteHook} from '@skillfence/hosts'
import {allHosts, effects, hookCommand, mismatches, syntaxFault, whatHostsDo} from '@skillfence/hosts'
import type {JsonEdit} from '@skillfence/languages'
import {json, jsonc, parseJson, withValues} from '@skillfence/languages'
import type {Content, Write} from '@skillfence/project'
import {documentOf, missing, rawOf, readContentAt} from '@skillfence/project'

export interface InstallStep {
  path: string
  /** Nothing when the file is already as it should be. */
  write: Write | undefined
  reminder: string | undefined
}

type SettingsHook = Extract<WriteHook, {event: string}>

const hooks: Record<string, WriteHook> = Object.assign({}, ...allHosts.map(({writeHooks}) => writeHooks))
const isOurs = (value: unknown): boolean => /skillfence(?:\.cjs)?\W{1,3}hook\b/.test(JSON.stringify(value))

/** What to write for some hosts. Every file is read first, so that one that is refused leaves all untouched. */
export function planInstall(root: string, names: string[], isGlobal: boolean): InstallStep[] {
  return plan(root, names, (hook, {text}) => {
    if ('source' in hook) return refuseOtherCode(hook.path, text) ?? hook.source(isGlobal)
    const source = text.trim() === '' ? '{}\n' : text
    const {settings, entries} = settingsOf(hook, source)
    refuseIgnored(hook, source, settings)
    if (isOurs(entries.map(({value}) => value))) return text
    const header = Object.entries(hook.header ?? {}).filter(([key]) => !childOf(settings, key))
    return withValues(source, [
      ...header.map(([key, value]): JsonEdit => [[key], value]),
      [['hooks', hook.event, -1], hook.entry(hookCommand(isGlobal))]
    ])
  })
}

export function planUninstall(root: string, names: string[]): InstallStep[] {
  return plan(root, names, (hook, {text}) => {
    if (text.trim() === '') return text
    if ('source' in hook) return refuseOtherCode(hook.path, text) ?? null
    const {settings, entries} = settingsOf(hook, text)
    // A group may hold the user's own handlers beside ours, and they stay.
    const places = entries.flatMap((entry, index) => {
      const handlers = childOf(entry, 'hooks')?.children ?? [entry]
      const ours = handlers.filter(({value}) => isOurs(value))
      return ours.length === handlers.length && ours.length > 0
        ? [[index]]
        : ours.map(({key}) => [index, 'hooks', Number(key)])
    })
    if (places.length === 0) return text
    if (places.length < entries.length || places.some(({length}) => length > 1))
      return withValues(
        text,
        places.reverse().map((place): JsonEdit => [['hooks', hook.event, ...place], undefined])
      )
    const isLast = childOf(settings, 'hooks')?.children.length === 1
    const isAllOurs =
      isLast &&
      nameOf(hook.path).startsWith('skillfence') &&
      settings.children.every(({key}) => key === 'hooks' || own(hook.header, key))
    return isAllOurs ? null : withValues(text, [[isLast ? ['hooks'] : ['hooks', hook.event], undefined]])
  })
}

function plan(
  root: string,
  names: string[],
  textOf: (hook: WriteHook, content: Content) => string | null
): InstallStep[] {
  const known = Object.keys(hooks)
  if (names.length === 0) throw refusal('name a host', `the hosts are ${known.join(', ')}`)
  const chosen = names.map((name) => {
    const hook = own(hooks, name)
    if (!hook) throw refusal(`unknown host ${quote(name)}`, suggest(name, known, 'host'))
    return hook
  })
  return [...new Map(chosen.map((hook) => [hook.path, hook])).values()].map((hook) => {
    const file = nodePath.join(root, hook.path)
    const read = readContentAt(file)
    if (read.fault && read !== missing) throw unusable(hook.path, read.fault.problem)
    const config = configOf(hook)
    if (read.bom && config?.facts.bom && !('source' in hook))
      throw unusable(hook.path, `starts with a byte order mark, so ${config.does(config.facts.bom)}`)
    const text = textOf(hook, read)
    const isSame = text?.replaceAll('\r\n', '\n') === read.text.replaceAll('\r\n', '\n')
    return {
      path: hook.path,
      reminder: hook.reminder,
      write: isSame ? undefined : {file, read, text: text === null ? null : rawOf({...read, text})}
    }
  })
}

function configOf({path}: WriteHook): {facts: ConfigFacts; does: (outcome: Outcome) => string} | undefined {
  for (const host of allHosts) {
    const facts = host.configs?.find((config) => new Globs([config.path]).selects(path))
    if (facts) return {facts, does: (outcome) => whatHostsDo([{reader: {host, judges: true}, outcome}], 'file')}
  }
  return undefined
}

function refuseOtherCode(path: string, text: string): undefined {
  const sources = Object.values(hooks).flatMap((hook) =>
    'source' in hook ? [hook.source(true), hook.source(false)] : []
  )
  if (text !== '' && !sources.includes(text.replaceAll('\r\n', '\n'))) throw unusable(path, 'holds other code')
}

function settingsOf({path, event}: SettingsHook, text: string): {settings: Field; entries: Field[]} {
  const parsed = parseJson(text, 'lenient')
  if (parsed.status === 'invalid')
    throw unusable(`${path}:${new Lines(text).pointAt(parsed.offset).line}`, `invalid JSON (${parsed.reason})`)
  if (parsed.status !== 'ok' || !isRecord(parsed.root.value)) throw unusable(path, 'is not a JSON object')
  const twice = repeatedKeys(parsed.root).find(({key}) => key === 'hooks' || key === event)
  if (twice)
    throw unusable(
      `${path}:${new Lines(text).pointAt(twice.keyAt.start).line}`,
      `${quote(twice.key)} is there twice, and the host reads only the last`
    )
  const events = childOf(parsed.root, 'hooks')
  const entries = childOf(events, event)
  if (events && !isRecord(events.value)) throw unusable(path, '"hooks" is not an object')
  if (entries && !Array.isArray(entries.value)) throw unusable(path, `"hooks.${event}" is not a list`)
  return {settings: parsed.root, entries: entries?.children ?? []}
}

/** A hook in a file that its host ignores would look installed, and never run. */
function refuseIgnored(hook: SettingsHook, text: string, settings: Field): void {
  const config = configOf(hook)
  if (!config) return
  const file = documentOf(hook.path, text, [json, jsonc])
  const broken = syntaxFault(file, config.facts)
  const [fault] = broken
    ? [{...broken, outcome: config.facts.broken}]
    : mismatches(file, settings, config.facts.shape ?? {}).filter(({outcome}) => effects[outcome.effect].isGrave)
  const line = typeof fault?.at === 'object' ? file.lines.pointAt(spanOf(fault.at).start).line : 1
  if (fault) throw unusable(`${hook.path}:${line}`, `${fault.problem}, so ${config.does(fault.outcome)}`)
}

function unusable(place: string, problem: string): CannotRun {
  return refusal(`${place}: ${problem}`, 'nothing was written: correct that file, then run this again')
}
