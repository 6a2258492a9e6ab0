import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {cli, commit, lint} from './support/run.js'
import {config, lines, skill, tree, write} from './support/trees.js'

const hostsIn = (root, ...args) => JSON.parse(cli(root, ['context', ...args, '--format', 'json']).stdout).hosts
const arrivals = ({files}) => files.map(({path, when}) => `${path} ${when}`)
const project = {
  'CLAUDE.md': '@docs/style.md\n@gone.md\n@../outside.md\n',
  'docs/style.md': `@../CLAUDE.md\n\n${lines(40)}`,
  'AGENTS.md': 'Be brief.\n',
  'api/CLAUDE.md': 'Validate.\n',
  '.claude/rules/web.md': '---\npaths: web/**\n---\n\nUse tokens.\n',
  '.claude/skills/mail/SKILL.md': skill('mail', {fields: 'argument-hint: [branch]\n'}),
  '.claude/agents/clerk.md': skill('clerk'),
  '.claude/settings.json': {hooks: {Stop: [{hooks: [{type: 'command', command: 'echo `a` | cat <b>'}]}]}},
  '.mcp.json': {mcpServers: {docs: {command: 'serve-docs'}}}
}

test('it says when each file arrives, and why one never does', () => {
  const {claude, codex} = hostsIn(tree(project))
  const found = arrivals(claude)
  assert.equal(
    found.filter((line) => line.endsWith('start')),
    ['CLAUDE.md start', 'docs/style.md start']
  )
  for (const line of ['api/CLAUDE.md touch', '.claude/rules/web.md touch', 'AGENTS.md never', 'gone.md never'])
    assert.ok(found.includes(line), line)
  assert.ok(claude.files.filter(({when}) => when === 'never').every(({why}) => why))
  assert.equal(arrivals(codex), ['AGENTS.md start'])
})

test("started in a subfolder, Claude Code loses the root's imports", () => {
  const found = arrivals(hostsIn(commit(tree(project)), 'api').claude)
  assert.equal(
    found.filter((line) => line.endsWith('start')),
    ['CLAUDE.md start', 'api/CLAUDE.md start']
  )
})

test('a skill folder is shown as if it were installed', () => {
  const root = tree({'mail/SKILL.md': skill('mail', {fields: 'argument-hint: [branch]\n'})})
  const {claude, copilot} = hostsIn(root, 'mail')
  assert.equal([claude.skills[0].state, copilot.skills[0].state], ['whole', 'dropped'])
  assert.match(cli(root, ['context', 'mail']).stdout, /loads on \d of \d hosts/)
})

test('the terminal view fits 100 columns, and says what it leaves out', () => {
  const many = Array.from({length: 300}, (_, index) => [
    `.claude/skills/s${index}/SKILL.md`,
    skill(`s${index}`, {description: 'Sorts mail. '.repeat(30)})
  ])
  const {stdout} = cli(tree({...project, ...Object.fromEntries(many), [`${'long/'.repeat(30)}CLAUDE.md`]: 'A\n'}), [
    'context'
  ])
  assert.equal(
    stdout.split('\n').filter((line) => line.length > 100),
    []
  )
  for (const text of ['serve-docs', 'estimates', 'personal files', 'more']) assert.match(stdout, text)
})

test("the Markdown view keeps users' text as text, and --since shows the change", () => {
  const root = write(commit(tree(project)), {'docs/style.md': lines(400)})
  const {stdout} = cli(root, ['context', '--format', 'markdown', '--since', 'HEAD'])
  assert.match(stdout, /\| Claude Code \|.*\+[\d,]+/)
  assert.not.match(stdout, /[^\\]<b>/)
  assert.match(cli(root, ['context', '--since', 'HEAD']).stdout, /Claude Code .*\+[\d,]+/)
})

test('a folder that is not there is refused', () => assert.is(cli(tree(project), ['context', 'gone']).status, 2))

test('recommended warns of an AGENTS.md that a CLAUDE.md hides', () => {
  const named = config({extends: 'skillfence:recommended', hosts: ['claude']})
  assert.match(lint({...named, 'CLAUDE.md': 'A\n', 'AGENTS.md': 'B\n'}).join(), 'V32 warning')
  assert.equal(lint({...named, 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': 'B\n'}), [])
})

test.run()
