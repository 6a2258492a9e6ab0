import {openTree} from '../../../test/support/run.js'
import {tree} from '../../../test/support/trees.js'
import {changesBetween} from '../src/index.ts'

const open = (files, hosts) => {
  const present = Object.entries(files).filter(([, value]) => value !== null)
  return openTree(tree(Object.fromEntries(present)), {
    config: 'skillfence:kinds/ignored',
    hosts: hosts?.map(({id}) => id)
  }).project
}

/** The changes from some files to the same with an edit, in which `null` deletes. */
export const changesOf = (files, edit, hosts = undefined) =>
  changesBetween(open(files, hosts), open({...files, ...edit}, hosts), {changed: Object.keys(edit), hosts, used: hosts})

/** What a gate makes of them. */
export function verdictOn(files, edit) {
  const changes = changesOf(files, edit)
  if (changes.some(({grants, unknown}) => grants && !unknown)) return 'grant'
  if (changes.some(({unknown}) => unknown)) return 'unknown'
  return changes.length > 0 ? 'harmless' : 'silent'
}

export const claude = '.claude/settings.json'

export const hook = (command, event = 'PostToolUse', matcher = undefined) => ({
  hooks: {[event]: [{matcher, hooks: [{type: 'command', command}]}]}
})
