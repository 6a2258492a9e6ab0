// Whether a change of permission rules is looser or stricter, and which rule is behind it.

import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {skill} from '../../../test/support/trees.js'
import {changesBetweenRules, permissionChanges} from '../src/index.ts'
import {fillerFor, isAnyCommand, overlapOf} from '../src/permissions/examples.ts'
import {attempt, claudeWith, opencodeWith, prefixRule} from './permitting.js'
import {each, hostOf, projectOf, table, tableLike} from './tables.js'

const told = ({direction, causeIs, cause}) => `${direction}: ${causeIs} ${cause.text}`
const file = {path: 'settings'}

/**
 * A host with one setting and perhaps one rule. It answers only on `make`, with some of deny, ask and allow, of which
 * more than one means that it cannot be told.
 */
function hostAnswering(outcomes, setting, rule) {
  const could = outcomes.split(' ')
  const ruling = {decision: could.length > 1 ? 'unknown' : outcomes, could, origin: {text: setting, file}}
  return {
    host: {permissions: {builtIn: [attempt('run make')]}},
    rules: rule ? [{text: rule, decision: rule, file, covers: [attempt('run make')]}] : [],
    decide: ({value}) => (value === 'make' ? ruling : {decision: 'ask'})
  }
}

table(
  'where an answer is open, a change of setting is told only as far as it is sure',
  (was, now) => changesBetweenRules(hostAnswering(was, 'old'), hostAnswering(now, 'new'))[0]?.direction,
  [
    ['ask', 'ask', undefined],
    ['ask allow', 'ask allow', undefined],
    ['deny ask', 'ask allow', 'looser'],
    ['ask allow', 'deny ask', 'stricter'],
    ['ask allow', 'allow', 'looser'],
    ['ask allow', 'ask', 'stricter'],
    ['deny ask allow', 'ask allow', 'unknown'],
    ['deny ask', 'deny ask allow', 'unknown'],
    ['ask allow', 'deny ask allow', 'stricter'],
    ['deny ask allow', 'deny ask', 'stricter']
  ]
)

table(
  'an answer that stays open may be looser, if a rule has changed in a way that could loosen it',
  (was, now) =>
    changesBetweenRules(hostAnswering('ask allow', 'a', was), hostAnswering('ask allow', 'a', now)).map(told),
  [
    [null, 'allow', ['unknown: new allow']],
    ['deny', null, ['unknown: gone deny']],
    [null, 'deny', []],
    ['allow', null, []],
    ['ask', 'ask', []]
  ]
)

const between = (id, before, after, more) =>
  permissionChanges({host: hostOf(id), before: projectOf(before), after: projectOf(after), ...more})
const changes = (...given) => between(...given).map(told)
const bash = (...entries) => opencodeWith({bash: Object.fromEntries(entries)})
const inWeb = (files) => Object.fromEntries(Object.entries(files).map(([path, content]) => [`web/${path}`, content]))
const allowingMake = claudeWith({allow: ['Bash(make)']})

table('the rule behind a change', changes, [
  ['claude', claudeWith({allow: ['Bash(make)'], deny: ['Bash(make)']}), allowingMake, ['looser: gone Bash(make)']],
  ['claude', claudeWith({deny: ['Bash(make)']}), allowingMake, ['looser: new Bash(make)']],
  [
    'claude',
    claudeWith({allow: ['Bash(make *)'], deny: ['Bash(make all)']}),
    claudeWith({allow: ['Bash(make *)']}),
    ['looser: gone Bash(make all)']
  ],
  [
    'claude',
    claudeWith({allow: ['Bash(make *)']}),
    claudeWith({allow: ['Bash(make *)'], ask: ['Bash(make all)']}),
    ['stricter: new Bash(make all)']
  ],
  ['claude', inWeb(allowingMake), inWeb(allowingMake), {folder: 'web/'}, []],
  [
    'opencode',
    bash(['make all', 'allow'], ['make *', 'deny']),
    bash(['make *', 'deny'], ['make all', 'allow']),
    ['looser: kept bash: make all: allow']
  ],
  // One rule can make some answers looser and others stricter.
  [
    'opencode',
    bash(['git push', 'deny']),
    bash(['git push', 'deny'], ['git *', 'ask']),
    ['looser: new bash: git *: ask', 'stricter: new bash: git *: ask']
  ],
  ['kiro', {}, {}, []]
])

test('a host that did not start is compared as if it had had no rules', () => {
  const rules = {'.codex/rules/a.rules': prefixRule('make', 'forbidden')}
  const broken = {...rules, '.codex/config.toml': 'a = \n'}
  assert.equal(
    between('codex', broken, rules).map(({direction}) => direction),
    ['stricter']
  )
})

test("of a skill, only what its own frontmatter changes is told, under today's settings", () => {
  const path = '.claude/skills/a/SKILL.md'
  const [before, after] = [
    projectOf({[path]: skill('a')}),
    projectOf({[path]: skill('a', {fields: 'allowed-tools: Bash(lint)\n'}), ...allowingMake})
  ]
  const [was, now] = [before, after].map((project) => ({type: 'skill', name: 'a', file: project.file(path)}))
  for (const scope of [{was, now}, {now}])
    assert.equal(permissionChanges({host: hostOf('claude'), before, after, scope}).map(told), [
      'looser: new Bash(lint)'
    ])
})

const approving = (...patterns) => ({
  '.vscode/settings.json': {'chat.tools.terminal.autoApprove': Object.fromEntries(patterns.map((one) => [one, true]))}
})

tableLike('a rule whose matches cannot be listed may be looser', between, [
  [
    'vscode',
    approving(),
    approving('/^(a|b)+c/'),
    [
      {
        direction: 'unknown',
        causeIs: 'new',
        attempt: {action: 'use', value: '…'},
        after: {why: 'all that this rule matches cannot be told'}
      }
    ]
  ]
])

table('what two patterns both match', (one, other) => overlapOf(attempt(one), attempt(other))?.value, [
  ['run git *', 'run * --force', 'git * --force'],
  ['run git *a*z', 'run git push *b*yz', 'git push *a*b*yz'],
  ['run git push *yz', 'run git *z', 'git push *yz'],
  ['run git *', 'run npm *', undefined],
  ['run *a', 'run *b', undefined],
  ['run git *', 'run git push', undefined],
  ['run *', 'read *', undefined]
])

table('a pattern that lets any command run', (text) => isAnyCommand(attempt(text)), [
  ...each(
    ['*', '**', '……', 'sudo *', 'sudo*', 'eval *', 'sh *', 'bash -c *', 'zsh -lc *'].map((value) => `run ${value}`),
    true
  ),
  ...each(['read *', 'run * -l', 'run ssh *', 'run sh a.sh'], false)
])

table(
  'the stand-in for any text is longer than a rule could match by count',
  (texts) => fillerFor(texts.map((text) => ({text}))),
  [
    [['make'], '…'],
    [['a ??? b ?', '……'], '…………']
  ]
)

tableLike('a rule that changes several answers is told by its widest', between, [
  [
    'claude',
    claudeWith({allow: ['Bash'], deny: ['Bash(rm *)', 'Bash']}),
    claudeWith({allow: ['Bash'], deny: ['Bash(rm *)']}),
    [{direction: 'looser', allowsAnyCommand: true}]
  ],
  [
    'opencode',
    opencodeWith({'*': 'deny'}),
    opencodeWith({'*': 'allow'}),
    [{direction: 'looser', allowsAnyCommand: true}]
  ]
])

test.run()
