// What is wrong between the config and the tree.

import {Globs, isFolder, listed, type Problem, quote} from '@skillfence/core'
import {located} from './locate.js'
import type {View} from './view.js'

/** A glob that matches nothing is most likely a typo, and would let its rules go quietly dead. */
export function checkGlobs({config: {merged, layers}, listing, roots}: View): Problem[] {
  const matchesSomething = (glob: string): boolean => {
    const globs = roots.globs([glob])
    return (
      listing.find(
        '',
        (path) => globs.selects(path),
        (folder) => globs.reaches(folder),
        (folder) => globs.sieveIn(folder)
      ) !== undefined
    )
  }
  return [...merged.kinds].flatMap(([name, {match = [], optional}]) => {
    const dead = optional ? [] : match.filter((glob) => !glob.startsWith('!') && !matchesSomething(glob))
    return dead.map((glob) => {
      const namesFolders = !glob.endsWith('*') && !glob.endsWith('/') && matchesSomething(`${glob}/`)
      const hint = namesFolders
        ? 'end it with / to match folders, or with /** to match their files'
        : 'correct it, or set "optional": true on the kind'
      const text = `config ${name}: glob ${JSON.stringify(glob)} matches nothing`
      return located({text, hint, keys: ['kinds', name, 'match', glob]}, layers)
    })
  })
}

export function checkKindCounts({config: {merged, layers}, kinds, listing}: View, paths: string[]): Problem[] {
  const scope = new Globs(merged.scope)
  return paths.flatMap((path) => {
    const found = kinds.all(path)
    if (
      found.length === 1 ||
      (found.length === 0 && (isFolder(path) || !scope.covers(path) || listing.tree.isBehindLink(path)))
    )
      return []
    const hint =
      found.length === 0
        ? 'give it a kind, or take it out of "scope"'
        : `it matches ${listed(found.map(quote), 'and')}: exclude it from one with "!"`
    const keys = found.length === 0 ? ['scope'] : ['kinds', found.at(-1) ?? '', 'match']
    return [located({text: `config ${path}: ${found.length} kinds, expected 1`, hint, keys}, layers)]
  })
}
