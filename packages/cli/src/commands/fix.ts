import {writeFiles} from '@skillfence/baseline'
import {readLayout} from '@skillfence/config'
import {type Parse, rawOf} from '@skillfence/project'
import {firstFix, loadParser, open, type Run} from '@skillfence/remark-preset-lint/engine'
import {format} from '@skillfence/reporters/line'
import {isError, plural, spliced} from '@skillfence/rule-kit'
import {parse} from '../arguments.js'
import {printDiff} from '../diff.js'
import {note, print} from '../output.js'
import {type Job, sweep} from '../sweep.js'
import {findTargets, type Target} from '../targets.js'
import {checkTargets, summaryOf} from '../verdict.js'

export async function run(args: string[]): Promise<number> {
  const {values, positionals} = parse(args, {'dry-run': {type: 'boolean'}})
  const parseMarkdown = await loadParser()
  const fixed = findTargets(positionals, parseMarkdown).map((target) => ({target, ...fixAll(target, parseMarkdown)}))
  const results = fixed.map(({target, after}) => ({...target, run: after}))
  // The result is checked first, so that nothing is written from a run that does not finish.
  const findings = checkTargets(results)

  for (const {target, texts} of fixed) {
    if (!values['dry-run']) writeFiles(target.run.root, texts)
    else for (const [path, text] of texts) printDiff(target.prefix + path, rawOf(target.run.project.file(path)), text)
  }
  if (!values['dry-run']) print(format(findings))
  const count = plural(
    fixed.reduce((sum, {texts}) => sum + texts.size, 0),
    'file'
  )
  note(`${values['dry-run'] ? 'Would fix' : 'Fixed'} ${count}, leaving ${summaryOf(findings, results)}`)
  if (findings.some(({rule}) => rule === 'baseline'))
    note('Some recorded drift is gone: run `skillfence baseline prune`')
  return findings.some(isError) ? 1 : 0
}

/** Makes one edit a file, then looks again, since an edit moves or reveals the next. It all happens in memory. */
function fixAll({run, subjects}: Target, parseMarkdown: Parse): {texts: Map<string, string>; after: Run} {
  const texts = new Map<string, string>()
  const tried = new Set<string>()
  let after = run
  // A link's text belongs to the file that it points at.
  let pending = subjects.filter((subject) => run.project.disk.typeOf(subject) === 'file')
  while (pending.length > 0) {
    const next = sweep(
      pending.map((subject) => ({run: after, subject})),
      nextText
    )
    pending = pending.filter((path, index) => {
      const text = next[index]
      // Two rules that undo each other would otherwise never stop.
      if (text === undefined || tried.has(`${path}\0${text}`)) return false
      tried.add(`${path}\0${text}`)
      texts.set(path, text)
      return true
    })
    if (pending.length > 0)
      after = open(readLayout(run.root, {overlay: new Map(texts), disk: run.project.disk}), parseMarkdown, {
        countKindsOf: []
      })
  }
  return {texts, after}
}

function nextText({run, subject}: Job): string | undefined {
  const splices = firstFix(run, subject)
  return splices && spliced(run.project.file(subject), splices)
}
