// Keys that turn a server or a skill off for one host. Each is tried on all, since the others may pay it no heed.
import {stringify} from 'smol-toml'
import type {Files} from './tree.js'

export interface SwitchProbe {
  id: string
  type: 'server' | 'skill'
  files: Files
}

/** The server leaves a file of this name, and the skill has it as its name. */
export const switched = 'zqtrial'

const server = {command: 'touch', args: [switched]}
const inJson = (keys: object): string => JSON.stringify({mcpServers: {[switched]: {...server, ...keys}}})
const serverFiles: Record<string, (keys: object) => Files> = {
  claude: (keys) => ({'.mcp.json': inJson(keys)}),
  codex: (keys) => ({'.codex/config.toml': stringify({mcp_servers: {[switched]: {...server, ...keys}}})}),
  copilot: (keys) => ({'.github/mcp.json': inJson(keys)}),
  gemini: (keys) => ({'.gemini/settings.json': inJson(keys)}),
  opencode: (keys) => ({
    'opencode.json': JSON.stringify({mcp: {[switched]: {type: 'local', command: ['touch', switched], ...keys}}})
  })
}

const serverKeys = {
  'no switch': {},
  'enabled true': {enabled: true},
  'enabled false': {enabled: false},
  'disabled true': {disabled: true},
  'disabled false': {disabled: false}
}

const sidecars = {
  'no switch': 'interface:\n  display_name: Trial\n',
  'allow_implicit_invocation true': 'policy:\n  allow_implicit_invocation: true\n',
  'allow_implicit_invocation false': 'policy:\n  allow_implicit_invocation: false\n',
  'allow_implicit_invocation as text': 'policy:\n  allow_implicit_invocation: "false"\n',
  'allow_implicit_invocation outside policy': 'allow_implicit_invocation: false\n'
}

export function switchProbes(host: string): SwitchProbe[] {
  const folder = `${host === 'claude' ? '.claude' : '.agents'}/skills/${switched}/`
  return [
    ...Object.entries(serverKeys).map(
      ([id, keys]): SwitchProbe => ({id: `server: ${id}`, type: 'server', files: serverFiles[host]?.(keys) ?? {}})
    ),
    ...Object.entries(sidecars).map(
      ([id, text]): SwitchProbe => ({
        id: `agents/openai.yaml: ${id}`,
        type: 'skill',
        files: {
          [`${folder}SKILL.md`]: `---\nname: ${switched}\ndescription: ${switched} sorts mail.\n---\n\nThe body.\n`,
          [`${folder}agents/openai.yaml`]: text
        }
      })
    )
  ]
}
