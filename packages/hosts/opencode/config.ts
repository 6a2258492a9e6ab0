import {parentOf, words} from '@skillfence/core'
import type {ConfigFacts} from '../src/facts.js'
import {documented, observed} from '../src/outcome.js'
import {publishedShape} from '../src/published.js'
import {keysOf, textList} from '../src/shape.js'
import {lenientJson} from '../src/usual-facts.js'
import {configGrants, tuiGrants} from './grants.js'
import {permission, pluralPermissions} from './permission-objections.js'
import published from './published.json' with {type: 'json'}

const settings = publishedShape(published.keys, {
  permission,
  instructions: textList,
  model: {is: 'text'},
  agent: {each: {keys: {permission}}},
  // These are OpenCode 2's.
  permissions: pluralPermissions,
  ...keysOf(words('plugins providers agents commands'), {})
})

export const opencodeConfigs: ConfigFacts[] = [
  ...words('opencode.json opencode.jsonc .opencode/opencode.json .opencode/opencode.jsonc').map(
    (path): ConfigFacts => ({
      path,
      allows: ['comments', 'trailing commas'],
      broken: observed('fatal'),
      shape: {...settings, outcome: documented('fatal'), is: 'map'},
      serversAt: 'mcp',
      namesModel: true,
      grants: configGrants
    })
  ),
  {
    path: 'tui.json',
    ...lenientJson,
    grants: tuiGrants,
    recognises: ({path, text}, {tree}) =>
      /opencode\.ai|"plugin"/.test(text) ||
      path.includes('.opencode/') ||
      tree.typeOf(`${parentOf(path)}opencode.json`) !== undefined
  }
]
