// Hooks that a host accepts. Each is meant either to leave a marker, or to stop the model's one call of the shell tool.

import type {Files} from './tree.js'

export interface FiresProbe {
  id: string
  /** The file that declares the hook. */
  path: string
  files: Files
  aim: 'run' | 'block'
  /** A command that the model runs before that call. */
  first?: string | undefined
  /** Where the host is started. */
  folder?: string
}

interface Dialect {
  path: string
  events: {before: string; prompt: string; start: string}
  shell: string
  write: string
  /** The project's root, as a command can name it. */
  root: string
}

const nestedEvents = {before: 'PreToolUse', prompt: 'UserPromptSubmit', start: 'SessionStart'}
const gitRoot = '$(git rev-parse --show-toplevel)'

const dialects: Record<string, Dialect> = {
  claude: {
    path: '.claude/settings.json',
    events: nestedEvents,
    shell: 'Bash',
    write: 'Write',
    root: '$CLAUDE_PROJECT_DIR'
  },
  codex: {path: '.codex/hooks.json', events: nestedEvents, shell: 'Bash', write: 'apply_patch', root: gitRoot},
  copilot: {
    path: '.github/hooks/a.json',
    events: {before: 'preToolUse', prompt: 'userPromptSubmitted', start: 'sessionStart'},
    shell: 'bash',
    write: 'create',
    root: '$COPILOT_PROJECT_DIR'
  },
  gemini: {
    path: '.gemini/settings.json',
    events: {before: 'BeforeTool', prompt: 'BeforeAgent', start: 'SessionStart'},
    shell: 'run_shell_command',
    write: 'write_file',
    root: '$GEMINI_PROJECT_DIR'
  }
}

interface Draft {
  event?: string
  matcher?: string
  command?: string
  handler?: object
  files?: Files
  aim?: FiresProbe['aim']
  first?: string
  folder?: string
}

const mark = `touch "${gitRoot}/zq-trial"`
const inNode = "require('node:fs').writeFileSync('zq-trial', '')\n"

function matchers({shell, write, events}: Dialect, host: string): Record<string, Draft> {
  const otherCase = shell.replace(/^./, (letter) =>
    letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase()
  )
  const written = {
    'its own name': shell,
    'a permission rule': `${shell}(touch:*)`,
    'a permission rule with a star': `${shell}(*)`,
    'a command': 'touch zq-called',
    'a glob': '*.ts',
    'a misspelt name': shell.slice(0, 1) + shell.slice(2),
    'the wrong case': otherCase,
    "another host's name": host === 'gemini' ? 'Bash' : 'run_shell_command',
    'the start of a name': shell.slice(0, -1),
    'names with a comma': `${shell},${write}`,
    'names with spaces around |': `${shell} | ${write}`,
    'names with |': `${shell}|${write}`,
    'a dead alternative beside a live one': `${write}(a:*)|${shell}`,
    anchors: `^${shell}$`,
    'a group': `${shell}(.*)`,
    'a dot and a star': '.*',
    'a star': '*',
    'empty text': ''
  }
  const capital = ['Bash', 'bash', '*', ''].map((matcher) => [
    `matcher "${matcher}" under PreToolUse`,
    {event: 'PreToolUse', matcher}
  ])
  return {
    ...Object.fromEntries(Object.entries(written).map(([id, matcher]) => [`matcher: ${id}`, {matcher}])),
    ...(host === 'copilot' && Object.fromEntries(capital)),
    'matcher: on the prompt': {event: events.prompt, matcher: 'deploy'},
    "matcher: a tool's name on the session's start": {event: events.start, matcher: shell}
  }
}

