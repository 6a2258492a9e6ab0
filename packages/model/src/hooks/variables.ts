// Variables that a hook reads and its host never sets.

import {type Document, firstOfEach, listed, own, quote, toList} from '@skillfence/core'
import {type Objection, observed} from '@skillfence/hosts'
import {scriptOf} from '@skillfence/languages'
import {hostsOf} from '../verdict.js'
import {type Code, edited, type Hook, placed} from './hook.js'

/** No host puts the call in a variable. These are the names that people expect it under. */
const ofTheCall = /^TOOL_(?:INPUT|NAME|OUTPUT)\w*$/
/** In a script, these may well be its own. */
const ofTheCallInline = /^(?:FILE_PATH|FILE|file|ARGUMENTS|1)$/
const ofTheProject = /^[A-Z]+_PROJECT_DIR$/
const inOtherLanguage = /(?:process\.env\.|process\.env\[['"]|environ\[['"]|environ\.get\(['"]|getenv\(['"])(\w+)/g
const fromStdin = 'read the call from stdin, where it arrives as JSON'
const readsInput = /stdin|\$\(cat\b|readFileSync\(0|\bread -r/

export function objectionsToVariables(hook: Hook, code: Code): Objection[] {
  const {project, file, facts, inPlugin} = hook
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
  const unset = firstOfEach(used, ({name}) => name).filter(({hasDefault}) => !hasDefault)
  // Hooks are copied from host to host, so the names of any of them may turn up.
  const hosts = hostsOf(project)
  const isOfRoot = (name: string): boolean =>
    ofTheProject.test(name) || hosts.some(({variables = {}}) => own(variables, name) === 'plugin')
  const isOfCall = (name: string): boolean =>
    ofTheCall.test(name) ||
    hosts.some(({hooks}) => hooks?.imaginedVariables?.test(name)) ||
    (!script && ofTheCallInline.test(name) && !/\(\)\s*\{|\bset --/.test(text))
  const ofCall = script && readsInput.test(text) ? [] : unset.filter(({name}) => isOfCall(name) && !isMinded(name))
  const names = ofCall.map(({name}) => `$${name}`)
  const ofFirst = ofCall.slice(0, 1).map(({name, at}) => ({
    ...placed(code, at.start, `${listed(names, 'and')} ${names.length > 1 ? 'are' : 'is'} never set`),
    id: 'call-variable',
    advice: fromStdin,
    about: `variable ${name}`,
    outcome: observed('unmeant')
  }))
  const {root, variables} = facts.run ?? {root: '', variables: [] as string[]}
  const ofRoots = (script || inPlugin || file.format === 'markdown' ? [] : unset).flatMap(({name, at}) => {
    if (!isOfRoot(name) || variables.includes(name) || isMinded(name)) return []
    const startsScript = shell?.commands.some((command) => scriptOf(command)?.startsWith(`\${${name}}/`))
    return {
      at: code.field.at,
      id: 'unset-variable',
      problem: `$${name} is never set here`,
      advice: `write ${root} for the project's root`,
      about: `variable ${name}`,
      ...(ofTheProject.test(name) && edited(hook, code, at, root)),
      outcome: observed(startsScript ? 'unrun' : 'unmeant')
    }
  })
  const template = script ? undefined : /\{\{\s*tool_\w[\w.]*\s*\}\}/.exec(text)?.[0]
  const ofTemplate = toList(template).map((written) => ({
    at: code.field.at,
    id: 'unfilled-variable',
    problem: `${quote(written)} is not filled in`,
    advice: fromStdin,
    about: `variable ${written}`,
    outcome: observed('unmeant')
  }))
  return [...ofFirst, ...ofRoots, ...ofTemplate]
}

function withoutCommand({text}: Document, {field: {at}}: Code): string {
  return text.slice(0, at.start) + text.slice(at.end)
}
