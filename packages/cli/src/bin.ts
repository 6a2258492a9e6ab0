#!/usr/bin/env node
// The hook runs on every write, so it is told apart before anything else loads.
const [command, subcommand] = process.argv.slice(2)
if (command === 'hook' && subcommand === undefined) void import('@skillfence/hook').then(({runHook}) => runHook())
else void import('./main.js').then(({main}) => main(process.argv.slice(2)))
