// A hook is a program that is named after its event, in any case.

import {words} from '@skillfence/core'
import type {CodeFacts} from '../src/grant-facts.js'
import {eventsOf} from '../src/hook-facts.js'

export const clineHooks: CodeFacts = {
  glob: '.cline{,rules}/hooks/*',
  words: 'as a hook',
  guardsWith: /\bcancel\W{1,4}true/i,
  namedAfter: {
    events: {
      PreToolUse: {guards: true},
      ...eventsOf('PostToolUse UserPromptSubmit TaskResume TaskCancel TaskError'),
      // Only its extension runs these two.
      ...eventsOf('Notification PreCompact'),
      TaskStart: {like: 'SessionStart'},
      TaskComplete: {like: 'Stop'},
      SessionShutdown: {like: 'SessionEnd'}
    },
    extensions: ['', ...words('sh bash zsh js mjs cjs ts mts cts py ps1')],
    folder: '.clinerules/hooks/'
  }
}
