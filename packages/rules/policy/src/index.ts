import {
  addsOrRemoves,
  type Document,
  defineRule,
  type FileFix,
  listed,
  maskedCommand,
  type Project,
  quote,
  type Report
} from '@skillfence/core'
import {type Host, outcomesOf} from '@skillfence/hosts'
import {type Breach, type Expectation, holdToPolicy, hostsOf, isUsed, reachOfPermissions} from '@skillfence/model'

const doings = {run: 'running', read: 'reading', write: 'writing', call: 'calling', use: 'using'}
const verbs = {allow: 'allows', ask: 'asks before', deny: 'denies'}
const wishes = {allow: 'allows it', ask: 'wants a question', deny: 'denies it'}

export const rule = defineRule({
  id: 'V42',
  name: 'policy',
  description: "Each host in use allows, asks about and denies what the config's `policy` says.",
  reads: 'path',
  // A new file may bring a host into use.
  affectedBy: (context) => reachOfPermissions(context) ?? (addsOrRemoves(context.change) ? {under: ''} : undefined),
  check({file, project, report, examined}) {
    const {policy} = project
    if (!policy) return
    for (const host of hostsOf(project).filter((one) => isUsed(project, one))) {
      const {breaches, edits} = holdToPolicy(project, host, policy)
      const [edit] = edits
      const fixFile = edit && fixOf(project, ...edit)
      examined(1)
      for (const breach of breaches) {
        const {wanted, action, value} = breach.expectation
        report({
          at: spanOf(file, breach.expectation),
          ...wordsFor(host, breach),
          about: `${host.id} ${wanted} ${action} ${value}`,
          fixFile: breach.remedy?.isWritten ? fixFile : undefined
        })
      }
    }
  }
})

function fixOf(project: Project, path: string, text: string): FileFix {
  return {path, text: project.tree.typeOf(path) && project.file(path).bom ? `\uFEFF${text}` : text}
}

/** An entry that comes from another config has no place in this one. */
function spanOf(file: Document, {wanted, action, value}: Expectation): Report['at'] {
  return file
    .readAs('jsonc')
    .field(`policy.${wanted}.${action}`)
    ?.children.find((item) => item.value === value)?.at
}

function wordsFor(
  host: Host,
  {expectation, ruling, isCertain, isCurable, remedy, waits}: Breach
): Pick<Report, 'id' | 'problem' | 'advice' | 'severity'> {
  const {origin, why} = ruling
  const doing = `${doings[expectation.action]} ${quote(maskedCommand(expectation.value))}`
  const place = origin && `${origin.file.path}:${origin.file.lines.pointAt(origin.at.start).line}`
  const addition = remedy && `add ${maskedCommand(remedy.rule)} in ${remedy.path}`
  const isEnough = remedy?.isWritten || waits
  if (!isCertain)
    return {
      id: 'unknown-answer',
      problem: `whether ${host.name} ${verbs[expectation.wanted]} ${doing} is not known, since ${maskedCommand(why ?? '')}${place ? ` (${place})` : ''}`,
      advice: isEnough && addition ? addition : 'try it on that host',
      severity: 'warning'
    }
  const does = outcomesOf(ruling).map((outcome) => verbs[outcome])
  const problem = `${host.name} ${listed(does, 'or')} ${doing}${ruling.sandboxed ? ' in its sandbox' : ''} (${place ?? 'by default'}), and the policy ${wishes[expectation.wanted]}`
  if (!isCurable)
    return {
      id: 'beyond-files',
      problem,
      advice:
        expectation.wanted === 'allow'
          ? 'no committed permission rule is known to allow just that, so leave it to each user'
          : 'no committed permission rule is known to change that, so use a hook or a sandbox',
      severity: 'warning'
    }
  if (isEnough && addition) return {id: 'missing-rule', problem, advice: addition}
  const obstacle = place
    ? `change or remove what decides at ${place}`
    : "see that the host's files load and are committed"
  return {id: 'rule-in-the-way', problem, advice: addition ? `${obstacle}, and ${addition}` : obstacle}
}
