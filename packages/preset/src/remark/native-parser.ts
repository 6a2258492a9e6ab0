import {loadNativeParser, opensTooManyContainers, type Parse, parseSyntax} from '@skillfence/languages'
import {contentOf} from '@skillfence/project'
import type {Root} from 'mdast'
import remarkFrontmatter from 'remark-frontmatter'
import remarkGfm from 'remark-gfm'
import {type Processor, unified} from 'unified'

const parseNative = await loadNativeParser()
const nativeTokens = new Set(tokensOf(unified().use(remarkFrontmatter).use(remarkGfm).freeze() as unknown as Processor))
const parsers = new WeakMap<Processor, Parse>()

/** Parses with satteri, unless it is missing or the user has taught remark a syntax that satteri would not read. */
export function nativeParser(this: Processor): undefined {
  const fallback = this.parser
  if (!fallback) return
  const parse: Parse = (markdown) =>
    parseNative && isNative(this) ? parseNative(markdown) : (fallback(markdown, undefined as never) as Root)
  parsers.set(this, parse)
  this.parser = (markdown, file) => {
    if (file.extname === '.mdx') return fallback(markdown, file)
    const isPastLimits = contentOf(markdown).obstacle !== undefined || opensTooManyContainers(markdown)
    return (isPastLimits ? undefined : parseSyntax(markdown, parse)?.tree) ?? verbatim(markdown)
  }
}

/** How a processor parses text, with no limits applied. */
export function parserOf(processor: Processor): Parse {
  return parsers.get(processor) ?? ((markdown) => processor.parse(markdown) as Root)
}

/** Stands in for a file that is past a limit. Other plugins can walk it, and `remark --output` writes it back whole. */
function verbatim(markdown: string): Root {
  return {type: 'root', children: [{type: 'html', value: markdown}]}
}

/** The user may add remark-gfm or remark-frontmatter too, so extensions are told apart by their tokens. */
function isNative(processor: Processor): boolean {
  const {micromarkExtensions = [], fromMarkdownExtensions = []} = processor.data()
  return (
    micromarkExtensions.length === fromMarkdownExtensions.length &&
    tokensOf(processor).every((token) => nativeTokens.has(token))
  )
}

function tokensOf(processor: Processor): string[] {
  return (processor.data().fromMarkdownExtensions ?? [])
    .flat()
    .flatMap(({enter, exit}) => Object.keys({...enter, ...exit}))
}
