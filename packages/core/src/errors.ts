/** The check did not run, for reasons that the user can fix. It means exit code 2, and no stack trace. */
export class CannotRun extends Error {
  override readonly name = 'CannotRun'
  readonly problems: Problem[]

  constructor(problems: Problem[] | string) {
    const list = typeof problems === 'string' ? [{text: problems}] : problems
    super(list.map(({text}) => text).join('\n'))
    this.problems = list
  }
}

export interface Problem {
  text: string
  hint?: string | undefined
  /** Where it is in its file, and what it is without that line number, for telling an old problem from a new one. */
  place?: {line: number; about: string} | undefined
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

export function refusal(text: string, hint?: string): CannotRun {
  return new CannotRun([{text, hint}])
}
