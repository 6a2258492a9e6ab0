import type {ManifestFormat} from './index.js'

const commandKeys = ['command', 'args']

/** The formats that Claude Code reads. The `formats` option changes or adds to them. */
export const manifests: Record<string, ManifestFormat> = {
  'plugin.json': {
    required: ['name'],
    pathKeys: [
      'skills',
      'commands',
      'agents',
      'workflows',
      'outputStyles',
      'experimental.themes',
      'experimental.monitors',
      'hooks',
      'mcpServers',
      'lspServers'
    ],
    commandKeys
  },
  'marketplace.json': {
    required: ['name', 'owner.name', 'plugins', 'plugins[].name', 'plugins[].source'],
    pathKeys: ['plugins[].source'],
    bareNamesUnder: 'metadata.pluginRoot'
  },
  'hooks.json': {required: ['hooks'], commandKeys}
}
