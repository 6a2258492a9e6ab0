import {createRequire} from 'node:module'
import nodePath from 'node:path'
import {writeFiles} from '@skillfence/baseline'
import {planInstall} from '@skillfence/hook/install'
import {parse} from '../arguments.js'
import {note, say} from '../output.js'
import {workingRoot} from '../targets.js'

/** `skillfence hook install`. The hook itself is told apart earlier, in bin.ts. */
export function run([, ...args]: string[]): number {
  const root = workingRoot()
  const steps = planInstall(root, parse(args, {}).positionals)
  for (const {path, text, reminder} of steps) {
    if (text !== undefined) writeFiles(root, [[path, text]])
    say(text === undefined ? `${path} already runs the hook` : `Wrote ${path}`, ...(reminder ? [`  ${reminder}`] : []))
  }
  try {
    createRequire(nodePath.join(root, 'index.js')).resolve('skillfence/hook')
  } catch {
    note('The hook stays silent until skillfence is installed in this project: npm install --save-dev skillfence')
  }
  return 0
}
