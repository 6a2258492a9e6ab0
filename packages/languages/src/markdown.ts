import {findFrontmatter, type Language, readAsMarkdown, tooDeep} from '@skillfence/core'
import type {Root} from 'mdast'
import {opensTooManyContainers, parseSyntax} from './syntax.js'
import {parseYaml} from './yaml.js'

export type Parse = (markdown: string) => Root

export function markdownWith(parse: Parse): Language {
  return {
    id: 'markdown',
    name: 'YAML',
    extensions: readAsMarkdown,
    fields(text) {
      const frontmatter = findFrontmatter(text)
      return frontmatter ? parseYaml(text, frontmatter.yaml) : {status: 'absent'}
    },
    syntax: (text) => parseSyntax(text, parse),
    bodyStart: (text) => findFrontmatter(text)?.end ?? 0,
    obstacleOf: (text) => (opensTooManyContainers(text) ? tooDeep : undefined)
  }
}
