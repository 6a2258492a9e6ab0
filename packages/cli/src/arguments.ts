import nodePath from 'node:path'
import {type ParseArgsConfig, parseArgs} from 'node:util'
import {type CannotRun, nearest, own, quote, refusal, suggest} from '@skillfence/core'
import type {OpenOptions} from '@skillfence/engine'
import {findRoot, realFolder} from '@skillfence/project'
import {progressOn} from './progress.js'
import {tuneAfterFirstFile} from './tuning.js'

type Flags = NonNullable<ParseArgsConfig['options']>
type Parsed<Options extends Flags> = ReturnType<typeof parseArgs<{options: Options; allowPositionals: true}>>

export function usageError(text: string, hint = 'see `skillfence --help`'): CannotRun {
  return refusal(text, hint)
}

/** Gives the flags, and the other arguments, of which there may be `most`. */
export function parse<const Options extends Flags>(args: string[], options: Options, most = Infinity): Parsed<Options> {
  const parsed = parseFlags(args, options)
  const extra = parsed.positionals[most]
  if (extra !== undefined) throw usageError(`unexpected argument "${extra}"`)
  return parsed
}

function parseFlags<Options extends Flags>(args: string[], options: Options): Parsed<Options> {
  try {
    return parseArgs({args, options, allowPositionals: true})
  } catch (error) {
    const {tokens} = parseArgs({args, options, strict: false, tokens: true})
    const [unknown] = tokens.flatMap((one) =>
      one.kind === 'option' && !Object.hasOwn(options, one.name) ? one.rawName : []
    )
    if (unknown === undefined) throw usageError((error as Error).message.replaceAll('\n', ' '))
    const known = Object.keys(options).map((name) => `--${name}`)
    const guess = nearest(unknown, known)
    throw usageError(`unknown option ${unknown}`, guess && `did you mean ${guess}?`)
  }
}

export function workingFolder(): string {
  return realFolder(process.cwd())
}

export function workingRoot(): string {
  return findRoot(workingFolder(), workingFolder())
}

/** The flags that say how a project is opened. */
export const openFlags = {
  host: {type: 'string', multiple: true},
  config: {type: 'string'},
  'no-inline-comments': {type: 'boolean'}
} as const

export function openOptionsOf(flags: Parsed<typeof openFlags>['values']): OpenOptions {
  const {host, config, 'no-inline-comments': noComments} = flags
  const showProgress = progressOn()
  return {
    cwd: workingFolder(),
    hosts: host?.flatMap((list) => list.split(',').map((id) => id.trim())),
    config: config === undefined || config.startsWith('skillfence:') ? config : nodePath.resolve(config),
    replacesConfigs: config !== undefined,
    inlineComments: noComments ? false : undefined,
    onProgress(done, total) {
      tuneAfterFirstFile(done, total)
      showProgress?.(done, total)
    }
  }
}

/** One of some choices, by the name that was typed. */
export function chosen<Choice>(choices: Record<string, Choice>, name: string | undefined, noun: string): Choice {
  const choice = own(choices, name ?? '')
  if (choice) return choice
  throw usageError(
    name === undefined ? `missing ${noun}` : `unknown ${noun} ${quote(name)}`,
    suggest(name ?? '', Object.keys(choices), noun)
  )
}

/** The same where the choices are only names. */
export function chosenName<Name extends string>(names: readonly Name[], name: string, noun: string): Name {
  return chosen(Object.fromEntries(names.map((one) => [one, one])), name, noun)
}
