import {notSamples} from './globs.js'

const pluginSkill = '(?<![\\w:.@-])[a-z][a-z0-9-]*:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?(?![\\w*<{:-])'

const foreignNames = {namespace: 'skills', pattern: pluginSkill, within: 'plugin'}

const references = [{tier: 'plugin-skill', pattern: pluginSkill, namespace: ['skills', 'agents'], qualifier: ':'}]

export const framework = {
  description: 'A house style in which SKILL.md is a short router over numbered actions.',
  extends: ['skillfence:kinds/names', 'skillfence:kinds/bundled'],
  kinds: {
    'skill-folder': {
      match: ['<skill>/', 'plugins/*/skills/*/', ...notSamples],
      optional: true,
      rules: {V8: {maxLength: 24, pattern: '^\\d{2}-[a-z0-9]+(-[a-z0-9]+)*$'}}
    },
    skill: {
      rules: {
        V1: [{tier: 'framework', required: ['name', 'description'], nameEquals: 'parent'}],
        V2: [{tier: 'framework', maxChars: 240, maxTotalChars: 12000, distinctChars: 40}],
        V5: [{tier: 'framework', maxLines: 70}],
        V6: {section: 'Actions'},
        V7: {},
        V11: references,
        V13: [{tier: 'skill', within: 'skill', foreignNames}]
      }
    },
    action: {
      rules: {
        V3: {
          required: ['Output', 'Process'],
          forbidden: [
            {heading: 'Test', why: 'move its invariants to Rules, as `skillfence fix` does', moveTo: 'Rules'},
            {heading: 'Tests', why: 'move its invariants to Rules, as `skillfence fix` does', moveTo: 'Rules'}
          ],
          order: ['Input', 'Output', 'Process', 'Rules']
        },
        V4: {section: 'Process'},
        V5: {maxLines: 70},
        V8: {maxLength: 32, pattern: '^\\d{2}-[a-z0-9]+(-[a-z0-9]+)*\\.md$'},
        V10: [{tier: 'framework', forms: ['markdown', 'include', 'src']}],
        V11: references,
        V13: [{tier: 'skill', within: 'skill', foreignNames}]
      }
    },
    reference: {
      rules: {
        V5: {maxLines: 125},
        V8: {maxLength: 36, pattern: '^(\\d{2}-)?[a-z0-9]+(-[a-z0-9]+)*\\.(md|json)$'},
        V11: references,
        V13: [{tier: 'skill', within: 'skill', peerLinks: false, foreignNames}]
      }
    },
    agent: {
      rules: {
        V1: [{tier: 'framework', required: ['name', 'description'], nameEquals: 'stem'}],
        V8: {maxLength: 16, pattern: '^[a-z]+(-[a-z0-9]+)*\\.md$'},
        V11: references,
        V13: [{tier: 'skill', within: 'skill', foreignNames}]
      }
    }
  }
}
