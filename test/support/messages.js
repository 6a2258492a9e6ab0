// Finds the wording of messages in source code, so that a test can ask for a case of each.
import fs from 'node:fs'
import {parse} from '@babel/parser'

/** What stands under these is said in a manual or a view, or is no sentence at all. */
const otherUses = new Set([
  'description',
  'about',
  'option',
  'byHostOption',
  'Error',
  'RegExp',
  'raw',
  'words',
  'skeleton',
  'index'
])
/** A key or a variable with the words of a message, or a function that makes a message of its arguments. */
const messageNames = /^(?:problem|advice|never|fault|ofKey|differs|inFirstLine|chained|inRange)$/

function nameOf(node) {
  const named = node.key ?? node.id ?? node.callee ?? node.tag
  return named?.name ?? (named?.object?.name === 'v' ? 'option' : named?.property?.name)
}

function* literalsIn(node, names) {
  if (node.type === 'StringLiteral') yield {pieces: [node.value], names, line: node.loc.start.line}
  if (node.type === 'TemplateLiteral')
    yield {pieces: node.quasis.map(({value}) => value.cooked ?? ''), names, line: node.loc.start.line}
  if (node.type.startsWith('TS') && !node.expression) return
  const inner = [...names, nameOf(node)]
  for (const child of Object.values(node).flat()) if (child?.type && child.loc) yield* literalsIn(child, inner)
}

/** Each text of three words or more. With `onlyNamed`, only those that make up a problem or an advice. */
export function messagesIn(file, {onlyNamed = false} = {}) {
  const {program} = parse(fs.readFileSync(file, 'utf8'), {sourceType: 'module', plugins: ['typescript']})
  return [...literalsIn(program, [])].filter(
    ({pieces, names}) =>
      (pieces.join(' ').match(/\b[a-z]{2,}\b(?= |$)/g) ?? []).length >= 3 &&
      !names.some((name) => otherUses.has(name)) &&
      (!onlyNamed || names.some((name) => messageNames.test(name)))
  )
}

/** Whether a line holds all the fixed pieces of a message, in their order. */
export function says(line, {pieces}) {
  let from = 0
  return pieces.every((piece) => {
    const found = line.toLowerCase().indexOf(piece.toLowerCase(), from)
    from = found + piece.length
    return found !== -1
  })
}
