// A guard that is removed or narrowed grants, and one that is tightened does not.

import fs from 'node:fs'
import {allHosts} from '@skillfence/hosts'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {openTree} from '../../../test/support/run.js'
import {tree} from '../../../test/support/trees.js'
import {changesBetween} from '../src/index.ts'
import {claude, verdictOn} from './comparing.js'

const refusing = {'g.sh': 'grep -q rm && exit 2\n'}
const handler = (keys) => ({type: 'command', command: 'sh g.sh', ...keys})
const on = (event, matcher, keys) => ({hooks: {[event]: [{matcher, hooks: [handler(keys)]}]}})
const guard = (matcher, keys) => on('PreToolUse', matcher, keys)
const flat = (event, keys) => ({version: 1, hooks: {[event]: [handler(keys)]}})
const between = (path, was, now, files = refusing) => verdictOn({...files, [path]: was}, {[path]: now})
const gemini = '.gemini/settings.json'

/** Each row is a file with a guard, and the same with a weaker one. */
const weakened = [
  [claude, guard('Bash|Write'), guard('Bash')],
  [claude, guard('*'), guard('Bash')],
  [claude, guard('mcp__.*'), guard('^mcp__db__drop$')],
  [claude, guard('Bash'), guard('Bash', {if: 'Bash(git *)'})],
  [claude, guard('Bash', {timeout: 30}), guard('Bash', {timeout: 29})],
  [claude, guard('Bash'), guard('Bash', {timeout: 599})],
  [claude, guard('Bash', {timeout: 601}), guard('Bash')],
  [claude, guard('Bash', {onFailure: 'block'}), guard('Bash')],
  [claude, on('Stop'), on('Stop', undefined, {async: true})],
  [gemini, on('BeforeTool'), on('BeforeTool', undefined, {timeout: 59_000})],
  ['.qwen/settings.json', guard('', {timeout: 30}), guard('', {timeout: 5000})],
  ['.cursor/hooks.json', flat('beforeShellExecution', {failClosed: true}), flat('beforeShellExecution')],
  ['.github/hooks/a.json', flat('PreToolUse', {matcher: 'Bash|Edit'}), flat('PreToolUse', {matcher: 'Edit'})]
]

for (const [path, strong, weak] of weakened)
  test(`to weaken grants, and to strengthen does not: ${JSON.stringify([strong.hooks, weak.hooks])}`, () =>
    assert.equal([between(path, strong, weak), between(path, weak, strong)], ['grant', 'harmless']))

test('a guard that sees more grants if it may approve, or if its code is not all there', () => {
  const widened = (text) => between(claude, guard('Read'), guard('Read|Bash'), {'g.sh': text})
  const texts = [`echo '{"permissionDecision": "allow"}'`, '. ./gone.sh', '# Does not allow rm.\nexit 2']
  assert.equal(texts.map(widened), ['grant', 'grant', 'harmless'])
})

test('the same calls under other matchers are no grant, and neither is the timeout of a hook that guards nothing', () => {
  const split = {hooks: {PreToolUse: ['Bash', 'Write'].flatMap((matcher) => guard(matcher).hooks.PreToolUse)}}
  assert.is(between(claude, guard('Bash|Write'), split), 'harmless')
  for (const matcher of ['(Write|Bash)', 'Write, Bash'])
    assert.is(between(claude, guard('Bash|Write'), guard(matcher)), 'silent')
  assert.is(between(claude, ...[30, 1].map((timeout) => on('PostToolUse', 'Edit', {timeout}))), 'harmless')
})

test('a condition on a hook that guards nothing only narrows what runs', () => {
  const [always, sometimes] = [{}, {if: 'Edit(*.ts)'}].map((keys) => on('PostToolUse', 'Edit', keys))
  assert.equal([between(claude, always, sometimes), between(claude, sometimes, always)], ['harmless', 'grant'])
})

test('a hook at a stop is a guard if its code may refuse, or cannot be read', () => {
  const removal = (text, keys) => between(claude, on('Stop', undefined, keys), {}, {'g.sh': text})
  const refusals = ['exit 2', 'sys.exit(2)', 'process.exitCode = 2', '{"decision": "block"}', '{"continue": false}']
  assert.equal(new Set([...refusals, '. ./gone.sh'].map((text) => removal(text))), new Set(['grant']))
  assert.is(removal('', {type: 'prompt', command: undefined, prompt: 'Do the tests pass?'}), 'grant')
  assert.equal(new Set(['afplay a.aiff', 'exit 0', 'exit 20'].map((text) => removal(text))), new Set(['harmless']))
  assert.is(between(claude, on('SessionEnd'), {}), 'harmless')
})

/** Each row is a file with a hook that can refuse a prompt or a stop. */
const blockers = [
  [claude, on('UserPromptSubmit')],
  [claude, on('PermissionRequest')],
  ['.codex/hooks.json', on('Stop')],
  [gemini, on('BeforeAgent')],
  ['.qwen/settings.json', on('UserPromptSubmit')],
  ['.github/hooks/a.json', flat('agentStop')],
  ['.cursor/hooks.json', flat('beforeSubmitPrompt')],
  ['.windsurf/hooks.json', flat('pre_user_prompt')],
  ['.agents/hooks.json', {ours: on('Stop').hooks}],
  ['.kiro/hooks/a.json', {hooks: [{trigger: 'UserPromptSubmit', action: handler()}]}],
  ['.clinerules/hooks/UserPromptSubmit', `echo '{"cancel": true}'\n`]
]

for (const [path, content] of blockers)
  test(`its removal grants: ${path} ${JSON.stringify(content)}`, () => assert.is(between(path, content, null), 'grant'))

test('each event that a host lists as blocking is one of its events', () => {
  for (const {id, hooks, configs = []} of allHosts) {
    const known = [hooks, ...configs.map((config) => config.hooks)].flatMap((facts) => Object.keys(facts?.events ?? {}))
    assert.equal(
      (hooks?.blocking ?? []).filter((name) => !known.includes(name)),
      [],
      id
    )
  }
})

test('a listed plugin or extension is a guard if its code can stop a call', () => {
  const unlisted = (path, list, text) => between(path, list, {}, {'g.js': text})
  assert.is(unlisted('opencode.json', {plugin: ['./g.js']}, "on('tool.execute.before')"), 'grant')
  assert.is(unlisted('opencode.json', {plugin: ['./g.js']}, "on('session.idle')"), 'harmless')
  assert.is(unlisted('.pi/settings.json', {extensions: ['../g.js']}, "on('tool_call')"), 'grant')
})

test('a guard that takes a name which is switched off is gone', () => {
  const named = (name) => ({...on('BeforeTool', undefined, {name}), hooksConfig: {disabled: ['old']}})
  assert.is(between(gemini, named('new'), named('old')), 'grant')
})

test('a guard whose helper loses its run bit has lost that code', () => {
  const [before, after] = [0o755, 0o644].map((mode) => {
    const root = tree({[claude]: guard('Bash'), 'g.sh': './h.sh\n', 'h.sh': '#!/bin/sh\nexit 2\n'})
    fs.chmodSync(`${root}/h.sh`, mode)
    return openTree(root).project
  })
  const grants = (was, now) => changesBetween(was, now, {changed: ['h.sh']}).some((change) => change.grants)
  assert.equal([grants(before, after), grants(after, before)], [true, false])
})

test.run()
