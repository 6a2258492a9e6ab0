// Builds each workspace into its own dist/, and bundles them all into the root package's.
import {execFileSync} from 'node:child_process'
import fs from 'node:fs'
import {createRequire} from 'node:module'
import path from 'node:path'
import {rules} from '@skillfence/remark-preset-lint/engine'
import {build, type InputOptions} from 'rolldown'
import {jsonSchema} from '../json-schema.js'
import {lazyBundles, lazyLibraries, noteLibraries, notices, satteriBinary} from './plugins.js'

const require = createRequire(import.meta.url)
const compiled = 'node_modules/.cache/skillfence'
const reporters = ['line', 'json', 'sarif', 'github']

function compileWorkspaces(): void {
  const tsc = path.join(path.dirname(require.resolve('typescript/package.json')), 'bin/tsc')
  fs.rmSync(compiled, {recursive: true, force: true})
  execFileSync(process.execPath, [tsc, '--project', 'tsconfig.build.json'], {stdio: 'inherit'})
  const names = [
    ...fs.readdirSync('packages').filter((name) => name !== 'rules'),
    ...rules.map(({name}) => `rules/${name}`)
  ]
  for (const name of names) {
    fs.rmSync(`packages/${name}/dist`, {recursive: true, force: true})
    fs.cpSync(`${compiled}/${name}/src`, `packages/${name}/dist`, {recursive: true})
  }
}

const shared: InputOptions = {
  platform: 'node',
  // The engine never uses a rule as a plugin of its own, which would bring a second parser along.
  treeshake: {manualPureFunctions: ['toPlugin', 'toReporter']},
  plugins: [satteriBinary, lazyBundles, noteLibraries],
  resolve: {
    conditionNames: ['skillfence-source', 'node', 'import', 'default'],
    mainFields: ['module', 'main'],
    extensionAlias: {'.js': ['.ts', '.js']},
    // The same code as its Node build, as modules, which bundle smaller.
    alias: {yaml: path.join(path.dirname(require.resolve('yaml/package.json')), 'browser/index.js')}
  }
}

// Node reads every byte of a bundle at each start, so smaller is faster. SKILLFENCE_DEBUG keeps it readable.
const output = {dir: 'dist', minify: !process.env.SKILLFENCE_DEBUG, comments: {legal: true, jsdoc: false}}

async function bundle(): Promise<void> {
  fs.rmSync('dist', {recursive: true, force: true})
  const reporterEntries = reporters.map((name) => [`report-${name}`, `packages/reporters/src/${name}.ts`])
  await build({
    ...shared,
    input: {index: 'packages/preset/src/index.ts', ...Object.fromEntries(reporterEntries)},
    output: {...output, format: 'esm', chunkFileNames: 'preset-[name].js'}
  })
  // Node starts CommonJS some 5 ms sooner, which is a third of what the hook may add.
  await build({
    ...shared,
    input: {skillfence: 'packages/cli/src/bin.ts', hook: 'packages/hook/src/start.ts'},
    output: {...output, format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: 'command-[name].cjs'}
  })
  await build({
    ...shared,
    input: Object.fromEntries(lazyLibraries.map((name) => [`library-${name}`, name])),
    output: {
      ...output,
      format: 'cjs',
      exports: 'named',
      entryFileNames: '[name].cjs',
      chunkFileNames: 'library-[name].cjs'
    }
  })
  fs.chmodSync('dist/skillfence.cjs', 0o755)
}

function copyAssets(): void {
  fs.copyFileSync('packages/preset/dist/index.d.ts', 'dist/index.d.ts')
  const reporter =
    "import type {Reporter} from './reporter.js'\ndeclare const reporter: Reporter\nexport default reporter\n"
  fs.copyFileSync('packages/reporters/dist/reporter.d.ts', 'dist/reporter.d.ts')
  for (const name of reporters) fs.writeFileSync(`dist/report-${name}.d.ts`, reporter)
  for (const {name} of rules) fs.cpSync(`packages/rules/${name}/readme.md`, `dist/manual/${name}.md`)
  fs.writeFileSync('dist/third-party-licenses.txt', notices())
  fs.cpSync('packages/config/src/shipped', 'dist/configs', {recursive: true})
  fs.writeFileSync('dist/rules.schema.json', `${JSON.stringify(jsonSchema(), undefined, 2)}\n`)
}

compileWorkspaces()
await bundle()
copyAssets()
