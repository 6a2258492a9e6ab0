import nodePath from 'node:path'
import type {CannotRun, Field} from '@skillfence/core'
import {childOf, Globs, isRecord, Lines, own, quote, refusal, repeatedKeys, spanOf, suggest} from '@skillfence/core'
import type {ConfigFacts, Outcome, WriteHook} from '@skillfence/hosts'
import {allHosts, effects, hookCommand, objectionsToShape} from '@skillfence/hosts'
import {json, jsonc, parseJson} from '@skillfence/languages'
import {syntaxProblem, whatHostsDo} from '@skillfence/model'
import {type Content, documentOf, missing, rawOf, readContentAt, type Write} from '@skillfence/project'
import type {SettingsHook} from './entries.js'
import {entriesOf, keyOf, newFileWith, wayToEntry, withEntry, withoutEntries, withTodaysCommand} from './entries.js'

export interface InstallStep {
  path: string
  /** Nothing when the file is already as it should be. */
  write: Write | undefined
  reminder: string | undefined
  /** Whether the file had the hook of `--global` already, which stays and needs no dependency. */
  keepsGlobal: boolean
}

const hooks: Record<string, WriteHook> = Object.assign({}, ...allHosts.map(({writeHooks}) => writeHooks))

/** What to write for some hosts. Every file is read first, so that one that is refused leaves all untouched. */
export function planInstall(root: string, names: string[], isGlobal: boolean): InstallStep[] {
  return plan(root, names, (hook, read) => {
    const {text} = read
    if ('source' in hook) return refuseOtherCode(hook.path, text) ?? hook.source(isGlobal)
    if (read === missing) return newFileWith(hook, isGlobal)
    return entriesOf(hook).reduce((now, one) => {
      const settings = now.trim() === '' ? undefined : settingsOf(one, now)
      if (settings) refuseIgnored(one, now, settings)
      const handler = settings && wayToEntry(settings, one)?.at(-1)
      return handler ? withTodaysCommand(now, handler) : withEntry(now, settings, one, isGlobal)
    }, text)
  })
}

export function planUninstall(root: string, names: string[]): InstallStep[] {
  return plan(root, names, (hook, {text}) => {
    if (text.trim() === '') return text
    if ('source' in hook) return refuseOtherCode(hook.path, text) ?? null
    settingsOf(hook, text)
    return entriesOf(hook).reduceRight<string | null>((now, one) => now && withoutEntries(now, one), text)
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
    if (read.obstacle && read !== missing) throw unusable(hook.path, read.obstacle.problem)
    const config = configOf(hook)
    if (read.bom && config?.facts.bom && !('source' in hook))
      throw unusable(hook.path, `starts with a byte order mark, so ${config.does(config.facts.bom)}`)
    const text = textOf(hook, read)
    const isSame = text?.replaceAll('\r\n', '\n') === read.text.replaceAll('\r\n', '\n')
    return {
      path: hook.path,
      reminder: hook.reminder,
      keepsGlobal: isSame && read.text.includes(JSON.stringify(hookCommand(true))),
      write: isSame ? undefined : {root, file, read, text: text === null ? null : rawOf({...read, text})}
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

function settingsOf(hook: SettingsHook, text: string): Field {
  const {path, event} = hook
  const under = keyOf(hook)
  const parsed = parseJson(text, 'lenient')
  if (parsed.status === 'invalid')
    throw unusable(`${path}:${new Lines(text).pointAt(parsed.offset).line}`, `invalid JSON (${parsed.reason})`)
  if (parsed.status !== 'ok' || !isRecord(parsed.root.value)) throw unusable(path, 'is not a JSON object')
  const twice = repeatedKeys(parsed.root).find(({key}) => key === under || key === event)
  if (twice)
    throw unusable(
      `${path}:${new Lines(text).pointAt(twice.keyAt.start).line}`,
      `${quote(twice.key)} is there twice, and the host reads only the last`
    )
  const events = childOf(parsed.root, under)
  const entries = childOf(events, event)
  if (events && !isRecord(events.value)) throw unusable(path, `"${under}" is not an object`)
  if (entries && !Array.isArray(entries.value)) throw unusable(path, `"${under}.${event}" is not a list`)
  return parsed.root
}

/** A hook in a file that its host ignores would look installed, and never run. */
function refuseIgnored(hook: SettingsHook, text: string, settings: Field): void {
  const config = configOf(hook)
  if (!config) return
  const file = documentOf(hook.path, text, [json, jsonc])
  const broken = syntaxProblem(file, config.facts)
  const [objection] = broken
    ? [{...broken, outcome: config.facts.broken}]
    : objectionsToShape(file, settings, config.facts.shape ?? {}).filter(({outcome}) => effects[outcome.effect].isGrave)
  const line = typeof objection?.at === 'object' ? file.lines.pointAt(spanOf(objection.at).start).line : 1
  if (objection) throw unusable(`${hook.path}:${line}`, `${objection.problem}, so ${config.does(objection.outcome)}`)
}

function unusable(place: string, problem: string): CannotRun {
  return refusal(`${place}: ${problem}`, 'nothing was written: correct that file, then run this again')
}
