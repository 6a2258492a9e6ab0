// Variables that a hook reads and its host never sets.

import {type Document, groupBy, quote} from '@skillfence/core'
import {scriptOf} from '@skillfence/languages'
import type {Objection} from '../objection.js'
import {observed} from '../outcome.js'
import {type Code, edited, type Hook, placed} from './hook.js'

/** No host puts the call in a variable. These are the names that people expect it under. */
const ofTheCall = /^(?:CLAUDE_(?:TOOL_\w+|FILE_PATHS?|SESSION_ID)|TOOL_(?:INPUT|NAME|OUTPUT)\w*)$/
/** In a script, these may well be its own. */
const ofTheCallInline = /^(?:FILE_PATH|FILE|file|ARGUMENTS|1)$/
const ofARoot = /^(?:[A-Z]+_PROJECT_DIR|CLAUDE_PLUGIN_ROOT)$/
const inOtherLanguage = /(?:process\.env\.|process\.env\[['"]|environ\[['"]|environ\.get\(['"]|getenv\(['"])(\w+)/g
const readsInput = /stdin|\$\(cat\b|readFileSync\(0|\bread -r/

export function objectionsToVariables(hook: Hook, code: Code): Objection[] {
  const {
    file,
    set: {facts, inPlugin}
  } = hook
  const {text, script, shell} = code
  const used =
    shell?.variables ??
    Array.from(text.matchAll(inOtherLanguage), ({1: name = '', index}) => ({
      name,
      at: {start: index, end: index},
      hasDefault: false
    }))
  // A name that the file or the code also sets, or tests for, is one that its author knows may be missing.
  const isMinded = (name: string): boolean =>
    Boolean(shell?.assigned.has(name)) ||
    new RegExp(`["'\\s]${name}\\\\?["']?\\s*[:=](?!=)|-[nz] "?\\$\\{?${name}\\b`).test(
      ` ${text} ${script ? hook.file.text : withoutCommand(file, code)}`
    )
  const found = [...groupBy(used, ({name}) => name).values()].flatMap(([first]): Objection[] => {
    if (!first || first.hasDefault) return []
    const {name, at} = first
    const about = `variable ${name}`
    const isOfCall = ofTheCall.test(name) || (!script && ofTheCallInline.test(name) && !/\(\)\s*\{|\bset --/.test(text))
    if (isOfCall && !isMinded(name) && !(script && readsInput.test(text)))
      return [
        {
          ...placed(code, at.start, `$${name} is never set`),
          advice: 'read the call from stdin, where it arrives as JSON',
          about,
          outcome: observed('unmeant')
        }
      ]
    const {root, variables} = facts.run ?? {root: '', variables: [] as string[]}
    if (
      script ||
      inPlugin ||
      file.format === 'markdown' ||
      !ofARoot.test(name) ||
      variables.includes(name) ||
      isMinded(name)
    )
      return []
    const startsScript = shell?.commands.some((command) => scriptOf(command)?.startsWith(`\${${name}}/`))
    const correction = name.endsWith('PROJECT_DIR') ? edited(hook, code, at, root) : {}
    return [
      {
        at: code.field.at,
        problem: `$${name} is never set here`,
        advice: `write ${root} for the project's root`,
        about,
        ...correction,
        outcome: observed(startsScript ? 'unrun' : 'unmeant')
      }
    ]
  })
  const template = script ? undefined : /\{\{\s*tool_\w[\w.]*\s*\}\}/.exec(text)?.[0]
  return template
    ? [
        ...found,
        {
          at: code.field.at,
          problem: `${quote(template)} is not filled in`,
          advice: 'read the call from stdin, where it arrives as JSON',
          about: `variable ${template}`,
          outcome: observed('unmeant')
        }
      ]
    : found
}

function withoutCommand({text}: Document, {field: {at}}: Code): string {
  return text.slice(0, at.start) + text.slice(at.end)
}
