import {execFileSync} from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {cli} from './support/run.js'
import {read, shipped, skill, tree} from './support/trees.js'

const mail = 'skills/mail/SKILL.md'

/** Fixes a file with both line ends, twice, and gives the result. */
function fixed(name, text, files = {}) {
  const [lf, crlf] = [text, text.replaceAll('\n', '\r\n')].map((saved) => {
    const root = tree({...files, [name]: saved})
    const {status} = cli(root, ['fix', '--unsafe'])
    const once = read(root, name)
    assert.is(status, cli(root).status)
    assert.match(cli(root, ['fix']).stderr, 'Fixed 0 files')
    return once
  })
  assert.is(crlf, lf.replaceAll('\n', '\r\n'))
  return lf
}

test('it drops a BOM, sets the name, quotes values and corrects case, and nothing else', () => {
  const before = `\uFEFF---\nname: 'post'  # old\ndescription: Say "hi": it's C:\\tmp\n  on two lines\nargument-hint: [a] [b]\n---\n*  [x](./References/A%20b.md#Top)  `
  const after = `---\nname: mail  # old\ndescription: 'Say "hi": it''s C:\\tmp\n  on two lines'\nargument-hint: "[a] [b]"\n---\n*  [x](./references/a%20b.md#Top)  `
  assert.is(fixed(mail, before, {'skills/mail/references/a b.md': '# A\n'}), after)
})

test('it leaves what only the author can judge', () => {
  for (const text of [
    skill('mail', {description: 'Sorts mail # or a comment?'}),
    skill('mail', {description: '"Sorts" mail'}),
    '---\nname: mail\n  description: Sorts.\n---\n',
    skill('mail', {fields: 'allowed-tools: [Read, Grep\n'})
  ]) {
    assert.is(fixed(mail, text), text)
  }
})

test('--dry-run writes nothing, exits as the result would, and prints a diff that applies', () => {
  const root = tree({[mail]: skill('post')})
  const {status, stdout} = cli(root, ['fix', '--unsafe', '--dry-run'])
  assert.equal([status, read(root, mail)], [0, skill('post')])
  execFileSync('git', ['apply'], {cwd: root, input: stdout})
  assert.match(read(root, mail), 'name: mail')
})

test('it keeps the mode, touches only the given paths, and points to prune when debt is paid', () => {
  const root = tree({...shipped('spec'), [mail]: skill('post'), 'skills/b/SKILL.md': skill('c')})
  fs.chmodSync(path.join(root, mail), 0o600)
  cli(root, ['baseline', 'init'])
  const {status, stderr} = cli(root, ['fix', '--unsafe', 'skills/mail'])
  assert.equal([status, stderr.includes('skillfence baseline prune')], [1, true])
  assert.equal([fs.statSync(path.join(root, mail)).mode & 0o777, read(root, 'skills/b/SKILL.md')], [0o600, skill('c')])
})

test.run()
