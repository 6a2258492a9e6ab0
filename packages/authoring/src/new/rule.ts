import fs from 'node:fs'
import nodePath from 'node:path'
import {isPluginId, loadConfig, pluginIdForm} from '@skillfence/config'
import {CannotRun, configName, quote, refusal} from '@skillfence/core'
import {type JsonEdit, withValues} from '@skillfence/languages'
import {missing, rawOf, readContentAt, writeOrRefuse} from '@skillfence/project'
import {expectedName} from '../test/cases.js'

const source = `/** @type {import('skillfence/rule').Rule} */
export default {
  description: 'A description is finished, and holds no TODO.',
  reads: 'fields',
  check({file, report}) {
    const field = file.field('description')
    if (!field || !String(field.value).includes('TODO')) return
    // The baseline stores \`about\`, so keep line numbers out of it.
    report({at: field.at, problem: 'the description is unfinished', advice: 'replace the TODO', about: 'todo'})
  }
}
`

const sample = 'skills/mail/SKILL.md'
const skill = (description: string): string => `---\nname: mail\ndescription: ${description}\n---\n`

/** Writes a team's rule with a failing and a passing case, and adds it to the config. */
export function createRule(root: string, id: string): {paths: string[]; notes: string[]} {
  if (!isPluginId(id)) throw refusal(`${quote(id)} cannot be the id of a rule`, pluginIdForm)
  const {merged, problems} = loadConfig(root)
  if (problems.length > 0) throw new CannotRun(problems)
  if (merged.plugins.has(id)) throw refusal(`the config already has a rule ${quote(id)}`, 'nothing was written')

  const [module, cases] = [`lint/${id}.mjs`, `fixtures/${id}/`]
  const ofCase = `${JSON.stringify({plugins: {[id]: `../../../${module}`}, kinds: {skill: {match: ['skills/*/SKILL.md'], rules: {[id]: {}}}}}, undefined, 2)}\n`
  const files = {
    [module]: source,
    [`${cases}breaks/${configName}`]: ofCase,
    [`${cases}breaks/${sample}`]: skill('TODO'),
    [`${cases}breaks/${expectedName}`]: `${sample}:3 ${id}\n`,
    [`${cases}passes/${configName}`]: ofCase,
    [`${cases}passes/${sample}`]: skill('Sorts the inbox.'),
    [`${cases}passes/${expectedName}`]: ''
  }
  const taken = Object.keys(files).find((path) => fs.existsSync(nodePath.join(root, path)))
  if (taken) throw refusal(`${taken} already exists`, 'nothing was written')

  const read = readContentAt(nodePath.join(root, configName))
  const hasSkills = merged.kinds.has('skill')
  const config = withValues(read === missing ? '{\n  "extends": ["skillfence:recommended"]\n}\n' : read.text, [
    [['plugins', id], `./${module}`],
    [['ignore', -1], cases],
    ...(hasSkills ? [[['kinds', 'skill', 'rules', id], {}] as JsonEdit] : [])
  ])
  writeOrRefuse([
    ...Object.entries(files).map(([path, text]) => ({root, file: nodePath.join(root, path), text, read: missing})),
    {root, file: nodePath.join(root, configName), text: rawOf({...read, text: config}), read}
  ])
  return {
    paths: [module, configName],
    notes: [
      `Its cases are in ${cases}: run \`skillfence test\``,
      ...(hasSkills ? [] : [`Add ${quote(id)} to the "rules" of a kind`])
    ]
  }
}
