import {limits} from './limits.js'

/**
 * Why a glob from a checked file is not matched, if it is not. Matching backtracks, so each star in a name multiplies
 * its cost by the length of that name, and each group by the number of its choices.
 */
export function whyTooCostly(glob: string): string | undefined {
  if (glob.length > limits.pathLength) return `is longer than ${limits.pathLength} characters`
  const bare = glob.replace(/\\./g, '_')
  if (/[*+]\(|[)\]]\+/.test(bare)) return 'repeats a group'
  let alternatives = 1
  let flat = bare
  for (let before = ''; flat !== before; ) {
    before = flat
    flat = flat.replace(/!?[{(]([^{}()]*)[})]/g, (whole, inner: string) => {
      const choices = inner.split(/[,|]/).sort((left, right) => starsIn(right) - starsIn(left))
      alternatives *= choices.length
      return (whole.startsWith('!') ? '*' : '') + choices[0]
    })
  }
  if (alternatives > limits.alternatives) return `stands for more than ${limits.alternatives} globs`
  const parts = canSplit(bare) ? flat.split('/') : [flat]
  return parts.some((part) => starsIn(part) > limits.stars)
    ? `has more than ${limits.stars} stars in one name`
    : undefined
}

/** A glob is matched a name at a time, unless a group holds a slash or a `**` stands inside a name. */
export function canSplit(glob: string): boolean {
  return !/[{(][^})]*[/{(]|\[[^\]]*\/|[^/]\*\*|\*\*[^/]/.test(glob)
}

function starsIn(glob: string): number {
  return glob.match(/\*+/g)?.length ?? 0
}
