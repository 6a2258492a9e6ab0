import {lazily} from '@skillfence/core'

const v8 = lazily<typeof import('node:v8')>(import.meta.url, 'node:v8')

/**
 * A check ends before V8's costliest optimisation pays for itself, and is a tenth quicker without it. A changed flag
 * makes Node compile its own modules afresh, so this waits until they are loaded, and passes over a small run.
 */
export function tuneAt(done: number, total: number): void {
  if (done === 1 && total > 100) v8().setFlagsFromString('--no-turbo-inlining')
}
