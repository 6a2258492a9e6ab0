// What a host holds against a config as a whole: its syntax and its settings. Hooks and servers are judged apart.

import {childOf, type Document, type Project, quote, type Report, repeatedKeys, rootField} from '@skillfence/core'
import {type ConfigFacts, configRootOf, documented, type Objection, objectionsToShape} from '@skillfence/hosts'
import type {ConfigReader} from '../discover/configs.js'
import {objectionsToModel} from '../listings/models.js'

const notAMap = {id: 'not-a-map', problem: 'the file is not a map of keys', advice: 'put its keys in { }'}

export function objectionsToConfig(project: Project, file: Document, {facts, host}: ConfigReader): Objection[] {
  if (file.obstacle || (file.text.trim() === '' && !facts.manifest)) return []
  if (facts.belongsIn) {
    const told = {problem: 'no host reads this path', advice: `move its content to ${facts.belongsIn}`}
    return [{id: 'unread-path', ...told, about: 'misplaced', outcome: documented('ignored')}]
  }
  const root = configRootOf(file) ?? (facts.shape?.is === 'list' ? rootField(file) : undefined)
  const broken = syntaxProblem(file, facts)
  if (broken || !root) return [{...(broken ?? notAMap), topic: 'syntax', about: 'syntax', outcome: facts.broken}]
  return [
    ...objectionsToShape(file, root, facts.shape ?? {}),
    ...(facts.namesModel ? objectionsToModel(project, file, host, childOf(root, 'model')) : []),
    ...repeatedKeys(root)
      .filter(({key}) => !/^(?:\/\/|[$_#])/.test(key))
      .map(({key, keyAt}) => ({
        at: keyAt,
        id: 'repeated-key',
        problem: `${quote(key)} is there twice, and only the last counts`,
        advice: 'merge the two, or rename one',
        about: `twice ${key}`,
        outcome: documented('garbled')
      }))
  ]
}

const commentOrTrailingComma =
  /"(?:[^"\\]|\\.)*"|(\/\/.*|\/\*[\s\S]*?\*\/)|(,)(?=(?:\s|\/\/.*[\r\n]|\/\*(?:[^*]|\*(?!\/))*\*\/)*[\]}])/g

/** Why a host cannot parse a config. */
export function syntaxProblem(
  file: Document,
  {allows = []}: Pick<ConfigFacts, 'allows'>
): Omit<Report, 'about'> | undefined {
  const isJson = file.language.name === 'JSON'
  const {fields} = isJson ? file.readAs('jsonc') : file
  if (fields.status === 'invalid') {
    const line = file.lines.around(fields.offset)
    const odd = /[\u00A0\u201C\u201D]/.exec(file.slice(line))?.[0]
    const reason =
      odd === '\u00A0'
        ? 'a no-break space stands for a space'
        : odd
          ? 'curly quotes stand for straight ones'
          : fields.reason
    return {
      at: {start: fields.offset, end: line.end},
      id: 'syntax',
      problem: `invalid ${file.language.name} (${reason})`,
      advice: 'correct the syntax'
    }
  }
  if (!isJson || file.readAs('json').fields.status === 'ok') return undefined
  const matches = [...file.text.matchAll(commentOrTrailingComma)]
  const commas = matches.flatMap(({2: comma, index}) => (comma ? {start: index, end: index + 1, text: ''} : []))
  for (const {1: comment, 2: comma, index} of matches) {
    const at = {start: index, end: index + (comment ?? comma ?? '').length}
    if (comment && !allows.includes('comments'))
      return {at, id: 'json-comment', problem: 'a comment is not allowed in JSON', advice: 'remove it'}
    if (comma && !allows.includes('trailing commas'))
      return {
        at,
        id: 'trailing-comma',
        problem: 'a trailing comma is not allowed in JSON',
        advice: 'remove it',
        expected: [''],
        fix: () => commas,
        fixIs: 'local'
      }
  }
  return undefined
}
