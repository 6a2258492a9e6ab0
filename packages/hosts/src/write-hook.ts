import {earlierHookCommands} from '@skillfence/core'
import type {WriteHook} from './facts.js'

/** In seconds. */
export const hookTimeout = 20

/** Node finds the package from the host's working folder upward, and says nothing when it is not installed. */
export const hookScript = "try{require('skillfence/hook')}catch{}"

/** It is the same in sh and in PowerShell, and never fails the host's tool call. */
export function hookCommand(isGlobal: boolean): string {
  return `${isGlobal ? 'skillfence hook' : `node -e "${hookScript}"`}; exit 0`
}

/** Whether a value is a command that some release has installed. One that only speaks of the hook is the user's. */
export function isHookCommand(value: unknown): boolean {
  return [hookCommand(true), hookCommand(false), ...earlierHookCommands].includes(value)
}

/** The entry of a host whose handlers stand in groups with a matcher. */
export function groupFor(matcher: string, timeout = hookTimeout): (command: string) => object {
  return (command) => ({matcher, hooks: [{type: 'command', command, timeout}]})
}

/** What `hook install` writes, by the name that it is given. */
export type WriteHooks = Record<string, WriteHook>
