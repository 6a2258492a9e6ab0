import fs from 'node:fs'
import path from 'node:path'
import {type Bench, checkout} from './race.js'

/**
 * A scratch project that holds the tree some number of times, with skillfence installed. Where the tree has
 * `plugins/`, each plugin is repeated there, so that the config's globs match every copy.
 */
export function copiesOf({tree, config, scratch}: Bench, count: number, configText?: string): string {
  const root = fs.mkdtempSync(path.join(scratch, 'tree-'))
  const copy = (from: string, to: string): void =>
    fs.cpSync(from, path.join(root, to), {
      recursive: true,
      filter: (file) => !['.git', 'node_modules'].includes(path.basename(file))
    })
  copy(tree, '.')
  const plugins = fs.existsSync(path.join(tree, 'plugins')) ? fs.readdirSync(path.join(tree, 'plugins')) : undefined
  for (let index = 2; index <= count; index++) {
    for (const name of plugins ?? []) copy(path.join(tree, 'plugins', name), `plugins/${name}-${index}`)
    if (plugins) continue
    copy(tree, `copy-${index}`)
    fs.rmSync(path.join(root, `copy-${index}/rules.config.json`), {force: true})
  }
  const text = configText ?? (config && fs.readFileSync(config, 'utf8'))
  if (text) fs.writeFileSync(path.join(root, 'rules.config.json'), text)

  fs.writeFileSync(path.join(root, 'skill.schema.json'), '{"required": ["name", "description"]}')
  fs.mkdirSync(path.join(root, 'node_modules'))
  fs.symlinkSync(checkout, path.join(root, 'node_modules/skillfence'))
  for (const name of ['remark', 'remark-frontmatter', 'remark-gfm']) {
    fs.symlinkSync(path.join(checkout, 'node_modules', name), path.join(root, 'node_modules', name))
  }
  fs.writeFileSync(
    path.join(root, '.remarkrc.mjs'),
    "import skillfence from 'skillfence'\nexport default {plugins: [skillfence]}\n"
  )
  return root
}

export function markdownIn(root: string, folder = ''): string[] {
  return fs.readdirSync(path.join(root, folder), {withFileTypes: true}).flatMap((entry) => {
    if (entry.isDirectory()) return entry.name === 'node_modules' ? [] : markdownIn(root, `${folder}${entry.name}/`)
    return entry.name.endsWith('.md') ? [folder + entry.name] : []
  })
}

/** A SKILL.md, and an action or other page inside a skill where there is one. */
export function samplesOf(root: string): {skill: string; page: string | undefined} {
  const files = markdownIn(root).sort()
  const skill = files.find((file) => file.endsWith('/SKILL.md'))
  if (!skill) throw new Error('the tree has no SKILL.md')
  return {
    skill,
    page: files.find((file) => /\/actions\//.test(file)) ?? files.find((file) => /\/references\//.test(file))
  }
}
