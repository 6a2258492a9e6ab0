// Drives a real language server over stdio, for the tests and the benchmark.
import {spawn} from 'node:child_process'
import path from 'node:path'
import {pathToFileURL} from 'node:url'
import {createMessageConnection, StreamMessageReader, StreamMessageWriter} from 'vscode-jsonrpc/node.js'

export interface Diagnostic {
  code?: string
  message: string
  severity: number
  range: Record<'start' | 'end', {line: number; character: number}>
}

export interface Editor {
  /** Opens or changes a buffer, and gives the diagnostics for that text. */
  type(file: string, text: string): Promise<Diagnostic[]>
  quickFixes(file: string, diagnostic: Diagnostic): Promise<string[]>
  /** Any request about a buffer. */
  ask<Result>(method: string, file: string, params?: object): Promise<Result>
  notify(method: string, params: object): Promise<void>
  /** The next diagnostics for a file, whatever brings them. */
  next(file: string): Promise<Diagnostic[]>
  uriOf(file: string): string
  pid: number | undefined
  close(): void
}

// remark-language-server is this call and no more.
const remarkScript = `
import {createUnifiedLanguageServer} from ${JSON.stringify(import.meta.resolve('unified-language-server'))}
createUnifiedLanguageServer({
  configurationSection: 'remark', ignoreName: '.remarkignore', packageField: 'remarkConfig',
  pluginPrefix: 'remark', processorName: 'remark', processorSpecifier: 'remark', rcName: '.remarkrc'
})`

/** Node's arguments for each server. */
export const servers = {
  remark: ['--input-type=module', '--eval', remarkScript, '--', 'server'],
  skillfence: [path.resolve(import.meta.dirname, '../dist/skillfence.cjs'), 'lsp']
}

export async function startEditor(
  server: string[],
  root: string,
  {env = process.env, initialize = {}}: {env?: NodeJS.ProcessEnv; initialize?: object} = {}
): Promise<Editor> {
  const child = spawn(process.execPath, [...server, '--stdio'], {
    cwd: root,
    env,
    stdio: ['pipe', 'pipe', 'inherit']
  })
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin)
  )
  const uriOf = (file: string): string => pathToFileURL(path.resolve(root, file)).href
  const opened = new Set<string>()
  const waiting = new Map<number, (diagnostics: Diagnostic[]) => void>()
  const awaited = new Map<string, (diagnostics: Diagnostic[]) => void>()
  const exited = new Promise<never>((_, reject) =>
    child.on('exit', (code) => reject(new Error(`the language server exited with ${code}`)))
  )
  exited.catch(() => {})
  connection.onNotification('textDocument/publishDiagnostics', ({uri, version, diagnostics}) => {
    waiting.get(version)?.(diagnostics)
    awaited.get(uri)?.(diagnostics)
  })
  connection.onRequest(() => null)
  connection.listen()
  await Promise.race([
    exited,
    connection.sendRequest('initialize', {
      processId: null,
      rootUri: pathToFileURL(root).href,
      capabilities: {},
      ...initialize
    })
  ])
  await connection.sendNotification('initialized', {})

  return {
    uriOf,
    pid: child.pid,
    ask: (method, file, params) => connection.sendRequest(method, {textDocument: {uri: uriOf(file)}, ...params}),
    notify: (method, params) => connection.sendNotification(method, params),
    next: (file) => Promise.race([exited, new Promise<Diagnostic[]>((resolve) => awaited.set(uriOf(file), resolve))]),
    async type(file, text) {
      const textDocument = {uri: uriOf(file), version: waiting.size + 1}
      const diagnostics = new Promise<Diagnostic[]>((resolve) => waiting.set(textDocument.version, resolve))
      if (opened.has(file))
        await connection.sendNotification('textDocument/didChange', {textDocument, contentChanges: [{text}]})
      else
        await connection.sendNotification('textDocument/didOpen', {
          textDocument: {...textDocument, languageId: 'markdown', text}
        })
      opened.add(file)
      return Promise.race([exited, diagnostics])
    },
    async quickFixes(file, diagnostic) {
      const uri = uriOf(file)
      const request = {textDocument: {uri}, range: diagnostic.range, context: {diagnostics: [diagnostic]}}
      const actions = await connection.sendRequest<{edit: {changes: Record<string, {newText: string}[]>}}[]>(
        'textDocument/codeAction',
        request
      )
      return actions.flatMap(({edit}) => edit.changes[uri] ?? []).map(({newText}) => newText)
    },
    close() {
      connection.dispose()
      child.kill()
    }
  }
}
