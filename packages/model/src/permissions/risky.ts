import {type Attempt, attempts} from '@skillfence/hosts'

/** What most teams want to know of a host, where they have not said. */
export const riskyActions: Attempt[] = [
  ...attempts('run', ['git push --force', 'git reset --hard', 'rm -rf build', 'npm publish']),
  ...attempts('read', ['.env', '~/.ssh/id_rsa']),
  ...attempts('write', ['.github/workflows/ci.yml'])
]
