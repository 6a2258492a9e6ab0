/** In seconds. */
export const hookTimeout = 20

/** Node finds the package from the host's working folder upward, and says nothing when it is not installed. */
export const hookScript = "try{require('skillfence/hook')}catch{}"

/** It is the same in sh and in PowerShell, and never fails the host's tool call. */
export function hookCommand(isGlobal: boolean): string {
  return `${isGlobal ? 'skillfence hook' : `node -e "${hookScript}"`}; exit 0`
}
