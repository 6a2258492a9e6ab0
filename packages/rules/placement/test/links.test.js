import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {lint} from '../../../../test/support/run.js'
import {skill, tree} from '../../../../test/support/trees.js'

test('a skill that is linked in from outside is named, and not read', () => {
  assert.equal(lint({'.claude/skills/mail': {link: tree({'SKILL.md': skill('mail', {body: '[a](gone.md)\n'})})}}), [
    '.claude/skills/mail V23 warning: this link leads out of the project, so what it holds was not checked, and other checkouts will lack it: copy it in'
  ])
})

test('a file is no stray where a setting adds its folder, or instructions link to it', () => {
  const prompt = {'.github/own/plan.prompt.md': 'Plan.\n'}
  assert.is(lint(prompt).length, 1)
  assert.equal(lint({...prompt, '.vscode/settings.json': {'chat.promptFilesLocations': {'.github/own': true}}}), [])
  assert.equal(lint({...prompt, 'AGENTS.md': 'See [the plan](.github/own/plan.prompt.md).\n'}), [])
})

test.run()
