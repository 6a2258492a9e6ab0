import {ancestorsOf, cached} from '@skillfence/core'

export type Move = [former: string, present: string, isBeyondDoubt?: boolean]

/** Which files and folders were renamed, both ways. */
export class Renames {
  readonly #former = new Map<string, string>()
  readonly #present = new Map<string, string>()
  readonly #sure = new Set<string>()

  constructor(files: Move[] = []) {
    // Git tracks files only, so a folder counts as renamed to wherever most of its moved files went.
    const votes = new Map<string, Map<string, Move[]>>()
    for (const move of files) {
      const [former, present, isBeyondDoubt = true] = move
      this.#add(former, present, isBeyondDoubt)
      for (const folder of ancestorsOf(present)) {
        const rest = present.slice(folder.length)
        if (!`/${former}`.endsWith(`/${rest}`)) break
        cached(
          cached(votes, former.slice(0, -rest.length), () => new Map()),
          folder,
          () => []
        ).push(move)
      }
    }
    const folders = [...votes].flatMap(([former, ways]) =>
      [...ways].map(([present, moves]) => ({former, present, moves, isOnly: ways.size === 1}))
    )
    for (const {former, present, moves, isOnly} of folders.sort(
      (left, right) => left.moves.length - right.moves.length
    )) {
      const isSure = isOnly && moves.filter(([, , isBeyondDoubt = true]) => isBeyondDoubt).length * 2 >= moves.length
      this.#add(former, present, isSure)
      // A file that was edited as it moved is known by its neighbours.
      if (isSure) for (const [file] of moves) this.#sure.add(file.normalize())
    }
  }

  formerPath(path: string): string | undefined {
    return this.#former.get(path.normalize())
  }

  renamedTo(path: string): string | undefined {
    return this.#present.get(path.normalize())
  }

  isSure(former: string): boolean {
    return this.#sure.has(former.normalize())
  }

  #add(former: string, present: string, isSure: boolean): void {
    this.#former.set(present.normalize(), former)
    this.#present.set(former.normalize(), present)
    if (isSure) this.#sure.add(former.normalize())
  }
}
