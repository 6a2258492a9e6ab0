import type {Point} from 'unist'
import {countUpTo} from './collections.js'
import type {Span} from './field.js'

/** The lines of a text as an editor shows them, whatever ends them. */
export class Lines {
  readonly #text: string
  readonly #starts: number[] = [0]

  constructor(text: string) {
    this.#text = text
    const ends = text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text
    for (let end = ends.indexOf('\n'); end !== -1; end = ends.indexOf('\n', end + 1)) this.#starts.push(end + 1)
  }

  /** A final newline adds no line. */
  get count(): number {
    return this.#starts.length - (this.#starts.at(-1) === this.#text.length ? 1 : 0)
  }

  pointAt(offset: number): Point {
    // A byte order mark lies at offset -1, and is on line 1.
    const line = Math.max(countUpTo(this.#starts, offset), 1)
    return {line, column: offset - this.startOf(line) + 1, offset}
  }

  /** Where a line starts, counting lines from 1. */
  startOf(line: number): number {
    return this.#starts[line - 1] ?? 0
  }

  /** The line that holds an offset, without its ending. */
  around(offset: number): Span {
    const {line} = this.pointAt(offset)
    const start = this.startOf(line)
    let end = this.#starts[line] ?? this.#text.length
    while (end > start && '\r\n'.includes(this.#text.charAt(end - 1))) end--
    return {start, end}
  }
}
