#!/usr/bin/env node
// The same as `skillfence check [path...]`.
process.argv.splice(2, 0, 'check')
require('../dist/skillfence.cjs')
