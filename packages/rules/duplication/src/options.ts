import {type ContextOf, count, kindName, option, rootName, text, texts} from '@skillfence/core'
import * as v from 'valibot'

export const options = {
  minWords: option('The fewest words in a sentence that must have one home. 0 turns this off.', count, 12),
  minBlockLines: option('The fewest lines in a code block, list or table that must have one home.', count),
  kinds: option("The kinds that this file is compared with. The default is the file's own.", v.array(kindName)),
  within: option('The root in which files are compared.', rootName, 'project'),
  copies: option(
    'Lists of paths that are copies, and must stay identical to the first in their list.',
    v.array(texts),
    []
  ),
  marker: option(
    'The word in `<!-- copy: name -->` and `<!-- /copy -->`, which mark a block that is copied on purpose.',
    text,
    'copy'
  )
}

export type DuplicationContext = ContextOf<typeof options>
