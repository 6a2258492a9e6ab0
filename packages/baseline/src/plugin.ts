// `skillfence/baseline`: the baseline as a unified plugin, to be put after rules that are used alone.

import nodePath from 'node:path'
import {type Finding, masked, messageOf, printable, toProjectPath} from '@skillfence/core'
import {Disk, FileTree, findRoot, realFolder, withRealFolders} from '@skillfence/project'
import type {Root} from 'mdast'
import type {VFile} from 'vfile'
import {Postprocessor} from './postprocess.js'
import {readBaseline} from './read.js'

/** What rules that are used alone leave in `file.data.skillfence`. The preset leaves nothing, since it has obeyed the baseline. */
export interface Traces {
  /** The ids of the rules that ran. */
  ran: Set<string>
  findings: Map<VFile['messages'][number], Finding>
}

export function tracesIn({data}: VFile): Traces {
  data.skillfence ??= {ran: new Set(), findings: new Map()}
  return data.skillfence as Traces
}

/** Drops the messages that the baseline holds, and adds an error for each of its entries that no longer fires. */
export default function baseline(): (tree: Root, file: VFile) => undefined {
  return (_tree, file) => {
    if (!file.path) return
    const absolute = withRealFolders(nodePath.resolve(file.cwd, file.path))
    const root = findRoot(nodePath.dirname(absolute), realFolder(file.cwd))
    const {ran, findings} = tracesIn(file)
    // Alone, a rule warns unless it is told otherwise, so a message is held whatever its severity.
    const asErrors = new Map(
      [...findings].map(([message, finding]): [Finding, VFile['messages'][number]] => [
        {...finding, severity: 'error'},
        message
      ])
    )
    const postprocessor = new Postprocessor(readBaseline(new FileTree(new Disk(root))), () => 'prune')
    const {findings: left} = postprocessor.apply(toProjectPath(root, absolute) ?? '', [...asErrors.keys()], (rule) =>
      ran.has(rule)
    )
    const kept = new Set(left.map((finding) => asErrors.get(finding)))
    file.messages = file.messages.filter((message) => !findings.has(message) || kept.has(message))
    for (const finding of left.filter((one) => !asErrors.has(one)))
      file.message(printable(masked(messageOf(finding))), {
        place: finding.position,
        ruleId: finding.rule,
        source: 'remark-lint'
      }).fatal = true
  }
}
