// What `require('skillfence/hook')` runs, which is how the installed commands start the hook.
import modules from 'node:module'

// From Node 22 on, what is compiled after this line is kept for the next start.
;(modules as {enableCompileCache?: () => unknown}).enableCompileCache?.()
void import('./index.js').then(({runHook}) => runHook())
