import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

export const checkout = path.resolve(import.meta.dirname, '../..')
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skillfence-test-')))
process.on('exit', () => fs.rmSync(scratch, {recursive: true, force: true}))

/** A scratch folder with these files. */
export function tree(files = {}) {
  return write(fs.mkdtempSync(path.join(scratch, 'tree-')), files)
}

/** `null` deletes, `{link}` makes a symlink, and any other object is written as JSON. */
export function write(root, files) {
  for (const [name, value] of Object.entries(files)) {
    const file = path.join(root, name)
    fs.mkdirSync(path.dirname(file), {recursive: true})
    if (value === null) fs.rmSync(file, {recursive: true})
    else if (typeof value.link === 'string') fs.symlinkSync(value.link, file)
    else
      fs.writeFileSync(
        file,
        typeof value === 'string' || Buffer.isBuffer(value) ? value : JSON.stringify(value, null, 2)
      )
  }
  return root
}

export function read(root, name) {
  return fs.readFileSync(path.join(root, name), 'utf8')
}

export function filesIn(root) {
  const names = fs.readdirSync(root, {recursive: true}).filter((name) => fs.lstatSync(path.join(root, name)).isFile())
  return Object.fromEntries(names.sort().map((name) => [name, fs.readFileSync(path.join(root, name))]))
}

/** What a project has once skillfence is installed and remark is set up. */
export function installed(plugins = 'skillfence', imports = '') {
  const linked = ['remark', 'remark-directive', 'remark-gfm', 'remark-lint', 'remark-lint-final-newline']
  return {
    'node_modules/skillfence': {link: checkout},
    ...Object.fromEntries(
      linked.map((name) => [`node_modules/${name}`, {link: path.join(checkout, 'node_modules', name)}])
    ),
    '.remarkrc.mjs': `import skillfence from 'skillfence'\n${imports}\nexport default {plugins: [${plugins}]}\n`
  }
}

export const config = (value) => ({'rules.config.json': value})
export const shipped = (...names) => config({extends: names.map((name) => `skillfence:${name}`)})
export const docs = (rules, rest = {}) => config({kinds: {doc: {match: ['docs/**/*.md'], rules}}, ...rest})
export const lines = (count) => Array.from({length: count}, (_, index) => `- line ${index}\n`).join('')

/** With no extra fields, the body starts on line 6. */
export function skill(name, {description = `Sorts the ${name} queue.`, fields = '', body = '# Title\n'} = {}) {
  return `---\nname: ${name}\ndescription: ${description}\n${fields}---\n\n${body}`
}

export const action = '# Draft\n\n## Output\n\n- A draft.\n\n## Process\n\n1. Write it.\n'
export const home = 'plugins/desk/skills/01-mail'
export const draft = `${home}/actions/01-draft.md`
export const framework = {
  ...shipped('framework'),
  [`${home}/SKILL.md`]: skill('01-mail', {
    body: '# Mail\n\n## Actions\n\n| # | Action | Does |\n| - | - | - |\n| 01 | `draft` | Drafts |\n'
  }),
  [draft]: action
}
