import nodePath from 'node:path'
import {
  CannotRun,
  type Content,
  isRecord,
  jsonc,
  Lines,
  missing,
  own,
  parseJson,
  rawOf,
  readContentAt
} from '@skillfence/project'
import {lineEndOf, quote, suggest} from '@skillfence/rule-kit'
import {installs, type PluginFile, type Settings} from './hosts.js'

export interface InstallStep {
  path: string
  /** Nothing when the hook is already there. */
  text: string | undefined
  reminder: string | undefined
}

/** What to write for some hosts. Every file is read first, so that one that is refused leaves all untouched. */
export function planInstall(root: string, hosts: string[]): InstallStep[] {
  const names = Object.keys(installs)
  if (hosts.length === 0)
    throw new CannotRun([{text: 'hook install needs a host', hint: `the hosts are ${names.join(', ')}`}])
  const chosen = hosts.map((host) => {
    const install = own(installs, host)
    if (!install) throw new CannotRun([{text: `unknown host ${quote(host)}`, hint: suggest(host, names, 'host')}])
    return install
  })
  return [...new Set(chosen)].map((install) => {
    const content = readContentAt(nodePath.join(root, install.path))
    if (content.fault && content !== missing) throw refusal(install.path, content.fault.problem)
    const text = 'source' in install ? pluginText(install, content) : mergedText(install, content)
    return {path: install.path, text, reminder: install.reminder}
  })
}

function pluginText({path, source}: PluginFile, {text}: Content): string | undefined {
  const isOurs = Object.values(installs).some(
    (install) => 'source' in install && install.source === text.replaceAll('\r\n', '\n')
  )
  if (text !== '' && !isOurs) throw refusal(path, 'holds other code')
  return text.replaceAll('\r\n', '\n') === source ? undefined : source
}

/** Edits the text in place, so that comments, order and layout all stay. */
function mergedText({path, header = {}, event, entry}: Settings, content: Content): string | undefined {
  const text = content.text.trim() === '' ? '{}\n' : content.text
  const parsed = parseJson(text, 'lenient')
  if (parsed.status === 'invalid')
    throw refusal(`${path}:${new Lines(text).pointAt(parsed.offset).line}`, `invalid JSON (${parsed.reason})`)
  const settings = parsed.status === 'ok' ? parsed.root.value : undefined
  if (!isRecord(settings)) throw refusal(path, 'is not a JSON object')
  const {hooks = {}} = settings
  if (!isRecord(hooks)) throw refusal(path, '"hooks" is not an object')
  const {[event]: entries = []} = hooks
  if (!Array.isArray(entries)) throw refusal(path, `"hooks.${event}" is not a list`)
  if (/skillfence(?:\.cjs)?\W{1,3}hook\b/.test(JSON.stringify(entries))) return undefined

  const {applyEdits, modify} = jsonc()
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
  const formattingOptions = {insertSpaces: !indent.startsWith('\t'), tabSize: indent.length, eol: lineEndOf(text)}
  const additions: [(string | number)[], unknown][] = [
    ...Object.entries(header)
      .filter(([key]) => !(key in settings))
      .map(([key, value]): [string[], unknown] => [[key], value]),
    [['hooks', event, entries.length], entry]
  ]
  const merged = additions.reduce(
    (source, [place, value]) =>
      applyEdits(source, modify(source, place, value, {formattingOptions, isArrayInsertion: true})),
    text
  )
  return rawOf({...content, text: merged})
}

function refusal(path: string, problem: string): CannotRun {
  return new CannotRun([
    {text: `${path}: ${problem}`, hint: 'nothing was written: mend that file, then run this again'}
  ])
}
