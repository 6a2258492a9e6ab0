import {builtIn} from '@skillfence/remark-preset-lint/built-in'
import {serve} from '@skillfence/server'
import {usageError} from '../arguments.js'

export async function run(args: string[]): Promise<number> {
  // Clients may add flags of their own, such as --clientProcessId, which the library reads.
  if (!args.includes('--stdio')) throw usageError('lsp needs --stdio')
  // Stdout is the protocol's alone, whatever a plugin prints.
  globalThis.console = new console.Console(process.stderr)
  serve(await builtIn(), process.stdin, process.stdout)
  return 0
}
