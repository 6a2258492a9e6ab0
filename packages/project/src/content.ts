import {isUtf8} from 'node:buffer'
import fs from 'node:fs'
import {type Fault, limits, tooLarge} from './limits.js'

export interface Content {
  /** Without its byte order mark, as parsers see it. Empty when there is a fault. */
  text: string
  bom: boolean
  fault?: Fault
}

export const missing: Content = unreadable('it does not exist', 'create it, or mend the path')

export function contentOf(raw: string): Content {
  const bytes = raw.length > limits.bytes / 3 ? Buffer.byteLength(raw) : 0
  if (bytes > limits.bytes) return failed(tooLarge(bytes))
  const bom = raw.startsWith('\uFEFF')
  return {text: bom ? raw.slice(1) : raw, bom}
}

/** The text as it is saved, with its byte order mark. */
export function rawOf({text, bom}: Content): string {
  return bom ? `\uFEFF${text}` : text
}

export function readContentAt(absolute: string): Content {
  try {
    return readFile(absolute)
  } catch (error) {
    const {code = String(error)} = error as NodeJS.ErrnoException
    return code === 'ENOENT' ? missing : unreadable(code, 'check that it is a file and may be read')
  }
}

let scratch: Buffer | undefined

/** One buffer serves all files, and is a byte longer than the limit, so no size need be asked for first. */
function readBytes(absolute: string): Buffer {
  scratch ??= Buffer.allocUnsafeSlow(limits.bytes + 1)
  const descriptor = fs.openSync(absolute, 'r')
  try {
    let size = 0
    for (let read = 1; read > 0 && size < scratch.length; size += read)
      read = fs.readSync(descriptor, scratch, size, scratch.length - size, null)
    return scratch.subarray(0, size)
  } finally {
    fs.closeSync(descriptor)
  }
}

function readFile(absolute: string): Content {
  const bytes = readBytes(absolute)
  if (bytes.length > limits.bytes) return failed(tooLarge(fs.statSync(absolute).size))
  const encoding = wrongEncoding(bytes)
  return encoding
    ? failed({cause: 'encoding', problem: encoding, advice: 'save the file as UTF-8'})
    : contentOf(bytes.toString())
}

function wrongEncoding(bytes: Buffer): string | undefined {
  const {0: first, 1: second, 2: third, 3: fourth} = bytes
  const marked = (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff)
  const unmarked = (first === 0 && third === 0 && second) || (second === 0 && fourth === 0 && first)
  if (marked || unmarked) return 'saved as UTF-16'
  if (isUtf8(bytes)) return undefined
  const lines = bytes.toString('latin1').split(/\r\n|\r|\n/)
  return `invalid UTF-8 on line ${lines.findIndex((line) => !isUtf8(Buffer.from(line, 'latin1'))) + 1}`
}

export function unreadable(reason: string, advice: string): Content {
  return failed({cause: 'unreadable', problem: `cannot be read (${reason})`, advice})
}

function failed(fault: Fault): Content {
  return {text: '', bom: false, fault}
}
