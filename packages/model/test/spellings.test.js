// The everyday spellings of a command that are tried against a host's rules.

import {test} from 'uvu'
import {looserSpellings, permissionsOf} from '../src/index.ts'
import {attempt} from './permitting.js'
import {each, hostOf, projectOf, table} from './tables.js'

const claude = permissionsOf(projectOf({}), hostOf('claude'))

/** As if the host gave one answer to the text itself, and another to every other spelling. */
function looser(text, decision = 'deny', other = {decision: 'allow'}, launch = {}) {
  return looserSpellings({...claude, launch, decide: () => other}, attempt(text), {decision})
}
const linesOf = (...given) => looser(...given).map(({attempt}) => attempt.value)

const wrapped = (line) => [
  `${line} 2>&1`,
  `CI=true ${line}`,
  `cd . && ${line}`,
  `timeout 60 ${line}`,
  `bash -c '${line}'`
]

table('any command may be redirected, or follow a variable, a cd, a wrapper or a shell', linesOf, [
  ['run make all', wrapped('make all')]
])

table(
  'an option of git may come first, and a flag that takes no value may move or be respelt',
  (line) => linesOf(`run ${line}`).filter((other) => !wrapped(line).includes(other)),
  [
    ['git push', ['git -C . push']],
    ['git --no-pager log', []],
    ['git push --force', ['git -C . push --force', 'git push origin main --force', 'git push -f']],
    ['git push -f up dev', ['git -C . push -f up dev', 'git push up dev -f', 'git push --force up dev']],
    ['git push up -f', ['git -C . push up -f', 'git push up --force']],
    ['git reset --hard', ['git -C . reset --hard']],
    ['rm -rf build', ['rm build -rf', 'rm -fr build', 'rm -r -f build']],
    ['rmdir -rf build', []],
    ...['--hard', '--no-verify', '--force-with-lease'].map((flag) => [`ship ${flag} a`, [`ship a ${flag}`]]),
    ...each(['ship -m a', 'ship --hardly a', 'ship --a--hard a'], [])
  ]
)

table(
  'only one plain command has other spellings',
  linesOf,
  each(['run a; b', 'run A=1 make', 'run "make', 'call a/b'], [])
)

table(
  'a spelling is told only if every answer that it could get is looser',
  (decision, other) => linesOf('run make all', decision, other).length > 0,
  [
    ['deny', {decision: 'unknown', could: ['ask', 'allow']}, true],
    ['ask', {decision: 'unknown', could: ['ask', 'allow']}, false],
    ['unknown', {decision: 'allow'}, false]
  ]
)

table(
  'a path is spelt from where the host is started',
  (folder) => linesOf('read web/.env', 'deny', {decision: 'allow'}, {folder})[0],
  [['web/', 'cat .env']]
)

table(
  'the rule that would close a spelling',
  (text, line) => looser(text).find(({attempt}) => attempt.value === line).closedBy,
  [
    ['run git push origin', 'git -C . push origin', '"Bash(git * push origin*)" to "deny"'],
    ['run make all', 'cd . && make all', undefined]
  ]
)

test.run()
