// Programs that fetch a package and run it.

import {nameOf} from '@skillfence/core'

interface Launcher {
  /** The words that start it. */
  starts: RegExp
  /** Its flags that take a value which is not the package. */
  valued?: RegExp
  /** Group 1 is a package's name, and the rest its version. */
  spec: RegExp
  pinned: RegExp
  example: string
}

const npm = {
  valued: /^(?:-c|--call|--registry|--prefix|-w)$/,
  spec: /^(?:npm:)?((?:github:|git\+)[^#]+|@?[\w.-]+(?:\/[\w.-]+)?)(.*)$/,
  pinned: /^@v?\d+\.\d+\.\d+|^#[\da-f]{7,}$|^#v?\d/,
  example: '@1.2.3'
}

const launchers: Launcher[] = [
  {starts: /^(?:npx|bunx|pnpx|npm (?:exec|x)|bun x|(?:pnpm|yarn) dlx)$/, ...npm},
  {
    starts: /^(?:uvx|uv tool run|pipx run)$/,
    valued: /^(?:-p|--(?:python|with|with-editable|with-requirements|index|index-url|directory))$/,
    spec: /^(git\+\w+:\/\/[^@]+|[\w.-]+(?:\[.*\])?)(.*)$/,
    pinned: /^(?:==|@v?)\d|^@[\da-f]{7,}/,
    example: '==1.2.3'
  },
  {
    starts: /^(?:docker|podman) run$/,
    valued:
      /^(?:-[evpwuhlm]|--(?:env|env-file|volume|mount|name|network|user|workdir|entrypoint|platform|pull|publish|add-host|label))$/,
    spec: /^((?:[\w.:-]+\/)+[\w.-]+)(.*)$/,
    pinned: /^:(?!latest$)|@sha256:/,
    example: ':1.2.3'
  },
  {starts: /^go run$/, spec: /^([\w./-]+)(@.+)$/, pinned: /^@v\d|^@[\da-f]{7,}$/, example: '@v1.2.3'}
]

/** The package that a command fetches with no version. `mayBeLocal` says that an installed copy would be taken first. */
export function unpinnedIn(given: string[]): {name: string; example: string; mayBeLocal: boolean}[] {
  const words = /^cmd(?:\.exe)?$/i.test(given[0] ?? '') ? given.slice(2) : given
  return [1, 2, 3].flatMap((length) => {
    const launcher = launchers.find(
      ({starts}) => words.length > length && starts.test([nameOf(words[0] ?? ''), ...words.slice(1, length)].join(' '))
    )
    if (!launcher) return []
    const args = words.slice(length).flatMap((word) => (/^--[\w-]+=/.test(word) ? word.split(/=(.*)/s, 2) : word))
    const index = args.findIndex((word, at) => !word.startsWith('-') && !launcher.valued?.test(args[at - 1] ?? ''))
    if (args.slice(0, index).some((word) => /^--(?:no|no-install|offline)$/.test(word))) return []
    const [, name = '', version = ''] = launcher.spec.exec(args[index] ?? '') ?? []
    if (name === '' || name.startsWith('.') || version.includes('$') || launcher.pinned.test(version)) return []
    return {
      name,
      example:
        name +
        (/^git(?:hub:|\+)/.test(name) ? `${launcher.example.startsWith('@') ? '#' : '@'}<commit>` : launcher.example),
      mayBeLocal: version === '' && /^(?:npx|bunx|npm|bun)$/.test(words[0] ?? '')
    }
  })
}
