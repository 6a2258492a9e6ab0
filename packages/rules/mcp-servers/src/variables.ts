import type {Field} from '@skillfence/core'
import {childOf, quote} from '@skillfence/core'
import type {Objection, ServerFacts, VariableForm} from '@skillfence/hosts'
import {documented} from '@skillfence/hosts'

/** From the most particular form to the least, so that each variable is of one. Group 1 is its name. */
const forms: [VariableForm, RegExp][] = [
  ['${env:V}', /\$\{env:(\w+)\}/],
  ['${input:V}', /\$\{input:([\w-]+)\}/],
  ['${workspaceFolder}', /\$\{(workspaceFolder|userHome)\}/],
  ['{env:V}', /(?<!\$)\{env:(\w+)\}/],
  ['${V}', /\$\{([A-Z_][A-Z\d_]*)(?::-[^}]*)?\}/],
  ['$V', /\$([A-Z_][A-Z\d_]+)/]
]

/** The variables of a server that are written in another host's way. */
export function foreignVariables(server: Field, {variables, variableAdvice}: ServerFacts): Objection[] {
  const leaves = (field: Field): Field[] => (field.children.length > 0 ? field.children.flatMap(leaves) : [field])
  // A shell, or a proxy such as mcp-remote, expands the variables in its own arguments.
  const expandsItself = /\b(?:sh|bash|zsh|cmd|pwsh|powershell|mcp-remote)\b/.test(
    JSON.stringify(['command', 'args'].map((key) => childOf(server, key)?.value))
  )
  const fields = server.children.filter(({key}) => !expandsItself || (key !== 'args' && key !== 'command'))
  return fields.flatMap(leaves).flatMap(({value, at}) => {
    const [form, pattern] = (typeof value === 'string' && forms.find(([, candidate]) => candidate.test(value))) || []
    if (!form || variables.includes(form)) return []
    const [written = '', name = ''] = pattern?.exec(String(value)) ?? []
    const advice =
      form === '${workspaceFolder}'
        ? 'write the path from the project'
        : variables[0]
          ? `write ${variables[0].replace('V', name)}`
          : (variableAdvice ?? 'write the value')
    return {
      at,
      problem: `${quote(written)} is another host's way to write a variable`,
      advice,
      about: `variable ${written}`,
      outcome: documented('literal')
    }
  })
}
