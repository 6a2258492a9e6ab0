import {createRequire} from 'node:module'
import type {Run} from '@skillfence/remark-preset-lint/engine'
import {withProgress} from './progress.js'

/** From this many subjects on, memory matters more than a few repeated reads. */
const largeRun = 3000

export interface Job {
  run: Run
  subject: string
}

/** Works through subjects in turn, showing progress, and lets go of each one when there are many. */
export function sweep<Item extends Job, Result>(jobs: Item[], work: (job: Item) => Result): Result[] {
  const isLarge = jobs.length > largeRun
  // With memory to spare, V8 lets garbage grow to four times the live heap.
  if (isLarge) createRequire(import.meta.url)('node:v8').setFlagsFromString('--heap-growing-percent=15')
  return withProgress(jobs, (job) => {
    const result = work(job)
    if (isLarge) job.run.project.release(job.subject)
    return result
  })
}