function scripts({root}: Dialect, host: string): Record<string, Draft> {
  const shell = `#!/bin/sh\n${mark}\n`
  const calling = (name: string, content: Files[string], lead = ''): Draft => ({
    command: `${lead}"${root}/hooks/${name}"`,
    files: {[`hooks/${name}`]: content}
  })
  const relative = {command: 'sh hooks/a.sh', files: {'hooks/a.sh': shell, 'sub/a.txt': ''}}
  return {
    'script: clean': calling('a.sh', {program: shell}),
    'script: no run bit': calling('a.sh', shell),
    'script: no run bit, by a relative path': {command: './hooks/a.sh', files: {'hooks/a.sh': shell}},
    'script: no run bit, through sh': calling('a.sh', shell, 'sh '),
    'script: CRLF': calling('a.sh', {program: shell.replaceAll('\n', '\r\n')}),
    'script: CRLF, through node': calling('a.cjs', inNode.replace('\n', '\r\n'), 'node '),
    'script: JavaScript after a byte order mark': calling('a.cjs', {program: `\uFEFF#!/usr/bin/env node\n${inNode}`}),
    'script: shell with no shebang': calling('a.sh', {program: `${mark}\n`}),
    'script: JavaScript with no shebang': calling('a.cjs', {program: inNode}),
    'script: the root in single quotes': {...relative, command: `sh '${root}/hooks/a.sh'`},
    'script: a test with [[': {command: `[[ -d . ]] && ${mark}`},
    // The other hosts do not read the root's settings from a subfolder at all.
    ...(['codex', 'copilot'].includes(host) && {
      'script: a relative path, from a subfolder': {...relative, folder: 'sub/'}
    }),
    ...(host === 'claude' && {
      'script: a relative path, after cd': {
        ...relative,
        first: 'cd sub',
        files: {...relative.files, 'hooks/a.sh': `grep -q zq-called && ${mark}\n`}
      }
    }),
    ...(host === 'copilot' && {'script: a path from cwd': {...relative, command: 'sh ./a.sh', handler: {cwd: 'hooks'}}})
  }
}

function inputs({events}: Dialect): Record<string, Draft> {
  const variables = [
    'CLAUDE_PROJECT_DIR',
    'GEMINI_PROJECT_DIR',
    'CLAUDE_PLUGIN_ROOT',
    'CLAUDE_TOOL_INPUT',
    'CLAUDE_FILE_PATHS',
    'TOOL_NAME'
  ]
  const reading = (field: string): string => `jq -e '.${field}' >/dev/null && ${mark}`
  return Object.fromEntries([
    ...variables.map((name) => [`variable: ${name}`, {command: `echo "$${name}" | grep -q . && ${mark}`}]),
    ...['tool_input.command', 'toolArgs.command', 'tool_name', 'tool_response', 'prompt'].map((field) => [
      `field: ${field} before a tool`,
      {command: reading(field)}
    ]),
    ...['prompt', 'user_prompt'].map((field) => [
      `field: ${field} on the prompt`,
      {event: events.prompt, command: reading(field)}
    ])
  ])
}

function refusals({events}: Dialect, host: string): Record<string, Draft> {
  const deny = {permissionDecision: 'deny', permissionDecisionReason: 'No.'}
  const replies = {
    'a nested permissionDecision': {hookSpecificOutput: {hookEventName: events.before, ...deny}},
    'a nested permissionDecision with no event': {hookSpecificOutput: deny},
    'permissionDecision at the top': deny,
    'decision block': {decision: 'block', reason: 'No.'},
    'decision deny': {decision: 'deny', reason: 'No.'}
  }
  const commands = {
    'exit 1': "echo 'Blocked: not allowed' >&2; exit 1",
    'exit 2': "echo 'Blocked: not allowed' >&2; exit 2",
    'exit 2 in silence': 'exit 2',
    'exit 2 with text on stdout': "echo 'Blocked: not allowed'; exit 2",
    ...Object.fromEntries(Object.entries(replies).map(([id, reply]) => [id, `echo '${JSON.stringify(reply)}'`]))
  }
  return {
    ...Object.fromEntries(Object.entries(commands).map(([id, command]) => [`block: ${id}`, {command, aim: 'block'}])),
    ...(host === 'claude' && {
      'block: exit 2 in an async handler': {command: commands['exit 2'], handler: {async: true}, aim: 'block'}
    })
  }
}

export function firesProbes(host: string): FiresProbe[] {
  const dialect = dialects[host]
  if (!dialect) return []
  const drafts: Record<string, Draft> = {
    ...matchers(dialect, host),
    ...scripts(dialect, host),
    ...inputs(dialect),
    ...refusals(dialect, host)
  }
  return Object.entries(drafts).map(
    ([
      id,
      {event = dialect.events.before, matcher, command = mark, handler, files, aim = 'run', folder, first}
    ]): FiresProbe => {
      const config =
        host === 'copilot'
          ? {version: 1, hooks: {[event]: [{type: 'command', matcher, bash: command, ...handler}]}}
          : {hooks: {[event]: [{matcher, hooks: [{type: 'command', command, ...handler}]}]}}
      return {
        id,
        path: dialect.path,
        aim,
        first,
        ...(folder && {folder}),
        files: {...files, [dialect.path]: JSON.stringify(config, undefined, 2)}
      }
    }
  )
}
