import {allHosts} from '@skillfence/hosts'
import {notTemplates} from './globs.js'

const orphans = {
  severity: 'warning',
  paths: [
    '!**/{README,readme,LICENSE,LICENCE,NOTICE,CHANGELOG}*',
    '!**/.*',
    '!**/__pycache__/**',
    ...allHosts.flatMap(({skill}) => (skill?.offeredBy ? `!**/${skill.offeredBy.path}` : [])),
    '!**/evals/**',
    '!**/references/sources.md'
  ]
}

const wording = [
  {
    tier: 'audit',
    severity: 'warning',
    proseOnly: true,
    forbidden: [
      {pattern: '(?i)\\b(as appropriate|as needed|as necessary|where appropriate|if necessary)\\b', why: 'say when'},
      {
        pattern: '(?i)\\b(handle (errors |it |them )?(appropriately|properly|gracefully)|follow best practices)\\b',
        why: 'say how'
      },
      {
        pattern: "(?i)\\b(it is important to|it's important to|please note|needless to say|keep in mind)\\b",
        why: 'drop the filler and state the point'
      }
    ]
  }
]

const routes = [
  {
    tier: 'routes',
    pattern:
      '(?:(?<![-<])->|→)\\s*(?:(?:use|see) )?(?:the )?[`*"\'/]*(?![\\d.]+(?![\\w-]))([\\p{Ll}\\p{N}](?:[\\p{L}\\p{N}_:-]*[\\p{L}\\p{N}])?)',
    searchBody: false,
    namespace: ['skills', 'agents']
  }
]

const lengths = [
  {tier: 'audit', severity: 'warning', maxChars: 250},
  {tier: 'load', maxChars: 1024}
]

const budgets = [
  {tier: 'audit', maxWords: 900},
  {tier: 'gotchas', severity: 'warning', maxSectionPercent: {Gotchas: 25}}
]

const families = [{tier: 'family', kinds: ['skill', 'agent'], within: 'host', unique: false, familySeparator: '-'}]

export const audit = {
  description: 'Routing descriptions, word budgets and provenance.',
  extends: ['skillfence:kinds/names', 'skillfence:kinds/bundled'],
  kinds: {
    skill: {
      rules: {
        V1: [{tier: 'audit', required: ['description']}],
        V2: lengths,
        V5: budgets,
        V9: wording,
        V11: routes,
        V13: [{tier: 'skill', within: 'skill'}],
        V14: families,
        V19: {}
      }
    },
    action: {rules: {V13: [{tier: 'skill', within: 'skill'}], V20: orphans}},
    reference: {rules: {V13: [{tier: 'skill', within: 'skill'}], V20: orphans}},
    support: {
      rules: {V13: [{tier: 'skill', paths: [...notTemplates, '!**/README.md'], within: 'skill'}], V20: orphans}
    },
    agent: {
      rules: {
        V1: [{tier: 'audit', required: ['description']}],
        V2: lengths,
        V5: budgets,
        V9: wording,
        V11: routes,
        V14: families
      }
    }
  }
}
