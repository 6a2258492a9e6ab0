import fs from 'node:fs'
import {limits, type Obstacle, tooLarge} from '@skillfence/core'

export interface Content {
  /** Without its byte order mark, as parsers see it. Empty when there is an obstacle. */
  text: string
  bom: boolean
  obstacle?: Obstacle
}

export const missing: Content = unreadable('it does not exist', 'create it, or correct the path')

export function contentOf(raw: string): Content {
  const bytes = raw.length > limits.bytes / 3 ? Buffer.byteLength(raw) : 0
  if (bytes > limits.bytes) return failed(tooLarge(bytes))
  const bom = raw.startsWith('\uFEFF')
  return {text: bom ? raw.slice(1) : raw, bom}
}

/** The text as it is saved, with its byte order mark. */
export function rawOf({text, bom}: Pick<Content, 'text' | 'bom'>): string {
  return bom ? `\uFEFF${text}` : text
}

const utf8 = new TextDecoder('utf-8', {fatal: true, ignoreBOM: true})

export function decode(bytes: Uint8Array): Content {
  if (bytes.length > limits.bytes) return failed(tooLarge(bytes.length))
  try {
    return contentOf(utf8.decode(bytes))
  } catch {
    return failed({
      cause: 'encoding',
      bytes: bytes.length,
      problem: 'is not UTF-8 (it may be UTF-16 or Latin-1)',
      advice: 'save the file as UTF-8'
    })
  }
}

export function readContentAt(absolute: string): Content {
  try {
    const {size} = fs.statSync(absolute)
    return size > limits.bytes ? failed(tooLarge(size)) : decode(fs.readFileSync(absolute))
  } catch (error) {
    const {code = String(error)} = error as NodeJS.ErrnoException
    return code === 'ENOENT' ? missing : unreadable(code, 'check that it is a file and may be read')
  }
}

export function unreadable(reason: string, advice: string): Content {
  return failed({cause: 'unreadable', problem: `cannot be read (${reason})`, advice})
}

function failed(obstacle: Obstacle): Content {
  return {text: '', bom: false, obstacle}
}
