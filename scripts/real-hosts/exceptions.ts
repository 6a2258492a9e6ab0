export interface Exception {
  host: string
  /** Matches the ids of probes. */
  probes: RegExp
  what: string
  reason: string
}

/** Where we give an error though the host's own check passes, or none though it fails. */
export const exceptions: Exception[] = [
  ...['claude', 'copilot', 'gemini', 'opencode'].map((host) => ({
    host,
    probes: /Latin-1.*description|description.*Latin-1/,
    what: 'a Latin-1 byte together with a faulty description',
    reason: 'Skillfence does not read a file that is not UTF-8. It reports that, and knows nothing of its fields.'
  })),
  {
    host: 'claude',
    probes: /an @ in the name|a slash in the name/,
    what: 'a plugin with `@` or `/` in its name',
    reason: 'The validator passes it, with a warning that the plugin can be neither loaded nor installed.'
  },
  {
    host: 'claude',
    probes: /a source that is gone/,
    what: 'a marketplace source that is gone',
    reason: 'The validator does not open sources, and there is nothing to install.'
  },
  {
    host: 'copilot',
    probes: /that are gone/,
    what: 'a manifest that names a folder that is gone',
    reason: 'The plugin installs, without the part that is gone.'
  },
  {
    host: 'gemini',
    probes: /^tools: list$/,
    what: 'an agent with a tool that we do not know',
    reason: 'A later version may have that tool, so it is a warning.'
  },
  {
    host: 'codex',
    probes: /only a switch/,
    what: "a server's entry that has only a switch",
    reason: 'It was tried with no personal config. For someone who has that server it works, so it is a warning.'
  },
  {
    host: 'gemini',
    probes: /(?:command|local) (?:as|with) a list|neither command nor url|a server as text/,
    what: 'a server with no usable command',
    reason: 'It is listed, but has nothing that can be started.'
  }
]
