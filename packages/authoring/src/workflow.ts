import {checkoutOf, type FileTree, type Write} from '@skillfence/project'

export const workflowPath = '.github/workflows/skillfence.yml'

const installs = [
  ['package-lock.json', 'npm ci'],
  ['pnpm-lock.yaml', 'corepack enable && pnpm install --frozen-lockfile'],
  ['yarn.lock', 'corepack enable && yarn install']
] as const

/** A GitHub workflow that runs the action from the project's own install. Nothing where that cannot run, or one is there. */
export function planWorkflow(tree: FileTree): Write | undefined {
  const hasOne = [...(tree.entries('.github/workflows/')?.keys() ?? [])].some(
    (name) => name.startsWith('skillfence.') || tree.read(`.github/workflows/${name}`).text.includes('skillfence')
  )
  if (hasOne || !tree.typeOf('package.json') || checkoutOf(tree.disk.root) !== tree.disk.root) return undefined
  const [, install = 'npm install'] = installs.find(([lock]) => tree.typeOf(lock)) ?? []
  const text = `name: skillfence

on:
  pull_request:
  merge_group:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: ${install}
      - uses: ./node_modules/skillfence
`
  return tree.writeOf(workflowPath, text)
}
