import type {Root} from 'mdast'
import remarkFrontmatter from 'remark-frontmatter'
import remarkGfm from 'remark-gfm'
import type {Plugin, Preset, Processor} from 'unified'
import type {VFile} from 'vfile'
import {checkFile, type FileSet} from './remark/check-by-kind.js'
import {applyComments} from './remark/comments.js'
import {nativeParser} from './remark/native-parser.js'

/** remark-lint's comments, for the messages of other plugins. A plugin added from a plugin runs after all the rest. */
function lintComments(this: Processor): undefined {
  this.use(() => (tree: Root, file: VFile) => applyComments(tree, file))
}

/**
 * Rules by kind, their comments, then the baseline. It goes to the back twice, to come after a remark-lint that
 * another preset brings, which would otherwise silence findings whatever `inlineComments` says.
 */
function skillfence(this: Processor, _options?: unknown, fileSet?: FileSet): undefined {
  this.use(() => void this.use(() => (_tree: Root, file: VFile) => checkFile(this, file, fileSet)))
}

const preset: Preset = {plugins: [remarkFrontmatter, remarkGfm, nativeParser, lintComments, skillfence as Plugin]}

export default preset
