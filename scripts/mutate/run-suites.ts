// Runs suites in one process, and stops at the first test that fails.

import path from 'node:path'

const {run} = await import('uvu/run' as string)
await run(
  process.argv.slice(2).map((name) => ({name, file: path.resolve(name)})),
  {bail: true}
)
