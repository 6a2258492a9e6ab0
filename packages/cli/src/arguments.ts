import {type ParseArgsConfig, parseArgs} from 'node:util'
import {CannotRun} from '@skillfence/project'
import {nearest} from '@skillfence/rule-kit'

type Flags = NonNullable<ParseArgsConfig['options']>
type Parsed<Options extends Flags> = ReturnType<typeof parseArgs<{options: Options; allowPositionals: true}>>

export function usageError(text: string, hint = 'see `skillfence --help`'): CannotRun {
  return new CannotRun([{text, hint}])
}

export function parse<const Options extends Flags>(
  args: string[],
  options: Options,
  mostPositionals = Infinity
): Parsed<Options> {
  const parsed = parseFlags(args, options)
  const extra = parsed.positionals[mostPositionals]
  if (extra !== undefined) throw usageError(`unexpected argument "${extra}"`)
  return parsed
}

function parseFlags<Options extends Flags>(args: string[], options: Options): Parsed<Options> {
  try {
    return parseArgs({args, options, allowPositionals: true})
  } catch (error) {
    const {message} = error as Error
    const [, unknown] = /^Unknown option '([^']*)'/.exec(message) ?? []
    if (unknown === undefined) throw usageError(message.replaceAll('\n', ' '))
    const guess = nearest(
      unknown,
      Object.keys(options).map((name) => `--${name}`)
    )
    throw usageError(`unknown option ${unknown}`, guess && `did you mean ${guess}?`)
  }
}
