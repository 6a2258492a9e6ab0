import {createInterface} from 'node:readline/promises'
import {usageError} from './arguments.js'
import {print} from './output.js'

export interface Questions {
  /** Nothing when the user gives up, as with Ctrl+D. */
  ask(question: string): Promise<string | undefined>
  confirm(question: string): Promise<boolean>
  close(): void
}

export function openQuestions(): Questions {
  if (!process.stdin.isTTY)
    throw usageError('nothing was written, since there is no terminal to ask on', 'run `skillfence init --yes`')
  const terminal = createInterface({input: process.stdin})
  // Answers that are typed ahead wait here, where `question` would lose them.
  const answers = terminal[Symbol.asyncIterator]()
  const ask = async (question: string): Promise<string | undefined> => {
    print(`${question} `)
    return (await answers.next()).value?.trim()
  }
  return {
    ask,
    confirm: async (question) => /^(?:y|yes|)$/i.test((await ask(`${question} [Y/n]`)) ?? 'no'),
    close: () => terminal.close()
  }
}
