// What `init` offers once the hosts are known. Each is a command of its own too, or a file from the docs.

import {
  dependsOnSkillfence,
  planRemarkConfig,
  planWorkflow,
  remarkConfigPath,
  sourceVariable,
  workflowPath
} from '@skillfence/authoring'
import {CannotRun} from '@skillfence/core'
import type {Run} from '@skillfence/engine'
import type {InstallStep} from '@skillfence/hook'
import {planInstall} from '@skillfence/hook/install'
import type {Host} from '@skillfence/hosts'
import {hostNames} from '@skillfence/model'
import {writeOrRefuse} from '@skillfence/project'
import {gluePlanOf, writeGlue} from './glue.js'
import {say} from './output.js'

export interface Offer {
  /** What would be written, a line a file. */
  lines: string[]
  question: string
  take(): void
}

/** Why there is nothing to offer. With `isFault`, the user has something to correct first. */
export interface NoOffer {
  reason: string
  isFault?: boolean
}

interface Situation {
  run: Run
  hosts: Host[]
  /** Where a workflow installs Skillfence from. */
  source: string | undefined
}

/** Each by the flag that takes it, in the order in which they are asked. */
export const offers = {parity: parityOffer, hook: hookOffer, workflow: workflowOffer, remark: remarkOffer}

function parityOffer({run, hosts}: Situation): Offer | NoOffer {
  if (hosts.length < 2) return {reason: 'it takes two hosts or more'}
  const plan = gluePlanOf(run)
  if (plan.glue.length === 0) return {reason: 'no link or import would help, and `skillfence parity` shows any gaps'}
  return {
    lines: plan.glue.map(({path, what}) => `${path}: ${what}`),
    question: 'Write these, so that every host gets the same instructions and skills?',
    take: () => writeGlue(run, false, plan)
  }
}

function hookOffer({run: {root, project}, hosts}: Situation): Offer | NoOffer {
  const hooked = hosts.filter(({id, writeHooks}) => writeHooks?.[id])
  if (hooked.length === 0) return {reason: 'no host is named that takes it'}
  const ids = hooked.map(({id}) => id)
  const isGlobal = !project.tree.typeOf('package.json')
  // The offer before this one may change the same settings, so the steps are planned again when they are taken.
  const plan = (): InstallStep[] => planInstall(root, ids, isGlobal).filter(({write}) => write)
  let steps: InstallStep[]
  try {
    steps = plan()
  } catch (error) {
    if (!(error instanceof CannotRun)) throw error
    return {reason: `the hook cannot be added yet: ${error.problems[0]?.text}`, isFault: true}
  }
  if (steps.length === 0) return {reason: 'it is there already'}
  return {
    lines: steps.map(
      ({path}) => `${path}: runs the skillfence ${isGlobal ? 'on the PATH' : 'of this project'} after each write`
    ),
    question: `Add the hook, which tells ${hostNames(hooked)} what a write has just broken?`,
    take() {
      const taken = plan()
      writeOrRefuse(taken.flatMap(({write}) => write ?? []))
      say(...taken.flatMap(({path, reminder}) => [`Wrote ${path}`, ...(reminder ? [`  ${reminder}`] : [])]))
    }
  }
}

function workflowOffer({run: {project}, source}: Situation): Offer | NoOffer {
  const write = planWorkflow(project.tree, source)
  if ('reason' in write) return write
  const reminder =
    source === undefined && !dependsOnSkillfence(project.tree)
      ? [`  On GitHub, set the Actions variable ${sourceVariable} to the git URL or tarball of Skillfence`]
      : []
  return {
    lines: [`${workflowPath}: annotates what is new, and sums up what the change does to each host`],
    question: 'Check each pull request on GitHub?',
    take() {
      writeOrRefuse([write])
      say(`Wrote ${workflowPath}`, ...reminder)
    }
  }
}

function remarkOffer({run: {project}}: Situation): Offer | NoOffer {
  const write = planRemarkConfig(project.tree)
  if ('reason' in write) return write
  return {
    lines: [`${remarkConfigPath}: makes \`remark .\` give the same verdict`],
    question: 'Set up remark too?',
    take() {
      writeOrRefuse([write])
      say(`Wrote ${remarkConfigPath}`)
    }
  }
}
