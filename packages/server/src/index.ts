// The language server: one more adapter of the engine. It never formats.

import nodePath from 'node:path'
import {fileURLToPath} from 'node:url'
import {CannotRun, isMarkdown, type Maybe, reasonOf, toList, unique} from '@skillfence/core'
import type {Engine} from '@skillfence/engine'
import {realFolder} from '@skillfence/project'
import {
  CodeActionKind,
  createConnection,
  type Diagnostic,
  type InitializeResult,
  TextDocumentSyncKind,
  TextDocuments
} from 'vscode-languageserver/node.js'
import {TextDocument} from 'vscode-languageserver-textdocument'
import {actionsFor, fixAllKind} from './actions.js'
import {completionsAt} from './completion.js'
import {diagnosticsOf, failureDiagnostic} from './diagnostics.js'
import {hoverAt} from './hover.js'
import {type OpenFile, offsetOf, uriOf} from './open-file.js'
import {destinationAt, lineOfAnchor} from './targets.js'
import {Workspace} from './workspace.js'

const capabilities: InitializeResult['capabilities'] = {
  textDocumentSync: {openClose: true, change: TextDocumentSyncKind.Incremental, save: true},
  codeActionProvider: {codeActionKinds: [CodeActionKind.QuickFix, fixAllKind]},
  completionProvider: {triggerCharacters: ['@', '/', '(', '"']},
  hoverProvider: true,
  definitionProvider: true,
  workspace: {workspaceFolders: {supported: true, changeNotifications: true}}
}

/** A tool writes many files in a row, and one look after the last will do. */
const settleMilliseconds = 50

export function serve(engine: Engine, input: NodeJS.ReadableStream, output: NodeJS.WritableStream): void {
  const connection = createConnection(input, output)
  const documents = new TextDocuments(TextDocument)
  const published = new Map<string, string>()
  let timer: NodeJS.Timeout | undefined
  let queue: Promise<unknown> = Promise.resolve()
  const workspace = new Workspace(engine, () => {
    clearTimeout(timer)
    timer = setTimeout(() => refresh(), settleMilliseconds)
  })

  async function check(document: TextDocument): Promise<Diagnostic[]> {
    try {
      const open = await workspace.openFileOf(document)
      return open ? await diagnosticsOf(open) : []
    } catch (error) {
      const failure = error instanceof CannotRun ? error : new CannotRun(`skillfence failed: ${reasonOf(error)}`)
      const path = workspace.pathOf(document.uri) ?? ''
      // With no config, it cannot be told which files have a kind. Source code most likely has none.
      return isMarkdown(path) || /\.(?:jsonc?|toml|ya?ml)$/.test(path) ? [failureDiagnostic(failure, path)] : []
    }
  }

  /** The edited file is always answered, and first. Any other is told only of what has changed. */
  function refresh(edited?: TextDocument): void {
    const version = edited?.version
    queue = queue.then(async () => {
      if (edited && edited.version !== version) return
      for (const document of unique([...toList(edited), ...documents.all()]).filter(({uri}) => documents.get(uri))) {
        const {uri, version} = document
        const diagnostics = await check(document)
        const text = JSON.stringify(diagnostics)
        if (document === edited || published.get(uri) !== text)
          await connection.sendDiagnostics({uri, version, diagnostics})
        published.set(uri, text)
      }
    })
  }

  function reopen(): void {
    workspace.reset()
    for (const document of documents.all()) workspace.type(document)
    refresh()
  }

  /** A request about a file that cannot be checked has no answer. Its diagnostic says why. */
  async function answer<Result>(uri: string, work: (open: OpenFile) => Maybe<Result>): Promise<Result | null> {
    const document = documents.get(uri)
    try {
      const open = document && (await workspace.openFileOf(document))
      return (open && (await work(open))) ?? null
    } catch (error) {
      if (error instanceof CannotRun) return null
      throw error
    }
  }

  connection.onInitialize(({workspaceFolders, rootUri, initializationOptions, capabilities: client}) => {
    workspace.isTrusted = initializationOptions?.trusted === true
    workspace.folders = pathsOf(workspaceFolders?.map(({uri}) => uri) ?? toList(rootUri ?? undefined))
    connection.onInitialized(() => {
      if (!client.workspace?.workspaceFolders) return
      connection.workspace.onDidChangeWorkspaceFolders(({added, removed}) => {
        const gone = pathsOf(removed.map(({uri}) => uri))
        workspace.folders = [
          ...workspace.folders.filter((folder) => !gone.includes(folder)),
          ...pathsOf(added.map(({uri}) => uri))
        ]
        reopen()
      })
    })
    return {capabilities, serverInfo: {name: 'skillfence'}}
  })
  documents.onDidChangeContent(({document}) => {
    workspace.type(document)
    refresh(document)
  })
  documents.onDidClose(({document: {uri}}) => {
    workspace.close(uri)
    published.delete(uri)
    void connection.sendDiagnostics({uri, diagnostics: []})
    refresh()
  })
  documents.onDidSave(reopen)
  connection.onDidChangeWatchedFiles(reopen)
  connection.onCodeAction(({textDocument, range, context}) =>
    answer(textDocument.uri, (open) => actionsFor(open, range, context.only))
  )
  connection.onCompletion(({textDocument, position}) =>
    answer(textDocument.uri, (open) => completionsAt(open, offsetOf(open, position)))
  )
  connection.onHover(({textDocument, position}) =>
    answer(textDocument.uri, (open) => hoverAt(open, offsetOf(open, position)))
  )
  connection.onDefinition(({textDocument, position}) =>
    answer(textDocument.uri, (open) => {
      const destination = destinationAt(open, offsetOf(open, position))
      const start = destination && {
        line: lineOfAnchor(open.run.project.file(destination.path), destination.anchor),
        character: 0
      }
      return destination && start && {uri: uriOf(open.run, destination.path), range: {start, end: start}}
    })
  )
  documents.listen(connection)
  connection.listen()
}

function pathsOf(uris: string[]): string[] {
  return uris.filter((uri) => uri.startsWith('file:')).map((uri) => realFolder(nodePath.resolve(fileURLToPath(uri))))
}
