// The instructions of the root, which every host should get.

import {type Project, sum} from '@skillfence/core'
import {hasPersonalName, type LoadedFile} from '@skillfence/hosts'
import {scopedRuleOf} from '../instructions/scoped.js'
import {holdsText, linesOf} from '../instructions/shared-text.js'
import type {Inventory} from '../inventory/item.js'
import {adviceForText, isPersonal, onlyPointsTo, sharedInstructions} from './remedies.js'
import {type Cell, commonest, differs, heldTwice, mayReadCell, type Row} from './row.js'

const sentBy = ({files}: Inventory): LoadedFile[] => files.filter(({when}) => when === 'start')

/** Whether a host finds a file by its name, and not as a rule, an import or an entry of a config. */
export function isFoundByName(project: Project, {path, via}: LoadedFile): boolean {
  return via === undefined && !scopedRuleOf(project, path)
}

/** The lines that a file says itself, as they are compared. */
export function ownLinesOf(project: Project, path: string): string[] {
  return project.index(['own lines', project.realPath(path)], () => {
    const {text, bodyStart} = project.file(path)
    return linesOf(text.slice(bodyStart)).filter((line) => !/^@\S+$/.test(line))
  })
}

export function rootRow(project: Project, inventories: Inventory[]): Row | undefined {
  const sent = inventories
    .flatMap(sentBy)
    .filter(({path, origin}) => !scopedRuleOf(project, origin?.path ?? path) && !hasPersonalName(path))
  // A file that only imports another stands for that one.
  const texts = sent.filter(({path}) => ownLinesOf(project, path).length > 0)
  const found = texts.filter(({hop}) => hop === 0)
  const firsts = ([found, texts].find(({length}) => length > 0) ?? sent).map(({path}) => project.realPath(path))
  const source = project.tree.typeOf(sharedInstructions)
    ? (firsts.find((path) => onlyPointsTo(project, sharedInstructions, path)) ?? sharedInstructions)
    : commonest(firsts)
  if (source === undefined) return undefined
  const cells = new Map(inventories.map((inventory) => [inventory.host, cellOf(project, inventory, source)]))
  return {type: 'instructions', name: source, source, cells}
}

function cellOf(project: Project, inventory: Inventory, source: string): Cell {
  const {host, files, fatal} = inventory
  const sent = sentBy(inventory)
  const holders = sent.filter(
    ({path, cutFrom}) =>
      !cutFrom && (project.isSameFile(path, source) || holdsText(project.file(path).text, project.file(source).text))
  )
  const [holder, second] = holders
  if (holder && second) return heldTwice(holder.path, second.path)
  if (holder && sum(holders.map(({times = 1}) => times)) > 1)
    return {
      state: 'twice',
      path: holder.path,
      why: 'it reads the file, and follows an import of it too',
      advice: `move the importing file's own text into ${source}, and make that file a link`,
      alsoGets: ownTextsIn(project, sent, source)
    }
  if (holder) return {state: 'loaded', path: holder.path, alsoGets: ownTextsIn(project, sent, source)}

  const lost = files.find(({path}) => project.isSameFile(path, source))
  const why = lost?.why ?? `it does not read ${source}`
  if (fatal) return {state: 'missing', why, advice: fatal.advice, isDropped: true}
  if (lost?.cutFrom) return differs(lost.path, `it cuts ${source} short`, 'shorten it')
  const doubt = mayReadCell(host, source)
  if (doubt) return doubt
  const other = sent.find(({path}) => !scopedRuleOf(project, path))?.path
  const remedy = adviceForText(project, host, source, other)
  if (other === undefined) return {state: 'missing', why, ...remedy}
  const pointer = onlyPointsTo(project, other, source) ? `, which points to ${source}` : ''
  return {state: 'differs', path: other, why: `it gets only ${other}${pointer}`, ...remedy}
}

function ownTextsIn(project: Project, sent: LoadedFile[], source: string): string[] {
  const common = new Set(ownLinesOf(project, source))
  return sent
    .filter((file) => isFoundByName(project, file) && !isPersonal(project, file.path))
    .map(({path}) => path)
    .filter(
      (path) => ownLinesOf(project, path).some((line) => !common.has(line)) && !onlyPointsTo(project, path, source)
    )
}
