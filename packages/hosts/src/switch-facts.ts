// Settings that turn other things off.

export interface SwitchFacts {
  /** The dotted path of the setting. */
  at: string
  type: 'hook' | 'server' | 'skill'
  /**
   * With a flag, all of that type are off while the setting has that value. A list holds the names of those that are
   * off (`listed`), or of the only ones that are on (`unlisted`). A hook goes by its name, or else by its command.
   */
  offWhen: boolean | 'listed' | 'unlisted'
  /** Settings that go off with them. */
  along?: string[]
}
