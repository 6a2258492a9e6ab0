// Our entry in a host's settings. What install adds stands on one line, so that uninstall can tell it from a list or a
// map that the user had left empty.
import {childOf, earlierHookCommands, type Field, own} from '@skillfence/core'
import {hookCommand, isHookCommand, type WriteHook} from '@skillfence/hosts'
import {onOneLine, parseJson, withMember, withoutMembers} from '@skillfence/languages'

export type SettingsHook = Extract<WriteHook, {event: string}>

/** The key that holds the map of events. */
export const keyOf = ({under = 'hooks'}: SettingsHook): string => under

/** One for each event that the hook needs. */
export function entriesOf(hook: SettingsHook): SettingsHook[] {
  return [hook, ...(hook.also ?? []).map((other) => ({...hook, ...other}))]
}

export function withEntry(text: string, root: Field | undefined, hook: SettingsHook, isGlobal: boolean): string {
  const entry = hook.entry(hookCommand(isGlobal))
  const header = Object.entries(hook.header ?? {}).filter(([key]) => !childOf(root, key))
  const ours = {[hook.event]: [entry]}
  const whole = {...Object.fromEntries(header), [keyOf(hook)]: ours}
  if (!root) return text + onOneLine(whole)
  const events = childOf(root, keyOf(hook))
  const entries = childOf(events, hook.event)
  if (entries) return withMember(text, entries, onOneLine(entry))
  return withMember(text, events ?? root, onOneLine(events ? ours : whole).slice(1, -1))
}

export function withTodaysCommand(text: string, handler: Field): string {
  return handler.children
    .filter(({value}) => earlierHookCommands.includes(value))
    .reduceRight(
      (rest, {at}) => rest.slice(0, at.start) + JSON.stringify(hookCommand(false)) + rest.slice(at.end),
      text
    )
}

export function newFileWith(hook: SettingsHook, isGlobal: boolean): string {
  const events = Object.fromEntries(entriesOf(hook).map(({event, entry}) => [event, [entry(hookCommand(isGlobal))]]))
  return `${JSON.stringify({...hook.header, [keyOf(hook)]: events}, undefined, 2)}\n`
}

/** The fields from the root down to our first handler. */
export function wayToEntry(root: Field, hook: SettingsHook): Field[] | undefined {
  const events = childOf(root, keyOf(hook))
  const entries = childOf(events, hook.event)
  const isOurs = ({children}: Field): boolean => children.some(({value}) => isHookCommand(value))
  if (!events || !entries) return undefined
  for (const entry of entries.children) {
    const handlers = childOf(entry, 'hooks')
    const handler = handlers?.children.find(isOurs)
    if (handlers && handler) return [root, events, entries, entry, handlers, handler]
    if (isOurs(entry)) return [root, events, entries, entry]
  }
  return undefined
}

/** Gives `null` when the whole file was ours. */
export function withoutEntries(text: string, hook: SettingsHook): string | null {
  const parsed = parseJson(text, 'lenient')
  const way = parsed.status === 'ok' ? wayToEntry(parsed.root, hook) : undefined
  if (!way) return text
  const spansLines = (start: number, end: number): boolean => /[\r\n]/.test(text.slice(start, end))
  const isHeader = ({key}: Field): boolean => own(hook.header, key) !== undefined
  let ours = way.pop() as Field
  // An entry in several lines was written into a new file, or has been formatted since.
  const isLaidOut = spansLines(ours.at.start, ours.at.end)
  for (let holder = way.pop(); holder; holder = way.pop()) {
    const beside = holder.children.filter((child) => child !== ours)
    const isGroup = way.length === 3
    const hasOthers = beside.some((child) => (isGroup ? child.key !== 'matcher' : way.length > 0 || !isHeader(child)))
    const hasComments = parseJson(text.slice(holder.at.start, holder.at.end)).status !== 'ok'
    const wasAdded = way.length >= 3 || isLaidOut || !spansLines(holder.at.start, ours.keyAt.start)
    if (hasOthers || hasComments || !wasAdded) {
      const before = holder.children[holder.children.indexOf(ours) - 1]
      const hasOurHeader =
        way.length === 0 && before && isHeader(before) && text.slice(before.at.end, ours.keyAt.start) === ', '
      return withoutEntries(withoutMembers(text, holder, hasOurHeader ? before : ours, ours), hook)
    }
    ours = holder
  }
  const rest = text.slice(0, ours.at.start) + text.slice(ours.at.end)
  if (rest.trim() !== '') return `${text.slice(0, ours.at.start)}{}${text.slice(ours.at.end)}`
  return !isLaidOut && text.endsWith(onOneLine(ours.value)) ? rest : null
}
