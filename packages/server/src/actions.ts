import {contains, type Finding, masked, printable, quote, type Splice, spanOf} from '@skillfence/core'
import {applyBaseline, engineRules, fixedText, presented, type Run, runRules} from '@skillfence/engine'
import {lineEndOf} from '@skillfence/rule-kit'
import {type CodeAction, CodeActionKind, type Range} from 'vscode-languageserver'
import {toDiagnostic} from './diagnostics.js'
import {type OpenFile, offsetOf, rangeOf, spanOfFinding, uriOf} from './open-file.js'

export const fixAllKind = `${CodeActionKind.SourceFixAll}.skillfence`

export async function actionsFor(open: OpenFile, range: Range, only: string[] | undefined): Promise<CodeAction[]> {
  const {run, file} = open
  const wants = (kind: string): boolean => only?.some((asked) => `${kind}.`.startsWith(`${asked}.`)) ?? true
  const checked = await runRules(run, file.path, undefined, true)
  const shown = presented({run, prefix: ''}, applyBaseline(run, checked).findings)
  const [start, end] = [offsetOf(open, range.start), offsetOf(open, range.end)]
  const here = shown.filter(
    (finding) => spanOfFinding(open, finding).start <= end && start <= spanOfFinding(open, finding).end
  )
  const hasSafeFix = checked.findings.some(({fix, fixIs}) => fix && fixIs !== 'unsafe')
  const all = hasSafeFix && (wants(fixAllKind) || here.length > 0) ? await fixAll(open) : []
  return [
    ...here.flatMap((finding) => actionsOn(open, finding)),
    ...all.flatMap((action) => [...(here.length > 0 ? [{...action, kind: CodeActionKind.QuickFix}] : []), action])
  ].filter(({kind = ''}) => wants(kind))
}

function editOf(open: OpenFile, splices: Splice[]): Pick<CodeAction, 'edit'> {
  return {
    edit: {
      changes: {[open.document.uri]: splices.map((splice) => ({range: rangeOf(open, splice), newText: splice.text}))}
    }
  }
}

function actionsOn(open: OpenFile, finding: Finding): CodeAction[] {
  const action = (title: string, edit: Pick<CodeAction, 'edit'>, isPreferred = false): CodeAction => ({
    title: printable(masked(title)),
    kind: CodeActionKind.QuickFix,
    diagnostics: [toDiagnostic(open, finding)],
    isPreferred,
    ...edit
  })
  const {advice, fix, fixIs, fixFile, expected = []} = finding
  const title = advice.charAt(0).toUpperCase() + advice.slice(1)
  // A byte order mark lies before the buffer, where no edit reaches.
  const splices = (fix?.() ?? []).filter(({start}) => start >= 0)
  const at = spanOfFinding(open, finding)
  const comment = silencing(open, finding)
  return [
    ...(splices.length > 0
      ? [action(title, editOf(open, splices), fixIs !== 'unsafe')]
      : expected.map((text) =>
          action(text === '' ? 'Remove it' : `Replace with ${quote(text)}`, editOf(open, [{...at, text}]))
        )),
    ...(fixFile && 'moveTo' in fixFile
      ? [
          action(title, {
            edit: {
              documentChanges: [{kind: 'rename', oldUri: open.document.uri, newUri: uriOf(open.run, fixFile.moveTo)}]
            }
          })
        ]
      : []),
    ...(fixFile && 'text' in fixFile ? [action(title, rewriting(open.run, fixFile.path, fixFile.text))] : []),
    ...(comment ? [action(`Silence ${finding.ruleInfo?.name} here, with a comment`, editOf(open, [comment]))] : [])
  ]
}

function rewriting(run: Run, path: string, newText: string): Pick<CodeAction, 'edit'> {
  const range = {start: {line: 0, character: 0}, end: {line: run.project.file(path).lines.count + 1, character: 0}}
  return {edit: {changes: {[uriOf(run, path)]: [{range, newText}]}}}
}

/** A comment speaks of the block after it. None can stand above frontmatter, so one below it speaks for the whole file. */
function silencing(open: OpenFile, finding: Finding): Splice | undefined {
  const {run, file} = open
  if (file.format !== 'markdown' || !run.config.merged.inlineComments || engineRules.has(finding.rule)) return undefined
  const end = lineEndOf(file.text)
  const name = finding.ruleInfo?.name ?? finding.rule
  const {start} = spanOfFinding(open, finding)
  const block =
    finding.position && start >= file.bodyStart
      ? file.tree.children.find((node) => contains(spanOf(node), {start, end: start}))
      : undefined
  const offset = block ? file.lines.around(spanOf(block).start).start : file.bodyStart
  if (block && offset > 0) return {start: offset, end: offset, text: `<!--lint ignore ${name}-->${end}${end}`}
  const comment = `<!--lint disable ${name}-->`
  return {start: offset, end: offset, text: offset === 0 ? comment + end + end : end + end + comment}
}

async function fixAll(open: OpenFile): Promise<CodeAction[]> {
  const text = (await fixedText(open.run, open.file.path))?.replace(/^\uFEFF/, '')
  if (text === undefined || text === open.file.text) return []
  return [
    {
      title: 'Make all safe Skillfence fixes in this file',
      kind: fixAllKind,
      ...editOf(open, [{start: 0, end: open.file.text.length, text}])
    }
  ]
}
