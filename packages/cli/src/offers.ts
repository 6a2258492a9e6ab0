// What `init` offers once the hosts are known. Each is a command of its own too, or a file from the docs.

import {planWorkflow, workflowPath} from '@skillfence/authoring'
import {attempt, CannotRun, listed} from '@skillfence/core'
import type {Run} from '@skillfence/engine'
import type {InstallStep} from '@skillfence/hook'
import {planInstall} from '@skillfence/hook/install'
import type {Host} from '@skillfence/hosts'
import {writeOrRefuse} from '@skillfence/project'
import {gluePlanOf, writeGlue} from './glue.js'
import {say} from './output.js'

export interface Offer {
  /** What would be written, a line a file. */
  lines: string[]
  question: string
  take(): void
}

export function glueOffer(run: Run): Offer | undefined {
  const plan = gluePlanOf(run)
  if (plan.glue.length === 0) return undefined
  return {
    lines: plan.glue.map(({path, what}) => `${path}: ${what}`),
    question: 'Write this glue, so that every host gets the same instructions and skills?',
    take: () => writeGlue(run, false, plan)
  }
}

export async function hookOffer({root, project}: Run, hosts: Host[]): Promise<Offer | undefined> {
  const hooked = hosts.filter(({id, writeHooks}) => writeHooks?.[id])
  const isGlobal = !project.tree.typeOf('package.json')
  // The glue may change the same settings, so the steps are planned again when they are taken.
  const plan = (): InstallStep[] =>
    planInstall(
      root,
      hooked.map(({id}) => id),
      isGlobal
    ).filter(({write}) => write)
  const steps = await attempt(
    () => (hooked.length > 0 ? plan() : []),
    (error) => {
      if (!(error instanceof CannotRun)) throw error
      say('', `The hook cannot be added yet: ${error.problems[0]?.text}`)
      return []
    }
  )
  if (steps.length === 0) return undefined
  return {
    lines: steps.map(
      ({path}) => `${path}: runs the skillfence ${isGlobal ? 'on the PATH' : 'of this project'} after each write`
    ),
    question: `Add the hook, which tells ${listed(
      hooked.map(({name}) => name),
      'and'
    )} what a write has just broken?`,
    take() {
      const taken = plan()
      writeOrRefuse(taken.flatMap(({write}) => write ?? []))
      say(...taken.flatMap(({path, reminder}) => [`Wrote ${path}`, ...(reminder ? [`  ${reminder}`] : [])]))
    }
  }
}

export function workflowOffer({project}: Run): Offer | undefined {
  const write = planWorkflow(project.tree)
  if (!write) return undefined
  return {
    lines: [`${workflowPath}: annotates what is new, and sums up what the change does to each host`],
    question: 'Check each pull request on GitHub?',
    take() {
      writeOrRefuse([write])
      say(`Wrote ${workflowPath}`)
    }
  }
}
