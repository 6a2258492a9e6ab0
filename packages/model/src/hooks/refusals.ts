// Hooks that are written to stop a call, in a way that their host does not take for a refusal.

import {childOf, quote, words} from '@skillfence/core'
import {type Objection, observed, type Refusal} from '@skillfence/hosts'
import {isShell} from '@skillfence/languages'
import {type Code, edited, type Hook, placed} from './hook.js'

const exits = (code: number): RegExp => new RegExp(String.raw`(?<=\bexit[ (])${code}\b`, 'g')
const speaksOfBlocking =
  /\b(?:block(?:ed|ing)|den(?:y|ied)|not (?:allowed|permitted)|forbidden|refus(?:ed|ing)|rejected|prohibited)\b/i

const signs: Record<Refusal, (text: string) => number> = {
  'nested permissionDecision': (text) =>
    text.includes('hookSpecificOutput') ? text.search(/permissionDecision\W{1,9}deny/) : -1,
  'top-level permissionDecision': (text) =>
    text.includes('hookSpecificOutput') ? -1 : text.search(/permissionDecision\W{1,9}deny/),
  'decision: block': (text) => text.search(/\bdecision\\?["']? ?: ?\\?["']block/),
  'decision: deny': (text) => text.search(/\bdecision\\?["']? ?: ?\\?["']deny/)
}

const advices: Record<Refusal, string> = {
  'nested permissionDecision': 'reply with hookEventName and permissionDecision under hookSpecificOutput',
  'top-level permissionDecision': 'reply with permissionDecision at the top',
  'decision: block': 'reply with {"decision": "block", "reason": ...}',
  'decision: deny': 'reply with {"decision": "deny", "reason": ...}'
}

/** Programs that write nothing to stderr by themselves. Nor does `git rev-parse`, by which a hook finds the root. */
const quiet = words('exit echo printf jq grep test [ cat read set true')

export function objectionsToRefusals(hook: Hook, all: Code[]): Objection[] {
  const {event, handler} = hook
  const {run} = hook.facts
  if (!run || !event.guards) return []
  const outcome = observed('unguarding')
  // Comments are blanked out, and every offset stays.
  const codes = all.map((code) => ({
    code,
    text: code.text.replace(/^[ \t]*(?:#|\/\/).*/gm, (line) => ' '.repeat(line.length))
  }))
  const replies = codes.flatMap(({code, text}) =>
    Object.entries(signs).flatMap(([reply, find]) => {
      const lacksEvent = reply.startsWith('nested') && !text.includes('hookEventName')
      return find(text) === -1 ? [] : {code, reply: reply as Refusal, offset: find(text), lacksEvent}
    })
  )
  const [stop] = codes.flatMap(({code, text}) =>
    text.search(exits(2)) === -1 ? [] : {code, offset: text.search(exits(2))}
  )
  const isRefused = replies.some(({reply, lacksEvent}) => run.refusals.includes(reply) && !lacksEvent)
  const background = childOf(handler, run.backgroundKey)
  if (background?.value === true && (stop || isRefused)) {
    const problem = `with ${quote(background.key)} nothing waits for this hook's refusal`
    return [
      {at: background.keyAt, id: 'background-refusal', problem, advice: 'remove that key', about: 'background', outcome}
    ]
  }
  if (isRefused) return []
  if (stop) {
    const isMute = all.every(
      ({text, shell}) =>
        shell?.commands.every(
          ({words: [program = '', verb]}) =>
            quiet.includes(program) || verb === 'rev-parse' || isShell(program) || program.includes('/')
        ) && !(run.blockNeeds === 'stderr' ? />&2|stderr/ : /\b(?:echo|printf)\b/).test(text)
    )
    if (!run.blockNeeds || !isMute) return []
    const place = placed(stop.code, stop.offset, 'exit code 2 comes with no reason on stderr')
    return [{...place, id: 'mute-refusal', advice: 'write the reason there first', about: 'mute exit', outcome}]
  }
  const [wrong] = replies
  if (wrong) {
    const problem =
      wrong.lacksEvent && run.refusals.includes(wrong.reply)
        ? 'the refusal has no hookEventName'
        : `the refusal is another host's (${wrong.reply})`
    const advice = advices[run.refusals[0] ?? wrong.reply]
    return [{...placed(wrong.code, wrong.offset, problem), id: 'foreign-refusal', advice, about: 'reply', outcome}]
  }
  return (run.blocksOnAnyFailure ? [] : codes)
    .flatMap(({code, text}) =>
      [...text.matchAll(exits(1))].flatMap(({index}) => (isMeantToBlock(text, index) ? {code, index} : []))
    )
    .map(({code, index}) => ({
      ...placed(code, index, 'exit code 1 is meant to block, and only 2 does'),
      id: 'exit-1',
      advice: 'exit with 2',
      about: 'exit 1',
      ...edited(hook, code, {start: index, end: index + 1}, '2'),
      outcome
    }))
}

/** Whether the few lines before an exit, and after the last one, speak of blocking. */
function isMeantToBlock(text: string, exit: number): boolean {
  const lines = text.slice(Math.max(exit - 300, 0), exit).split('\n')
  const lead = lines.slice(-4).join('\n')
  return speaksOfBlocking.test(lead.replace(/^.*\bexit[ (]\d/s, ''))
}
