import {cached, defineRule, quote, quoteForAbout, resolvePath} from '@skillfence/core'
import {checkCopiedBlocks, checkCopiedFiles, copiesOf} from './copies.js'
import {type DuplicationContext, options} from './options.js'
import {passagesOf} from './passages.js'
import {peersOf} from './peers.js'

export const rule = defineRule({
  id: 'V18',
  name: 'duplication',
  description: 'A statement has one home, and a declared copy stays identical.',
  reads: 'text',
  options,
  affectedBy({change: {path, kind: changed}, kind, options, project}) {
    if (options.copies.flat().some((copy) => resolvePath('', copy) === path)) return {under: ''}
    return changed !== undefined && (options.kinds ?? [kind]).includes(changed)
      ? {under: project.roots.of(options.within, path) ?? ''}
      : undefined
  },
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
    const about = `${type} ${quoteForAbout(text)}`
    report({
      at,
      id: 'repeated-passage',
      problem: `the ${type} ${quote(text)} is also in ${other}`,
      advice: 'keep it in one file, and point to that',
      about
    })
  }
}
