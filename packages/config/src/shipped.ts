import audit from './shipped/audit.json' with {type: 'json'}
import framework from './shipped/framework.json' with {type: 'json'}
import agentKinds from './shipped/kinds/agent.json' with {type: 'json'}
import bundledKinds from './shipped/kinds/bundled.json' with {type: 'json'}
import commandKinds from './shipped/kinds/command.json' with {type: 'json'}
import instructionsKinds from './shipped/kinds/instructions.json' with {type: 'json'}
import memoryKinds from './shipped/kinds/memory.json' with {type: 'json'}
import namesKinds from './shipped/kinds/names.json' with {type: 'json'}
import skillKinds from './shipped/kinds/skill.json' with {type: 'json'}
import memory from './shipped/memory.json' with {type: 'json'}
import recommended from './shipped/recommended.json' with {type: 'json'}
import spec from './shipped/spec.json' with {type: 'json'}
import tasks from './shipped/tasks.json' with {type: 'json'}

/** The configs share their kinds through `kinds/`, so that any of them combine without a clash. */
export const shipped: Record<string, Record<string, unknown>> = {
  recommended,
  spec,
  framework,
  audit,
  memory,
  tasks,
  'kinds/agent': agentKinds,
  'kinds/bundled': bundledKinds,
  'kinds/command': commandKinds,
  'kinds/instructions': instructionsKinds,
  'kinds/memory': memoryKinds,
  'kinds/names': namesKinds,
  'kinds/skill': skillKinds
}
