import {type Context, defineRule, type OptionsOf, option, texts, toPlugin} from '@skillfence/rule-kit'
import * as v from 'valibot'
import {unclosedFence} from './fences.js'
import {hostText} from './host-text.js'
import {caseCollision, entryCase, symlinkAsText} from './names.js'
import {bom, encoding, invisible} from './text.js'

const checks = {
  bom,
  encoding,
  'entry-case': entryCase,
  'case-collision': caseCollision,
  'symlink-as-text': symlinkAsText,
  'unclosed-fence': unclosedFence,
  invisible,
  'host-text': hostText
}
const checkNames = Object.keys(checks) as (keyof typeof checks)[]

const options = {
  checks: option('Which checks to run.', v.array(v.picklist(checkNames)), checkNames),
  entryNames: option('File names that hosts look for in this exact case.', texts, [
    'SKILL.md',
    'AGENTS.md',
    'CLAUDE.md',
    'GEMINI.md'
  ])
}

export type PortabilityContext = Context<OptionsOf<typeof options>>

export const rule = defineRule({
  id: 'V21',
  name: 'portability',
  description: 'A file loads the same on every host and system.',
  reads: 'path',
  reportsEncoding: true,
  options,
  check(context) {
    for (const name of new Set(context.options.checks)) checks[name](context)
  }
})

export default toPlugin(rule)
