// What `require('skillfence/hook')` runs, which is how the installed commands start the hook.
import {runHook} from './index.js'

void runHook()
