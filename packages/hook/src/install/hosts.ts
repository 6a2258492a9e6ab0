import {pluginFor1, pluginFor2} from './opencode-plugins.js'

/** Node finds the package from the host's working folder upward, and says nothing when it is not installed. */
const portable = `node -e "try{require('skillfence/hook')}catch{}"`
/** A POSIX shell can also hide a missing `node`. */
const posix = `${portable} 2>/dev/null || true`
const command = process.platform === 'win32' ? portable : posix
const timeout = 20

export interface Settings {
  path: string
  /** Keys that the file must have at its top. */
  header?: Record<string, unknown>
  event: string
  entry: object
  reminder?: string
}

export interface PluginFile {
  path: string
  source: string
  reminder?: string
}

const copilot: Settings = {
  path: '.github/hooks/skillfence.json',
  header: {version: 1},
  event: 'postToolUse',
  entry: {
    type: 'command',
    matcher: 'create|edit|str_replace_editor|apply_patch',
    bash: posix,
    powershell: portable,
    timeoutSec: timeout
  },
  reminder: 'Copilot runs it in a trusted folder, in the CLI and in VS Code.'
}

export const installs: Record<string, Settings | PluginFile> = {
  claude: {
    path: '.claude/settings.json',
    event: 'PostToolUse',
    entry: {matcher: 'Write|Edit|MultiEdit', hooks: [{type: 'command', command, timeout}]}
  },
  codex: {
    path: '.codex/hooks.json',
    event: 'PostToolUse',
    entry: {matcher: 'apply_patch', hooks: [{type: 'command', command, timeout}]},
    reminder: 'Codex runs it once the project is trusted and the hook is approved in /hooks.'
  },
  cursor: {
    path: '.cursor/hooks.json',
    header: {version: 1},
    event: 'postToolUse',
    entry: {matcher: 'Write', command, timeout},
    reminder: 'Cursor runs it in a trusted workspace.'
  },
  copilot,
  vscode: copilot,
  gemini: {
    path: '.gemini/settings.json',
    event: 'AfterTool',
    entry: {matcher: '^(write_file|replace)$', hooks: [{type: 'command', command, timeout: timeout * 1000}]},
    reminder: 'Gemini CLI runs it in a trusted folder.'
  },
  opencode: {
    path: '.opencode/plugins/skillfence.js',
    source: pluginFor1,
    reminder: 'This is for OpenCode 1. For 2, install opencode2.'
  },
  opencode2: {path: '.opencode/plugins/skillfence.js', source: pluginFor2}
}
