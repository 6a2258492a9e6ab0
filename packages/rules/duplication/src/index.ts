import {
  type Context,
  cached,
  count,
  defineRule,
  kindName,
  type OptionsOf,
  option,
  quote,
  rootName,
  text,
  texts,
  toPlugin
} from '@skillfence/rule-kit'
import * as v from 'valibot'
import {checkCopiedBlocks, checkCopiedFiles, copiesOf} from './copies.js'
import {passagesOf} from './passages.js'
import {peersOf} from './peers.js'

const options = {
  minWords: option('The fewest words in a sentence that must have one home. 0 turns this off.', count, 12),
  minBlockLines: option('The fewest lines in a code block, list or table that must have one home.', count),
  kinds: option("The kinds that this file is compared with. The default is the file's own.", v.array(kindName)),
  within: option('The root in which files are compared.', rootName, 'project'),
  copies: option(
    'Lists of paths that are copies, and must stay identical to the first in their list.',
    v.array(texts),
    []
  ),
  marker: option(
    'The word in `<!-- copy: name -->` and `<!-- /copy -->`, which mark a block that is copied on purpose.',
    text,
    'copy'
  )
}

export type DuplicationContext = Context<OptionsOf<typeof options>>

export const rule = defineRule({
  id: 'V18',
  name: 'duplication',
  description: 'A statement has one home, and a declared copy stays identical.',
  reads: 'text',
  options,
  check(context) {
    checkCopiedFiles(context)
    if (context.file.format !== 'markdown') return
    checkCopiedBlocks(context)
    checkRepeats(context)
  }
})

function checkRepeats(context: DuplicationContext): void {
  const {file, options, project, report, examined} = context
  const {minWords, minBlockLines, marker} = options
  if (!minWords && !minBlockLines) return
  const {key, paths} = peersOf(context)
  const homes = project.index(['V18', key, minWords, minBlockLines, marker], () => {
    const index = new Map<string, string[]>()
    for (const path of paths()) {
      const keys = new Set(passagesOf(project.file(path), options).map(({key}) => key))
      for (const key of keys) cached(index, key, () => []).push(path)
    }
    return index
  })

  const copies = copiesOf(context).flat()
  const isElsewhere = (path: string): boolean =>
    !project.isSameFile(path, file.path) && !copies.includes(path.normalize())
  let coveredUntil = 0
  for (const {type, key, text, at} of passagesOf(file, options)) {
    examined(1)
    const other = homes.get(key)?.find(isElsewhere)
    if (!other || at.start < coveredUntil) continue
    if (type === 'block') coveredUntil = at.end
    report({
      at,
      problem: `the ${type} ${quote(text)} is also in ${other}`,
      advice: 'keep it in one file, and point to that',
      about: `${type} ${quote(text)}`
    })
  }
}

export default toPlugin(rule)
