import {type Field, isSlip, own, quote} from '@skillfence/rule-kit'
import type {FrontmatterContext} from './index.js'

/** Reports retired keys, and unknown ones as far as the options ask. */
export function checkKeys({file, options, report}: FrontmatterContext, root: Field): void {
  for (const [key, advice] of Object.entries(options.retired)) {
    const field = file.field(key)
    if (field) report({at: field.keyAt, problem: `key ${quote(key)} is retired`, advice, about: `key ${key}`})
  }
  if (options.unknownKeys === 'allow') return

  const strangers = root.children.filter(
    ({key}) => !own(options.fields, key) && own(options.retired, key) === undefined
  )
  if (strangers.length === 0) return
  const paths = [...options.required, ...Object.keys(options.fields), ...(options.nameEquals ? ['name'] : [])]
  const known = new Set(paths.flatMap((path) => [path, path.replace(/\..*/, '')]))
  for (const {key, keyAt} of strangers) {
    if (known.has(key)) continue
    const meant = [...known].find((candidate) => {
      const spellings = [candidate, ...(own(options.fields, candidate)?.confusedWith ?? [])]
      return spellings.some((spelling) => isSlip(key, spelling)) && !file.field(candidate)
    })
    if (!meant && options.unknownKeys === 'near-miss') continue
    report({
      at: keyAt,
      problem: `unknown key ${quote(key)}`,
      advice: meant ? `write ${quote(meant)}` : 'remove it',
      about: `key ${key}`,
      expected: meant ? [file.slice(keyAt).replace(key, () => meant)] : undefined
    })
  }
}
