import {childOf, type Document, type Field, leavesOf, newValue, quote} from '@skillfence/core'
import {documented, type Objection, type ServerFacts, type VariableForm} from '@skillfence/hosts'

/** From the most particular form to the least, so that each variable is of one. Group 1 is its name. */
const forms: [VariableForm, RegExp][] = [
  ['${env:V}', /\$\{env:(\w+)\}/],
  ['${input:V}', /\$\{input:([\w-]+)\}/],
  ['${workspaceFolder}', /\$\{(workspaceFolder|userHome)\}/],
  ['{env:V}', /(?<!\$)\{env:(\w+)\}/],
  ['${V}', /\$\{([A-Z_][A-Z\d_]*)(?::-[^}]*)?\}/],
  // In the middle of other text, a bare dollar sign may belong to the value.
  ['$V', /(?<=^|Bearer |=)\$([A-Z_][A-Z\d_]+)(?=$|[/&])/]
]

export const variableForms = forms.map(([form]) => form)

/** The variables of a server that are written in another host's way. */
export function foreignVariables(file: Document, server: Field, {variables, variableAdvice}: ServerFacts): Objection[] {
  if (!variables) return []
  // A shell, or a proxy such as mcp-remote, expands the variables in its own arguments.
  const expandsItself = /\b(?:sh|bash|zsh|cmd|pwsh|powershell|mcp-remote)\b/.test(
    JSON.stringify(['command', 'args'].map((key) => childOf(server, key)?.value))
  )
  const fields = server.children.filter(({key}) => !expandsItself || (key !== 'args' && key !== 'command'))
  return fields.flatMap(leavesOf).flatMap((field) => {
    const {value, at} = field
    const [form, pattern] = (typeof value === 'string' && forms.find(([, candidate]) => candidate.test(value))) || []
    if (!form || variables.includes(form)) return []
    const [written = '', name = ''] = pattern?.exec(String(value)) ?? []
    const meant = form === '${workspaceFolder}' ? undefined : variables[0]?.replace('V', name.replaceAll('-', '_'))
    const isSameVariable = meant && form !== '${input:V}' && !written.includes(':-')
    return {
      at,
      id: 'foreign-variable',
      problem: `${quote(written)} is another host's way to write a variable`,
      advice: form === '${workspaceFolder}' ? 'write the path from the project' : (variableAdvice ?? `write ${meant}`),
      about: `variable ${written}`,
      ...(isSameVariable && newValue(file, field, String(value).split(written).join(meant))),
      outcome: documented('literal')
    }
  })
}
