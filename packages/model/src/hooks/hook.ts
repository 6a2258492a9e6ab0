import {
  childOf,
  type Document,
  type Field,
  newValue,
  type Project,
  parentOf,
  type Report,
  resolvePath,
  type Span,
  spliced,
  textOfField
} from '@skillfence/core'
import type {EventFacts} from '@skillfence/hosts'
import {parseShell, type Shell} from '@skillfence/languages'
import {type Caller, isShellScript, scriptsCalledBy} from '../commands/called.js'
import {commandsOf, type HookSet} from './sets.js'

/** One handler, with all that its checks need. */
export interface Hook extends HookEvent {
  handler: Field
}

/** One event of a set of hooks. */
export interface HookEvent extends HookSet {
  project: Project
  file: Document
  name: string
  event: EventFacts
}

/** Code that a hook runs: its own command, or a script that the command calls. */
export interface Code {
  text: string
  /** The field of the command. */
  field: Field
  script?: Document
  /** Left out for a script in another language. */
  shell: Shell | undefined
}

export function callerOf({project, file, base, facts, handler}: Omit<Hook, 'name' | 'event'>): Caller {
  const beside = {base: parentOf(file.path), folder: parentOf(file.path)}
  const isBeside = ({line}: {line: string}): boolean => scriptsCalledBy(project, line, beside).length > 0
  if (facts.mayRunBesideFile && commandsOf(handler, facts).some(isBeside)) return {...beside, base}
  const inner = textOfField(childOf(handler, facts.folderKey))
  return {
    base,
    folder: inner ? (resolvePath(base, `${inner}/`) ?? base) : base,
    beside: file.format === 'markdown' ? parentOf(file.path) : undefined
  }
}

export function codeOf(hook: Hook): Code[] {
  const {project, handler, facts} = hook
  const commands = commandsOf(handler, facts).filter(({field}) => !/powershell|windows/i.test(field.key))
  return commands.flatMap(({line, field}) => [
    {text: line, field, shell: parseShell(line)},
    ...scriptsCalledBy(project, line, callerOf(hook)).map((path) => {
      const script = project.file(path)
      const shell = project.index(['shell', path], () => (isShellScript(script) ? parseShell(script.text) : undefined))
      return {text: script.text, field, script, shell}
    })
  ])
}

/** The finding lies where the hook is declared, and names the line of the script. */
export function placed({field, script}: Code, offset: number, problem: string): Pick<Report, 'at' | 'problem'> {
  return {
    at: field.at,
    problem: script ? `in ${script.path}:${script.lines.pointAt(offset).line}, ${problem}` : problem
  }
}

/** Replaces a piece of the code. It changes what a hook does, so it is always unsafe. */
export function edited({file}: Hook, {text, field, script}: Code, at: Span, piece: string): Partial<Report> {
  if (script) return {fixFile: {path: script.path, text: spliced(script, [{...at, text: piece}])}}
  return field.value === text ? newValue(file, field, text.slice(0, at.start) + piece + text.slice(at.end)) : {}
}
