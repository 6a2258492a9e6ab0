// Kiro has had three layouts for hooks. What an earlier version ran still counts, so all three are read.

import {childOf, type Field, itemsOf, textOfField, words} from '@skillfence/core'
import {eventsOf, type HookFacts, type HookMap} from '../src/hook-facts.js'
import {hearsay} from '../src/outcome.js'
import {keysOf, type Shape} from '../src/shape.js'

/** A hook that names its own event, as a map with that one event and one handler. `parts` hold the handler's keys. */
function asMap(hook: Field, trigger: Field | undefined, parts: (Field | undefined)[]): HookMap {
  const children = parts
    .flatMap((part) => part?.children ?? [])
    .filter((one) => one !== trigger && !parts.includes(one))
  const handler = {...hook, children, value: Object.fromEntries(children.map(({key, value}) => [key, value]))}
  const key = textOfField(trigger) ?? ''
  const event = {...hook, key, keyAt: trigger?.at ?? hook.at, children: [handler], value: [handler.value]}
  return {
    events: {...hook, children: [event], value: {[key]: event.value}},
    isOff: childOf(hook, 'enabled')?.value === false
  }
}

/** `{"when": {"type": "fileEdited"}, "then": {"type": "runCommand", "command": "..."}}`, from before version 1.0. */
function earlierHookIn(root: Field): HookMap[] {
  const [when, then] = [childOf(root, 'when'), childOf(root, 'then')]
  return then ? [asMap(root, childOf(when, 'type'), [when, then])] : []
}

/** `{"hooks": [{"trigger": "PostFileSave", "action": {"type": "command", "command": "..."}}]}` */
export function hooksIn(root: Field): HookMap[] {
  const hooks = childOf(root, 'hooks')
  return hooks
    ? itemsOf(hooks).map((hook) => asMap(hook, childOf(hook, 'trigger'), [hook, childOf(hook, 'action')]))
    : earlierHookIn(root)
}

const triggers =
  words(`SessionStart UserPromptSubmit PreToolUse PostToolUse Stop PreTaskExec PostTaskExec PostFileCreate
  PostFileSave PostFileDelete Manual`)

/** For an editor to offer. Nothing is held against a file that differs. */
export const hookFile: Shape = {
  outcome: hearsay('unrun'),
  keys: {
    version: {values: ['v1']},
    hooks: {
      is: 'list',
      each: {
        is: 'map',
        keys: {
          ...keysOf(['name', 'description', 'matcher'], {is: 'text'}),
          trigger: {values: triggers},
          action: {
            is: 'map',
            keys: {type: {values: ['command', 'agent']}, ...keysOf(['command', 'prompt'], {is: 'text'})}
          },
          timeout: {is: 'number'},
          enabled: {is: 'boolean'}
        }
      }
    }
  }
}

export const kiroHooks: HookFacts = {
  basis: 'unconfirmed',
  layout: 'flat',
  events: {
    ...eventsOf(triggers.join(' ')),
    PreToolUse: {guards: true},
    ...eventsOf('PostFileSave fileEdited postToolUse', {like: 'PostToolUse'}),
    ...eventsOf('manual userTriggered fileCreated fileDeleted preTaskExecution postTaskExecution'),
    ...eventsOf('AgentSpawn agentSpawn', {like: 'SessionStart'}),
    ...eventsOf('userPromptSubmit promptSubmit', {like: 'UserPromptSubmit'}),
    ...eventsOf('stop agentStop', {like: 'Stop'}),
    preToolUse: {like: 'PreToolUse', guards: true}
  },
  malformed: {event: hearsay('unrun'), group: hearsay('unrun'), matcher: hearsay('unrun')},
  handler: {},
  blocking: words('UserPromptSubmit userPromptSubmit PreTaskExec'),
  commandKeys: ['command'],
  timeout: {keys: ['timeout'], unit: 'seconds'}
}
