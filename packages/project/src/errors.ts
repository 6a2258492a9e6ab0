/** The check did not run, for reasons that the user can mend. It means exit code 2, and no stack trace. */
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
}
