import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {cli, lint, places} from '../../../test/support/run.js'
import {config, lines, skill, tree} from '../../../test/support/trees.js'
import {hostNames, verdicts} from '../src/index.ts'
import {table, tableLike} from './tables.js'

const on = (hosts, files) => lint({...config({extends: 'skillfence:recommended', hosts}), ...files})

test('the place of a file and the named hosts decide how grave a fault is', () => {
  const hinted = skill('mail', {fields: 'argument-hint: [branch]\n'})
  const own = {'.claude/skills/mail/SKILL.md': hinted}
  assert.equal(lint(own), [])
  const inUse = {...own, '.github/copilot-instructions.md': 'Be brief.\n'}
  assert.match(lint(inUse)[0], /:4 V1 warning: .*Copilot skips this skill/)
  assert.equal(on(['claude'], own), [])
  assert.equal(places(on(['copilot'], own)), ['.claude/skills/mail/SKILL.md:4 V1'])
  assert.equal(places(lint({'skills/mail/SKILL.md': hinted})), ['skills/mail/SKILL.md:4 V1'])
})

test('--host outranks the config, and an unknown host is refused', () => {
  const files = {'skills/mail/SKILL.md': `\uFEFF${skill('mail')}`}
  const root = tree({...config({extends: 'skillfence:recommended', hosts: ['codex']}), ...files})
  assert.equal(
    [[], ['--host', 'claude'], ['--host', 'clade']].map((args) => cli(root, args).status),
    [1, 0, 2]
  )
})

test("an agent with Claude Code's tools stops OpenCode", () => {
  const found = lint({'.opencode/agents/a.md': '---\ndescription: A.\ntools: Read, Grep\n---\n'})
  assert.match(found.join('\n'), /^\.opencode\/agents\/a\.md:3 V1 (?!warning).*OpenCode/)
})

test('what a host loads is checked whatever its folders are called', () => {
  const loaded = ['.claude/agents/docs/a.md', '.claude/commands/test/a.md', 'src/actions/CLAUDE.md', 'tests/CLAUDE.md']
  const found = lint(Object.fromEntries(loaded.map((name) => [name, skill('a', {body: '[a](gone.md)\n'})])))
  assert.equal(
    places(found).filter((place) => place.endsWith('V10')),
    loaded.map((name) => `${name}:6 V10`)
  )
})

test('what no host loads is no error', () => {
  const found = lint({
    'skills/mail/SKILL.md': skill('mail', {body: 'See [a part](part/SKILL.md).\n'}),
    'skills/mail/part/SKILL.md': '# Part\n',
    'skills/mail/CHANGELOG.md': '[a](gone.md)\n',
    'template/SKILL.md': '---\nname: {{name}}\n---\n',
    'packages/agents/package.json': {name: 'agents'},
    'packages/agents/CHANGELOG.md': '[a](gone.md)\n'
  })
  assert.equal(
    found.filter((line) => !line.includes(' warning')),
    []
  )
})

test('keys of other tools are no typos, and unknown tools are one warning with no far guess', () => {
  const found = lint({'.claude/agents/a.md': skill('a', {fields: 'displayName: A\ntools: LS, Fax\n'})})
  assert.equal(places(found), ['.claude/agents/a.md:5 V11 warning'])
  assert.not.match(found[0], 'LSP')
})

test('broken YAML has no follow-on findings', () => {
  const found = lint({
    '.claude/commands/a.md': '---\ndescription: a: b\nallowed-tools: Bash\n---\n\n!`git status` $1\n'
  })
  assert.equal(places(found), ['.claude/commands/a.md:2 V1'])
})

test('imports follow each host', () => {
  const cited = (name) => places(lint({[name]: 'See @docs/a.md.\n', 'docs/a.md': '# A\n'}))
  assert.equal([cited('CLAUDE.md'), cited('GEMINI.md')], [[], ['GEMINI.md:1 V10']])
  const chain = Object.fromEntries(
    [1, 2, 3, 4, 5, 6].map((hop) => [`${hop}.md`, hop < 6 ? `@${hop + 1}.md\n` : 'End\n'])
  )
  assert.match(
    on(['claude'], {'CLAUDE.md': '@1.md\n', ...chain}).join('\n'),
    /V32 warning: Claude Code never loads 5.md/
  )
})

test('an override takes the place of its AGENTS.md in the Codex chain', () => {
  const files = {'AGENTS.md': lines(2000), 'api/AGENTS.md': lines(2000)}
  const chain = (more) => places(on(['codex'], {...files, ...more})).filter((line) => line.includes('V5'))
  assert.equal(chain({}), ['api/AGENTS.md:1 V5'])
  assert.equal(chain({'AGENTS.override.md': 'Short.\n'}), [])
  assert.equal(chain({'.codex/config.toml': 'project_doc_max_bytes = 65536\n'}), [])
})

test('an agent may not preload a skill that is kept from the model', () => {
  const found = lint({
    '.claude/skills/mail/SKILL.md': skill('mail', {fields: 'disable-model-invocation: true\n'}),
    '.claude/agents/a.md': skill('a', {fields: 'skills: [mail]\n'})
  })
  assert.equal(places(found), ['.claude/agents/a.md:4 V24 warning'])
})

/** Each objection is a host's name, its outcome, and perhaps more of it and of its reader. */
const reportsOf = (...objections) =>
  verdicts(
    objections.map(([name, outcome, {judges = true, heardOn, ...more} = {}]) => ({
      problem: 'it is odd',
      about: 'odd',
      reader: {host: {name}, judges, heardOn},
      outcome: {basis: 'observed', ...outcome},
      ...more
    })),
    'skill'
  )
const [skips, cuts, ignores] = ['dropped', 'cut', 'ignored'].map((effect) => ({effect}))
const so = (words, more) => [{problem: `it is odd, so ${words}`, ...more}]
const unused = (heardOn) => ({judges: false, heardOn})

tableLike('one fault is one report, which names what each host does', reportsOf, [
  [
    ['A', skips],
    ['B', {...skips, basis: 'documented'}],
    so('A and B skip this skill', {severity: 'error', stopsLoading: true})
  ],
  [['A', ignores], ['B', skips], so('B skips this skill, and A ignores it', {stopsLoading: true})],
  [['A', skips], ['B', {...skips, basis: 'unconfirmed'}], so('A skips this skill, and B probably skips this skill')],
  [['A', skips], ['B', skips, {problem: 'it is strange'}], so('A skips this skill')],
  [['A', cuts], so('A cuts it short', {stopsLoading: false})],
  [['A', {...skips, isQuiet: true}], []],
  [
    ['A', skips, {at: {start: 1, end: 2}}],
    ['A', skips, {at: {start: 3, end: 4}}],
    [{at: {start: 1}}, {at: {start: 3}}]
  ]
])

tableLike('a host that is not in use is heard only on what it loses, or else by the pedantic config', reportsOf, [
  [
    ['A', skips, unused('losses')],
    so('A skips this skill', {severity: 'warning', isPedantic: undefined, stopsLoading: false})
  ],
  [['A', cuts, unused('losses')], [{isPedantic: undefined}]],
  [['A', ignores, unused('losses')], [{isPedantic: true}]],
  [['A', skips, unused('nothing')], [{isPedantic: true}]],
  [['A', ignores], ['B', skips, unused('nothing')], so('A ignores it', {isPedantic: undefined})]
])

table('the names of some hosts', hostNames, [[[{name: 'A'}, {name: 'B'}], 'A and B']])

test.run()
