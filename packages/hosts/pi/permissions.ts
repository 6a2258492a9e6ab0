// pi never asks. All that a project can do is to leave out a tool.

import type {PermissionFacts, PermissionRule} from '../src/permission-facts.js'
import {eachAt, valuesIn} from '../src/permission-layers.js'
import {byDefault, byRule} from '../src/permission-rulings.js'

const settingsPath = '.pi/settings.json'
const usualTools = ['read', 'bash', 'edit', 'write']
const toolsFor = {run: ['bash', 'powershell'], read: ['read'], write: ['write', 'edit']}

export const piPermissions: PermissionFacts = {
  basis: 'observed',
  files: [settingsPath],
  keys: ['defaultTools'],
  read(sources) {
    let tools = usualTools
    let rules: PermissionRule[] = []
    const layers = sources.layers(['~/.pi/agent/settings.json', sources.folder + settingsPath], settingsPath)
    for (const {field, origin} of eachAt(layers, 'defaultTools').filter(({value}) => Array.isArray(value))) {
      // Plain names take the place of the list, and `+name` or `-name` changes it.
      const entries = valuesIn(field)
      const named = entries.filter((entry) => !/^[+-]/.test(entry))
      if (named.length > 0 || entries.length === 0) tools = named
      for (const entry of entries) {
        if (entry.startsWith('+')) tools = [...tools, entry.slice(1)]
        if (entry.startsWith('-')) tools = tools.filter((tool) => tool !== entry.slice(1))
      }
      const covers = (['run', 'read', 'write'] as const)
        .filter((action) => !toolsFor[action].some((tool) => tools.includes(tool)))
        .map((action) => ({action, value: '*'}))
      rules = covers.length > 0 ? [{...origin, decision: 'deny', covers}] : []
    }
    return {
      rules,
      decide({action}) {
        const rule = rules.find(({covers}) => covers.some((attempt) => attempt.action === action))
        return rule ? byRule(rule, 'it has no tool for that') : byDefault('allow', 'it never asks')
      }
    }
  }
}
