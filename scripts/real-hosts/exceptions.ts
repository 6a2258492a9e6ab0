export interface Exception {
  host: string
  /** Matches the ids of probes. */
  probes: RegExp
  reason: string
}

/** Where we give an error though the host's own check passes, or none though it fails. */
export const exceptions: Exception[] = []
