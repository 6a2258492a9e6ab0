import type {Context, Document, Earlier, Project} from '@skillfence/core'
import {defineRule, isFolder, parentOf, quote, reachOfMention, relativePath, resolvePath} from '@skillfence/core'
import {homeFolderOf} from '@skillfence/hosts'
import {codeSpans, definesScripts, runnerNames, scriptCallsIn, scriptsOf, wasThere} from '@skillfence/rule-kit'

const pathInSpan = /^(@?(?:\.\/|\/)?)([\p{L}\p{N}_.@()[\] /-]+?)(?::\d[\d:-]*|#[\w-]+)?$/u

export const rule = defineRule({
  id: 'V36',
  name: 'vanished',
  description: 'A change leaves no mention of a path or script that it took away.',
  reads: 'markdown',
  affectedBy: ({change}) => [
    change.after ? undefined : reachOfMention(change.path),
    definesScripts(change.path) ? {under: '', mentioning: runnerNames} : undefined
  ],
  check(context) {
    const {file, project, report} = context
    const {earlier} = project
    if (!earlier || !file.text.includes('`')) return
    checkPaths(context, earlier)
    for (const {runner, name, written, at} of scriptCallsIn(file)) {
      const now = scriptsOf(project, runner)
      if (!now || now.has(name) || !scriptsOf(earlier.project, runner)?.has(name) || !wasThere(project, file, at))
        continue
      report({
        at,
        problem: `${quote(written)} would fail, since this change removed ${quote(name)}`,
        advice: 'name what takes its place, or remove the line',
        about: `${runner} ${name}`
      })
    }
  }
})

function checkPaths({file, project, report, examined}: Context<unknown>, earlier: Earlier): void {
  const basesIn = (state: Project, path: string): string[] => [
    '',
    parentOf(path),
    homeFolderOf(state, path),
    state.roots.of('skill', path) ?? ''
  ]
  const [bases, formerBases] = [basesIn(project, file.path), basesIn(earlier.project, earlier.formerPath(file.path))]
  const existsIn = ({tree}: Project, path: string | undefined): boolean =>
    path !== undefined && tree.locate(path) !== undefined
  // Most files cite nothing that is gone, and are spared the parse that tells a code span from other backticks.
  for (const {1: text = '', index} of file.text.matchAll(/`([^`\r\n]{1,300})(?=`)/g)) {
    const [, lead = '', written = ''] = pathInSpan.exec(text) ?? []
    if (!/\/|.\.\w+$/.test(written) || bases.some((base) => existsIn(project, resolvePath(base, written)))) continue
    examined(1)
    const which = formerBases.findIndex((base) => existsIn(earlier.project, resolvePath(base, written)))
    const was =
      which === -1 ? undefined : earlier.project.tree.locate(resolvePath(formerBases[which] ?? '', written) ?? '')
    const at = {start: index + 1 + lead.length, end: index + 1 + lead.length + written.length}
    if (typeof was !== 'object' || !was.exactCase || existsIn(project, was.path) || project.listing.ignores(was.path))
      continue
    if (!wasThere(project, file, at) || !file.derive(spanStarts).has(index + 1)) continue

    const now = earlier.renamedTo(was.path)
    const meant =
      now && project.listing.has(now)
        ? relativePath(bases[which] ?? '', now) + (isFolder(written) ? '/' : '')
        : undefined
    const found = {at, about: written}
    if (meant === undefined)
      report({
        ...found,
        problem: `this change removed ${quote(written)}`,
        advice: 'name what takes its place, or remove the mention'
      })
    else
      report({
        ...found,
        problem: `this change moved ${quote(written)}`,
        advice: `write ${quote(meant)}`,
        expected: [meant],
        fix: () => [{...at, text: meant}],
        fixIs: 'local'
      })
  }
}

function spanStarts(file: Document): Set<number> {
  return new Set(codeSpans(file).map(({start}) => start))
}
