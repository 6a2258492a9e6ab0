import {type Document, defineRule, option, quoteForAbout, type Rule, type Span} from '@skillfence/core'
import type {LazyProject} from '@skillfence/project'
import type {Root} from 'mdast'
import {type Plugin, unified} from 'unified'
import * as v from 'valibot'
import {VFile} from 'vfile'

/** Makes a rule of a unified plugin, as every remark-lint rule is. */
export function ruleFromPlugin(id: string, plugin: Plugin<[unknown?], Root>): Rule {
  const rule = defineRule({
    id,
    name: id,
    description: `What the remark plugin ${plugin.name || id} checks.`,
    reads: 'markdown',
    options: {options: option('What the plugin is given.', v.unknown())},
    async check({file, options: {options}, project, report}) {
      const given = new VFile({cwd: (project as LazyProject).tree.disk.root, path: file.path, value: file.text})
      // remark-lint reads a bare list, `true` or 0 to 2 as a severity, which the config has a key for.
      const setting = options === undefined ? [] : [plugin.name.startsWith('remark-lint:') ? [1, options] : options]
      // A plugin may change the tree, which other rules share.
      await unified()
        .use(plugin, ...(setting as [unknown]))
        .run(structuredClone(file.tree), given)
      for (const {place, reason, expected, cause, stack, fatal} of given.messages) {
        // unified-lint-rule turns what a rule throws into a message with no place.
        if (fatal && !place && (cause || stack)) throw cause ?? new Error(reason)
        const at = spanAt(file, place)
        // A point has no text of its own, so its line stands for it.
        const about = at ? quoteForAbout(file.slice(at.end > at.start ? at : file.lines.around(at.start))) : 'file'
        report({id: 'message', at, problem: reason, advice: '', about, expected})
      }
    }
  })
  return rule as Rule
}

function spanAt({lines}: Document, place: VFile['messages'][number]['place']): Span | undefined {
  if (!place) return undefined
  const points = 'start' in place ? [place.start, place.end] : [place, place]
  const [start = 0, end = 0] = points.map(({line, column, offset}) => offset ?? lines.startOf(line) + column - 1)
  return {start, end}
}
