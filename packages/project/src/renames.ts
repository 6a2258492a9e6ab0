import {ancestorsOf} from '@skillfence/core'

/** Which files and folders were renamed, both ways. */
export class Renames {
  readonly #former = new Map<string, string>()
  readonly #present = new Map<string, string>()

  constructor(files: Iterable<[former: string, present: string]> = []) {
    // Git tracks files only, so a folder counts as renamed to wherever most of its moved files went.
    const votes = new Map<string, number>()
    for (const [former, present] of files) {
      this.#add(former, present)
      for (const folder of ancestorsOf(present)) {
        const rest = present.slice(folder.length)
        if (!`/${former}`.endsWith(`/${rest}`)) break
        const key = `${former.slice(0, -rest.length)}\0${folder}`
        votes.set(key, (votes.get(key) ?? 0) + 1)
      }
    }
    for (const [key] of [...votes].sort(([, left], [, right]) => left - right))
      this.#add(...(key.split('\0') as [string, string]))
  }

  formerPath(path: string): string | undefined {
    return this.#former.get(path.normalize())
  }

  renamedTo(path: string): string | undefined {
    return this.#present.get(path.normalize())
  }

  #add(former: string, present: string): void {
    this.#former.set(present.normalize(), former)
    this.#present.set(former.normalize(), present)
  }
}
