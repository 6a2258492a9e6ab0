// What the check says of a small tree, in parts that a test can state one by one.

import fs from 'node:fs'
import path from 'node:path'
import {findingsOf, openTree} from '../../../test/support/run.js'
import {shipped, tree} from '../../../test/support/trees.js'

/** `so` is what the hosts do about the problem, `on` the text that is marked, and `offers` what an editor puts there. */
export function saidIn(root, hosts, file) {
  const run = openTree(root, {hosts: hosts?.split(',')})
  return findingsOf(run, file && [file]).map(({problem, position, expected, ...rest}) => {
    const [, cause = problem, so] = /^(.*?), so (.*)$/s.exec(problem) ?? []
    const on = position && run.project.file(rest.subject).text.slice(position.start.offset, position.end.offset)
    return {...rest, problem: cause, so, on, line: position?.start.line, offers: expected?.[0]}
  })
}

export const saidOf = (hosts, file, content, others) => saidIn(tree({...others, [file]: content}), hosts, file)

/** Under these, the check also tells what a file grants. */
export const withGrants = shipped('recommended', 'vet')

const homes = {
  claude: ['.claude/settings.json', 'PreToolUse'],
  codex: ['.codex/hooks.json', 'PreToolUse'],
  gemini: ['.gemini/settings.json', 'BeforeTool'],
  copilot: ['.github/hooks/a.json', 'preToolUse'],
  plugin: ['desk/hooks/hooks.json', 'PreToolUse']
}

/** Of one hook, which runs before each tool unless an `event` is given. The host `plugin` is a plugin of Claude Code. */
export function saidOfHook(host, {command = 'true', matcher, event, files = {}, runnable = [], ...more}) {
  const [file, usual] = homes[host]
  const handler = {type: 'command', command, ...more}
  const hooks = {[event ?? usual]: [host === 'copilot' ? {...handler, matcher} : {matcher, hooks: [handler]}]}
  const root = tree({
    ...(host === 'plugin' && {'desk/.claude-plugin/plugin.json': {name: 'desk'}}),
    [file]: host === 'copilot' ? {version: 1, hooks} : {hooks},
    ...files
  })
  for (const name of runnable) fs.chmodSync(path.join(root, name), 0o755)
  return saidIn(root, host === 'plugin' ? 'claude' : host, file)
}

export const [error, warning] = ['error', 'warning'].map((severity) => (finding) => [{...finding, severity}])

/** The finding offers this text, as a JSON string. */
export const offering = (text) => ({offers: JSON.stringify(text)})
