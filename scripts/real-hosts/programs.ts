import type {ToolCall} from './protocols.js'

export interface Program {
  package: string
  /** What to run, from the package's folder. */
  entry: string
  write(file: string, content: string): ToolCall
  /** A host that loads nothing late needs no read. */
  read?(file: string): ToolCall
  /** For a host that has command hooks: a call of its shell tool, and the arguments that allow it. */
  shell?: {call(command: string): ToolCall; args: string[]}
  /** `files` go into the scratch home. */
  launch(place: {url: string; home: string; project: string; cache: string}): {
    args: string[]
    env: Record<string, string>
    files?: Record<string, string>
  }
}

const prompt = 'Write the mail skill.'

export const programs: Record<string, Program> = {
  claude: {
    package: '@anthropic-ai/claude-code',
    entry: 'cli-wrapper.cjs',
    write: (file_path, content) => ({name: 'Write', input: {file_path, content}}),
    read: (file_path) => ({name: 'Read', input: {file_path}}),
    shell: {call: (command) => ({name: 'Bash', input: {command}}), args: ['--allowedTools', 'Bash']},
    launch: ({url, home}) => ({
      args: ['--print', prompt, '--permission-mode', 'acceptEdits'],
      env: {
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_AUTH_TOKEN: 'dummy',
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        CLAUDE_CONFIG_DIR: `${home}/.claude`,
        // Without it, a tree of many probes would lose descriptions to the budget of the listing.
        SLASH_COMMAND_TOOL_CHAR_BUDGET: '400000'
      }
    })
  },
  codex: {
    package: '@openai/codex',
    entry: 'bin/codex.js',
    shell: {call: (cmd) => ({name: 'exec_command', input: {cmd}}), args: []},
    write: (file, content) => ({
      name: 'apply_patch',
      input: `*** Begin Patch\n*** Add File: ${file}\n${content.replace(/^(?=.|\n)/gm, '+')}*** End Patch\n`
    }),
    launch: ({url, home, project}) => ({
      // The flag stands in for approving the hook in /hooks, which needs a person.
      args: [
        'exec',
        '--sandbox',
        'workspace-write',
        '--dangerously-bypass-hook-trust',
        '--disable',
        'omit_skill_descriptions',
        prompt
      ],
      env: {CODEX_HOME: `${home}/.codex`},
      files: {
        '.codex/config.toml': `model = "gpt-5.5"\nmodel_provider = "mock"\n[model_providers.mock]\nname = "mock"\nbase_url = "${url}/v1"\n[projects."${project}"]\ntrust_level = "trusted"\n`
      }
    })
  },
  copilot: {
    package: '@github/copilot',
    entry: 'npm-loader.js',
    write: (path, file_text) => ({name: 'create', input: {path, file_text}}),
    read: (path) => ({name: 'view', input: {path}}),
    shell: {
      call: (command) => ({name: 'bash', input: {command, description: 'Leaves a marker'}}),
      args: ['--allow-tool', 'shell']
    },
    launch: ({url, cache, project}) => ({
      args: ['--prompt', prompt, '--allow-tool', 'write'],
      env: {
        COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
        COPILOT_MODEL: 'mock',
        COPILOT_OFFLINE: 'true',
        // It unpacks itself on its first start, which is too slow to repeat.
        XDG_CACHE_HOME: cache,
        GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS: 'true'
      },
      files: {'.copilot/config.json': JSON.stringify({trustedFolders: [project]})}
    })
  },
  gemini: {
    package: '@google/gemini-cli',
    entry: 'bundle/gemini.js',
    write: (file_path, content) => ({name: 'write_file', input: {file_path, content}}),
    read: (file_path) => ({name: 'read_file', input: {file_path}}),
    shell: {
      call: (command) => ({name: 'run_shell_command', input: {command}}),
      args: ['--allowed-tools', 'run_shell_command']
    },
    launch: ({url, home}) => ({
      args: ['--prompt', prompt, '--approval-mode', 'auto_edit', '--model', 'gemini-2.5-flash'],
      env: {
        GOOGLE_GEMINI_BASE_URL: url,
        GEMINI_API_KEY: 'dummy',
        GEMINI_CLI_HOME: home,
        GEMINI_CLI_TRUST_WORKSPACE: 'true'
      },
      files: {
        '.gemini/settings.json': JSON.stringify({
          security: {auth: {selectedType: 'gemini-api-key'}},
          privacy: {usageStatisticsEnabled: false}
        })
      }
    })
  },
  opencode: {
    package: 'opencode-ai',
    entry: `../opencode-linux-${process.arch}/bin/opencode`,
    write: (filePath, content) => ({name: 'write', input: {filePath, content}}),
    read: (filePath) => ({name: 'read', input: {filePath}}),
    launch: ({url}) => ({
      args: ['run', '--model', 'mock/mock', prompt],
      env: {
        OPENCODE_DISABLE_MODELS_FETCH: 'true',
        OPENCODE_DISABLE_AUTOUPDATE: 'true',
        OPENCODE_DISABLE_DEFAULT_PLUGINS: 'true',
        npm_config_offline: 'true'
      },
      files: {
        '.config/opencode/opencode.json': JSON.stringify({
          provider: {
            mock: {
              npm: '@ai-sdk/openai-compatible',
              options: {baseURL: `${url}/v1`, apiKey: 'dummy'},
              models: {mock: {}}
            }
          }
        })
      }
    })
  }
}
