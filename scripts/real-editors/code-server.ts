// code-server, which is VS Code, through a browser.

import {execFileSync, spawn} from 'node:child_process'
import {createRequire} from 'node:module'
import path from 'node:path'
import {setTimeout as sleep} from 'node:timers/promises'
import {writeTree} from '../real-hosts/probes/tree.js'
import {checkout, scratchProject, settingsPath, skillPath} from './project.js'

const [programs = '', modules = '', flag] = process.argv.slice(2)
const {home, project} = scratchProject()
const program = path.join(programs, 'code-server')
const env = {HOME: home, PATH: `${programs}:${process.env.PATH}`}
const address = '127.0.0.1:8399'

// So that typed text arrives as it is typed, and no panel lies over it.
const settings = {
  'editor.autoClosingBrackets': 'never',
  'editor.autoClosingQuotes': 'never',
  'editor.autoIndent': 'none',
  'editor.quickSuggestions': {other: false, strings: false},
  'editor.suggestOnTriggerCharacters': false,
  'editor.wordBasedSuggestions': 'off',
  'editor.minimap.enabled': false,
  'files.autoSave': 'off',
  'explorer.compactFolders': false,
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true
}
writeTree(home, {'.local/share/code-server/User/settings.json': JSON.stringify(settings)})
execFileSync(program, ['--install-extension', path.join(checkout, 'skillfence.vsix')], {env, stdio: 'ignore'})
spawn(
  program,
  [
    '--auth',
    'none',
    '--bind-addr',
    address,
    '--disable-telemetry',
    '--disable-update-check',
    '--disable-workspace-trust',
    project
  ],
  {env, stdio: 'ignore'}
)
while (!(await fetch(`http://${address}/healthz`).catch(() => undefined))) await sleep(200)

const {chromium} = createRequire(path.join(modules, 'any.js'))('playwright-core')
const browser = await chromium.launch({executablePath: '/usr/bin/chromium', args: ['--no-sandbox'], env})
const page = await browser.newPage({viewport: {width: 1500, height: 380}})
page.setDefaultTimeout(30_000)
const {keyboard} = page
const seen = (selector: string, hasText?: string | RegExp): Promise<void> =>
  page.locator(selector, {hasText}).first().waitFor()

async function open(file: string, line: number): Promise<void> {
  // The build of conda-forge cannot search for files, so the file is opened from the explorer, a folder at a time.
  for (const name of file.split('/')) {
    const row = page.locator('.explorer-folders-view .monaco-list-row', {hasText: name}).first()
    if ((await row.getAttribute('aria-expanded')) !== 'true') await row.click()
  }
  await seen('.tab.active', path.basename(file))
  await page.locator('.editor-instance .view-lines').last().click()
  await keyboard.press('Control+Home')
  for (let step = 1; step < line; step++) await keyboard.press('ArrowDown')
}

/** Types a fault on a line of its own, and leaves the cursor in its first word. */
async function typeFault(text: string): Promise<void> {
  await keyboard.type(`${text}\n`)
  for (const key of ['ArrowUp', 'Home', 'ArrowRight', 'ArrowRight']) await keyboard.press(key)
  await seen('.squiggly-error')
}

async function mend(title: string, mended: string): Promise<void> {
  await keyboard.press('Control+.')
  await seen('.action-widget .monaco-list-row.focused', title)
  await keyboard.press('Enter')
  await seen('.view-line', mended)
  await page.locator('.squiggly-error').first().waitFor({state: 'detached'})
}

async function complete(typed: string, label: string): Promise<void> {
  await keyboard.type(typed)
  await keyboard.press('Control+Space')
  // VS Code offers some keys of its own accord, so ours is picked by its note.
  await page.locator('.suggest-widget .monaco-list-row', {hasText: new RegExp(`${label}.*Read by`)}).click()
  await seen('.view-line', label)
}

try {
  await page.goto(`http://${address}/?folder=${project}`)
  await seen('.statusbar-item', 'Skillfence')

  await open(skillPath, 4)
  await typeFault('disable-model-invokation: true')
  await keyboard.press('F8')
  await seen('.marker-widget', 'unknown key')
  if (flag === '--screenshot') await page.screenshot({path: path.join(checkout, 'docs/editor.png')})
  await keyboard.press('Escape')
  await mend('Write', 'disable-model-invocation')
  for (const key of ['End', 'Enter']) await keyboard.press(key)
  await complete('argument-h', 'argument-hint')

  await open(settingsPath, 3)
  await typeFault('"PreToolUs": []')
  await mend('Write', 'PreToolUse')
  await keyboard.press('End')
  await complete(', "SessionSt', 'SessionStart')

  await page.locator('.statusbar-item', {hasText: 'Skillfence'}).click()
  await seen('.view-line', 'MISSING')
} catch (error) {
  await page.screenshot({path: path.join(path.dirname(home), 'skillfence-editor-failure.png')})
  throw error
}
console.log(
  `ok   code-server ${execFileSync(program, ['--version'], {env, encoding: 'utf8'}).trim().split('\n').at(-1)}, in Chromium ${browser.version()}`
)
process.exit(0)
