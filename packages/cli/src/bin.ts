#!/usr/bin/env node
import modules from 'node:module'

// The hook runs on every write, so it is told apart before anything else loads.
const [command, subcommand] = process.argv.slice(2)
// From Node 22 on, code that was compiled is kept for the next start. `vet` promises to write nothing.
if (command !== 'vet') (modules as {enableCompileCache?: () => unknown}).enableCompileCache?.()
if (command === 'hook' && subcommand === undefined) void import('@skillfence/hook').then(({runHook}) => runHook())
else void import('./main.js').then(({main}) => main(process.argv.slice(2)))
