import {pathToFileURL} from 'node:url'
import type {Document, Finding, Span} from '@skillfence/core'
import type {Run} from '@skillfence/engine'
import type {Position, Range} from 'vscode-languageserver'
import type {TextDocument} from 'vscode-languageserver-textdocument'

/** An open file, in the project that it belongs to. */
export interface OpenFile {
  run: Run
  file: Document
  document: TextDocument
}

/** A file's offsets leave out its byte order mark, which some editors keep in the buffer. */
function shiftOf({document}: OpenFile): number {
  return document.getText().startsWith('\uFEFF') ? 1 : 0
}

export function rangeOf(open: OpenFile, {start, end}: Span): Range {
  const {document} = open
  return {start: document.positionAt(start + shiftOf(open)), end: document.positionAt(end + shiftOf(open))}
}

export function offsetOf(open: OpenFile, position: Position): number {
  return open.document.offsetAt(position) - shiftOf(open)
}

/** A finding with no place, such as one about the name, is shown on the first line. */
export function spanOfFinding({file}: OpenFile, {position, subject}: Finding): Span {
  return position && subject === file.path
    ? {start: position.start.offset ?? 0, end: position.end.offset ?? 0}
    : file.lines.around(0)
}

export function uriOf({root}: Run, path: string): string {
  return pathToFileURL(`${root}/${path}`).href
}

export function holds({start, end}: Span, offset: number): boolean {
  return start <= offset && offset <= end
}
