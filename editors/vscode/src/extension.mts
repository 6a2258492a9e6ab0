// Starts `skillfence lsp`, and shows `skillfence parity`. All else is the server's.

import {execFile} from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import * as vscode from 'vscode'
import {LanguageClient} from 'vscode-languageclient/node.js'

/** The editor's own binary runs a script as Node does, so nothing else need be installed. */
const env = {...process.env, ELECTRON_RUN_AS_NODE: '1'}
const report = vscode.Uri.parse('skillfence:parity.txt')

let client: LanguageClient | undefined

/** The project's own copy comes first, if it may be run and is new enough to have the server. */
function commandOf({extensionPath}: vscode.ExtensionContext): string {
  const folders = vscode.workspace.isTrusted ? (vscode.workspace.workspaceFolders ?? []) : []
  const own = folders
    .map(({uri}) => path.join(uri.fsPath, 'node_modules/skillfence/dist'))
    .find((dist) => fs.existsSync(path.join(dist, 'command-lsp.cjs')))
  return path.join(own ?? path.join(extensionPath, 'dist'), 'skillfence.cjs')
}

async function start(context: vscode.ExtensionContext): Promise<void> {
  await client?.stop()
  client = new LanguageClient(
    'skillfence',
    'Skillfence',
    {command: process.execPath, args: [commandOf(context), 'lsp', '--stdio'], options: {env}},
    // VS Code gives skills, agents and prompts language ids of their own, so the server is sent every file.
    {documentSelector: [{scheme: 'file'}], initializationOptions: {trusted: vscode.workspace.isTrusted}}
  )
  await client.start()
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const changed = new vscode.EventEmitter<vscode.Uri>()
  let cwd: string | undefined
  const item = Object.assign(vscode.window.createStatusBarItem(vscode.StatusBarAlignment.Right), {
    text: '$(shield) Skillfence',
    tooltip: 'Does every host get the same?',
    command: 'skillfence.parity'
  })
  item.show()
  context.subscriptions.push(
    item,
    vscode.workspace.registerTextDocumentContentProvider(report.scheme, {
      onDidChange: changed.event,
      provideTextDocumentContent: () =>
        new Promise((resolve) =>
          execFile(process.execPath, [commandOf(context), 'parity'], {cwd, env}, (_, stdout, stderr) =>
            resolve(stdout + stderr)
          )
        )
    }),
    vscode.commands.registerCommand('skillfence.parity', () => {
      const active = vscode.window.activeTextEditor?.document.uri
      cwd = ((active && vscode.workspace.getWorkspaceFolder(active)) ?? vscode.workspace.workspaceFolders?.[0])?.uri
        .fsPath
      changed.fire(report)
      return vscode.window.showTextDocument(report)
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(() => start(context))
  )
  await start(context)
}

export function deactivate(): Promise<void> | undefined {
  return client?.stop()
}
