import {audit} from './shipped/audit.js'
import {framework} from './shipped/framework.js'
import {sharedKinds} from './shipped/kinds.js'
import memory from './shipped/memory.json' with {type: 'json'}
import {recommended} from './shipped/recommended.js'
import spec from './shipped/spec.json' with {type: 'json'}
import tasks from './shipped/tasks.json' with {type: 'json'}

export const shipped: Record<string, Record<string, unknown>> = {
  recommended,
  spec,
  framework,
  audit,
  memory,
  tasks,
  ...sharedKinds
}
