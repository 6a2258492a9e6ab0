// Agent Plugins 1.0 is a format that several hosts read. Its file names are common, so its `$schema` tells it apart.
import type {Document} from '@skillfence/core'
import {localServer, remoteServer} from '../claude/settings.js'
import type {ConfigFacts} from '../src/facts.js'
import {documented} from '../src/outcome.js'
import {keysOf, textList} from '../src/shape.js'

const recognises = ({text}: Document): boolean => /"\$schema"\s*:\s*"[^"]*agent-?plugins/.test(text)

const source = 'https://github.com/agentplugins/agent-plugins-spec'

const transports = {stdio: localServer, ...keysOf(['streamable-http', 'sse'], remoteServer)}

export const agentPluginConfigs: ConfigFacts[] = [
  {
    path: 'plugin.json',
    source,
    noun: 'plugin',
    recognises,
    broken: documented('refused'),
    shape: {
      outcome: documented('refused'),
      keys: {
        ...keysOf(['$schema', 'name', 'version', 'description', 'homepage', 'repository', 'license'], {is: 'text'}),
        author: {is: 'map'},
        keywords: textList,
        extensions: {is: 'map'}
      },
      otherKeys: {...documented('ignored'), mayBeNewer: true}
    },
    manifest: {required: ['name']}
  },
  {
    path: 'mcp.json',
    source,
    noun: 'file',
    recognises,
    broken: documented('voided'),
    shape: {
      outcome: documented('refused'),
      keys: {
        $schema: {},
        mcpServers: {
          required: true,
          is: 'map',
          each: {is: 'map', keys: {type: {required: true, values: Object.keys(transports)}}, by: ['type', transports]}
        }
      },
      otherKeys: documented('refused')
    }
  }
]
