import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {lint} from '../../../../test/support/run.js'
import {skill} from '../../../../test/support/trees.js'

const skills = (count) =>
  Object.fromEntries(
    Array.from({length: count}, (_, index) => [
      `.github/skills/s${index + 10}/SKILL.md`,
      skill(`s${index + 10}`, {description: 'Sorts mail. '.repeat(80).trim()})
    ])
  )

test("the first skill past a listing's budget has the one warning", () => {
  assert.equal(lint(skills(14)), [])
  assert.equal(lint(skills(17)), [
    '.github/skills/s24/SKILL.md:3 V32 warning: Copilot has no room to describe 3 skills, from about this one on: shorten the longest descriptions, which `skillfence context` shows, or remove skills'
  ])
})

test.run()
