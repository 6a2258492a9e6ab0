export const limits = {
  /** Claude Code skips a file above this size too. */
  bytes: 4 * 1024 * 1024,
  /** Other remark plugins walk trees by recursion, and this depth is safe for them. */
  depth: 500,
  aliases: 100,
  /** No system opens a longer path that is written in a file. */
  pathLength: 1024,
  /** Of a glob in a checked file: the stars in one name, and the globs that its braces stand for. */
  stars: 3,
  alternatives: 1000,
  /** Of a whole folder that is vetted. */
  folder: {entries: 20_000, bytes: 128 * 1024 * 1024}
}

/** Why a file cannot be checked. */
export interface Obstacle {
  cause: 'unreadable' | 'size' | 'depth' | 'aliases' | 'encoding'
  problem: string
  advice: string
  /** The size of a file that is there and is not text. */
  bytes?: number
}

export const tooDeep: Obstacle = {
  cause: 'depth',
  problem: `is nested more than ${limits.depth} levels deep`,
  advice: 'flatten it, or add the file to "ignore"'
}

export const tooManyAliases: Obstacle = {
  cause: 'aliases',
  problem: `has YAML aliases that expand more than ${limits.aliases} times`,
  advice: 'write the values out, or add the file to "ignore"'
}

export function tooLarge(bytes: number): Obstacle {
  return {
    cause: 'size',
    bytes,
    problem: `has ${bytes} bytes, limit ${limits.bytes}`,
    advice: 'split it, or add the file to "ignore"'
  }
}
