import {cached, groupBy} from './collections.js'
import {lazily} from './lazily.js'
import {isFolder, nameOf, parentOf, withoutSlash} from './paths.js'

const picomatch = lazily<typeof import('picomatch')>(import.meta.url, 'picomatch')
const magic = /[*?[\]{}()!+@\\|"]/
const compiled = new Map<string, RegExp>()

function compile(pattern: string): RegExp {
  return cached(compiled, pattern, () =>
    picomatch().makeRe(pattern, {windows: false, dot: true, nonegate: true, flags: 's'})
  )
}

/** A segment of a glob, with all that follows it. The end of a glob has no text. */
interface Segment {
  id: number
  text?: string
  next?: Segment
}

/** The segments that a name in some folder may match. Most folders share one of a few such states. */
interface State {
  isEmpty: boolean
  isEnd: boolean
  byName: Map<string, Segment[]>
  byPattern: Segment[]
  /** Those that are `**`, which take any name and stay. */
  staying: Segment[]
  /** Where any other name leads. */
  otherwise?: State
}

/**
 * Many globs, matched a segment at a time. The work for a folder is done once for all that is in it, and a walk can tell
 * which folders to skip. picomatch judges each segment, and a property test holds the whole to its result.
 */
export class GlobSet {
  /** Those in which a group holds a slash or a `**`, so that they cannot be split. */
  readonly #unsplit: string[] = []
  readonly #states = new Map<string, State>()
  readonly #byFolder = new Map<string, State>()

  constructor(globs: string[]) {
    let id = 0
    const starts = globs.flatMap((glob) => {
      if (!/[{(][^})]*[/{(]|\[[^\]]*\/|[^/]\*\*|\*\*[^/]/.test(glob))
        return glob.split('/').reduceRight<Segment>((next, text) => ({id: id++, text, next}), {id: id++})
      this.#unsplit.push(glob)
      return []
    })
    this.#byFolder.set('', this.#stateOf(starts))
  }

  matches(path: string): boolean {
    if (path === '') return false
    return this.#step(path).isEnd || this.#unsplit.some((glob) => compile(glob).test(withoutSlash(path).normalize()))
  }

  reaches(folder: string): boolean {
    return this.#unsplit.length > 0 || !this.#stateIn(folder).isEmpty
  }

  #stateIn(folder: string): State {
    return this.#byFolder.get(folder) ?? cached(this.#byFolder, folder, () => this.#step(folder))
  }

  #step(path: string): State {
    const {folder, name} = split(path)
    const state = this.#stateIn(folder)
    let matched = state.byName.get(name)
    for (const segment of state.byPattern)
      if (compile(segment.text ?? '').test(name)) matched = [...(matched ?? []), segment]
    if (!matched) {
      state.otherwise ??= this.#stateOf(state.staying)
      return state.otherwise
    }
    // picomatch lets `a/**` match a file `a`, but not `*/**`.
    const passed = matched.filter(({text, next}) => isFolder(path) || !text?.endsWith('*') || !next?.text)
    return this.#stateOf([...state.staying, ...passed.flatMap(({next}) => next ?? [])])
  }

  #stateOf(segments: Segment[]): State {
    const all = new Set(segments)
    // A `**` may match no name at all, so the segment after it is due too.
    for (const {text, next} of all) if (text === '**' && next) all.add(next)
    return cached(
      this.#states,
      [...all]
        .map(({id}) => id)
        .sort()
        .join(),
      () => {
        const named = [...all].filter(({text}) => text !== undefined && text !== '**')
        return {
          isEmpty: all.size === 0,
          isEnd: [...all].some(({text}) => text === undefined),
          byName: groupBy(
            named.filter(({text = ''}) => !magic.test(text)),
            ({text = ''}) => text
          ),
          byPattern: named.filter(({text = ''}) => magic.test(text)),
          staying: [...all].filter(({text}) => text === '**')
        }
      }
    )
  }
}

let last = {path: '', folder: '', name: ''}

/** One path is put to many sets in a row. */
function split(path: string): typeof last {
  if (last.path !== path) last = {path, folder: parentOf(path), name: nameOf(path)}
  return last
}
