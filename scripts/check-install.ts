// Installs the project as users do, into empty projects outside the checkout, and tries every door.
import assert from 'node:assert/strict'
import {spawnSync} from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import {pathToFileURL} from 'node:url'

const checkout = path.resolve(import.meta.dirname, '..')
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'skillfence-install-'))
const skill = 'skills/mail/SKILL.md'
const broken = '---\nname: post\ndescription: Sorts the inbox.\n---\n'
const npmInstall = ['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund']
// `npm run` puts this checkout's tools on the path and its settings in the environment, and neither may help.
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?:package|lifecycle|config_local_prefix)/.test(name))
  ),
  PATH: process.env.PATH?.split(path.delimiter)
    .filter((folder) => !folder.includes(`node_modules${path.sep}.bin`))
    .join(path.delimiter)
}

function run(cwd: string, [program = '', ...args]: string[], expected = 0, input = ''): string {
  const {status, stdout, stderr} = spawnSync(program, args, {cwd, env, input, encoding: 'utf8'})
  assert.equal(status, expected, `${[program, ...args].join(' ')} exited with ${status}\n${stdout}${stderr}`)
  return stdout + stderr
}

function project(name: string, files: Record<string, string>): string {
  const root = path.join(scratch, name)
  for (const [file, text] of Object.entries({'package.json': '{"private": true, "type": "module"}', ...files})) {
    fs.mkdirSync(path.dirname(path.join(root, file)), {recursive: true})
    fs.writeFileSync(path.join(root, file), text)
  }
  return root
}

/** A git repository of the working tree, so that what is not committed yet is tried too. */
function snapshot(): string {
  const root = path.join(scratch, 'source')
  const files = run(checkout, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']).split('\0')
  for (const file of files.filter((name) => name && fs.existsSync(path.join(checkout, name)))) {
    fs.cpSync(path.join(checkout, file), path.join(root, file), {verbatimSymlinks: true})
  }
  const git = ['git', '-c', 'user.name=check', '-c', 'user.email=check@example.com', '-c', 'commit.gpgsign=false']
  for (const args of [['init'], ['add', '--all'], ['commit', '--message', 'Snapshot']]) run(root, [...git, ...args])
  return root
}

function pack(...workspaces: string[]): string[] {
  const folder = fs.mkdtempSync(path.join(scratch, 'packed-'))
  run(checkout, [
    'npm',
    'pack',
    '--pack-destination',
    folder,
    ...workspaces.map((name) => `--workspace=@skillfence/${name}`)
  ])
  return fs.readdirSync(folder).map((name) => path.join(folder, name))
}

function tryDoors(name: string, specifier: string): void {
  const root = project(name, {
    [skill]: broken.replace('post', 'mail'),
    'use.ts': `import skillfence from 'skillfence'
import sarif from 'skillfence/reporters/sarif'
import {remark} from 'remark'
export const report: string = sarif(remark().use(skillfence).processSync(''))
// @ts-expect-error: it would be accepted if the preset had no type.
export const wrong: number = skillfence
`
  })
  run(root, [...npmInstall, '--save-dev', specifier, 'remark-cli'])
  const npx = ['npx', '--no', '--']
  run(root, [...npx, 'skillfence', 'init', '--yes'])
  run(root, [...npx, 'remark', '.'])
  assert.ok(
    fs.existsSync(path.join(root, JSON.parse(fs.readFileSync(path.join(root, 'rules.config.json'), 'utf8')).$schema))
  )

  fs.writeFileSync(path.join(root, skill), broken)
  assert.match(run(root, [...npx, 'remark', '.'], 1), /differs from the folder.* V1 remark-lint/)
  assert.match(run(root, [...npx, 'skillfence'], 1), /SKILL.md:2 V1/)
  assert.match(run(root, [...npx, 'skillfence', 'explain', 'V1']), /## Why/)
  run(root, [...npx, 'skillfence', 'test', 'node_modules/skillfence/fixtures/contracts/tasks', '--require-coverage'])

  run(root, [...npx, 'skillfence', 'hook', 'install', 'claude'])
  const {command} = JSON.parse(fs.readFileSync(path.join(root, '.claude/settings.json'), 'utf8')).hooks.PostToolUse[0]
    .hooks[0]
  const payload = JSON.stringify({cwd: root, tool_name: 'Write', tool_input: {file_path: skill}})
  assert.match(run(root, ['sh', '-c', command], 0, payload), /SKILL.md:2 V1/)

  const loadsBinary = "import('skillfence').then(() => console.log(process.report.getReport().sharedObjects.join()))"
  assert.match(run(root, [process.execPath, '--eval', loadsBinary]), /satteri_napi/)
  run(root, [path.join(checkout, 'node_modules/.bin/tsc'), '--noEmit', '--strict', '--module', 'nodenext', 'use.ts'])
  console.log(`ok   installed from ${name}`)
}

function tryRuleAlone(): void {
  const root = project('rule', {
    'a.md': '[a](gone.md)\n',
    '.remarkrc.json': '{"plugins": [["@skillfence/remark-lint-links", ["error"]]]}'
  })
  run(root, [...npmInstall, 'remark-cli', ...pack('remark-lint-links', 'rule-kit', 'project')])
  assert.match(run(root, ['npx', '--no', '--', 'remark', 'a.md'], 1), /"gone.md" does not exist.* V10 remark-lint/)
  console.log('ok   one rule package works alone')
}

function isPublished(folder: string): boolean {
  const manifest = path.join(checkout, folder, 'package.json')
  return fs.existsSync(manifest) && !JSON.parse(fs.readFileSync(manifest, 'utf8')).private
}

async function lintPackages(): Promise<void> {
  const {publint} = await import('publint')
  const workspaces = ['packages', 'packages/rules'].flatMap((folder) =>
    fs.readdirSync(path.join(checkout, folder)).map((name) => `${folder}/${name}`)
  )
  for (const folder of ['.', ...workspaces.filter(isPublished)]) {
    const {messages} = await publint({pkgDir: path.join(checkout, folder), pack: folder === '.' && 'npm', strict: true})
    assert.deepEqual(messages, [], `publint on ${folder}`)
  }
  console.log('ok   publint')
}

try {
  tryDoors('a tarball', pack().join())
  tryDoors('a git URL', `git+${pathToFileURL(snapshot())}`)
  tryRuleAlone()
  await lintPackages()
} finally {
  fs.rmSync(scratch, {recursive: true, force: true})
}
