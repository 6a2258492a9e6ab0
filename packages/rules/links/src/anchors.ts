import type {Document, Project, Report} from '@skillfence/core'
import {nearest, quote} from '@skillfence/core'
import {isUnclosedFence, type Link} from '@skillfence/rule-kit'
import GithubSlugger, {slug} from 'github-slugger'
import {toString as textOf} from 'mdast-util-to-string'
import {replacing} from './reports.js'

// Browsers and code hosts give these a meaning on any page.
const builtIn = /^(?:top|readme|L\d+(?:C\d+)?(?:-L\d+(?:C\d+)?)?|:~:.*)$/

export function anchorProblem(
  file: Document,
  link: Link,
  anchor: string,
  target: Document,
  project: Project
): Report | undefined {
  if (target.format !== 'markdown' || builtIn.test(anchor)) return undefined
  const anchors = project.index(['V10 anchors', target.path], () => anchorsOf(target))
  const wanted = fold(anchor).replace(/^user-content-/, '')
  if (target.obstacle || anchors.has(wanted) || anchors.has(fold(anchor))) return undefined
  const guess = anchors.get(nearest(wanted, anchors.keys()) ?? '/')?.replaceAll('\uFE0F', '%EF%B8%8F')
  return {
    at: link.at,
    id: 'missing-heading',
    problem: `${quote(`#${anchor}`)} is not a heading in ${target === file ? 'this file' : target.name}`,
    advice: guess ? `did you mean ${quote(`#${guess}`)}?` : 'add the heading, or correct the anchor',
    about: link.target,
    // An agent finds "Follow-up" by `#followup`.
    isPedantic: guess !== undefined && fold(guess).replaceAll('-', '') === wanted.replaceAll('-', ''),
    expected: guess
      ? replacing(
          file,
          link,
          link.target.replace(/#.*/, () => `#${guess}`)
        )
      : undefined
  }
}

/** All that the verdict on an anchor into this file depends on, as a text to compare. */
export function outlineOf(file: Document): string {
  const {all, unclosed} = file.derive(headingsInCode)
  return JSON.stringify([[...anchorsOf(file).values()], [...all], [...unclosed]])
}

/** Each anchor as it is compared, and as it must be written. */
function anchorsOf(file: Document): Map<string, string> {
  const slugger = new GithubSlugger()
  const headings = file.nodes('heading').flatMap((heading) => {
    const title = textOf(heading, {includeHtml: false, includeImageAlt: false}).normalize()
    const [, bare = '', id] = /^(.*)\{:? ?#([^\s}]+) ?\}$/.exec(title) ?? []
    return id ? [id, slugger.slug(bare.trim())] : [slugger.slug(title), slug(title.trim())]
  })
  const ids = file
    .nodes('html')
    .flatMap(({value}) => Array.from(value.matchAll(/\s(?:id|name)=["']?([^\s"'>]+)/g), ([, id = '']) => id))
  return new Map([...headings, ...ids].map((anchor) => [fold(anchor), anchor]))
}

/** Slug makers disagree on whether an emoji's variation selector stays. */
function fold(anchor: string): string {
  return anchor.normalize().toLowerCase().replaceAll('\uFE0F', '')
}

/** With `unclosed`, only in the file's last block if that never ends, which has a finding of its own. */
export function isHeadingInCode(file: Document, anchor: string, only?: 'unclosed'): boolean {
  const {all, unclosed} = file.derive(headingsInCode)
  return (only ? unclosed : all).has(fold(anchor))
}

function headingsInCode(file: Document): Record<'all' | 'unclosed', Set<string>> {
  const blocks = file.nodes('code')
  const slugsIn = (some: typeof blocks): Set<string> =>
    new Set(
      some.flatMap(({value}) =>
        Array.from(value.matchAll(/^#{1,6} +(.+)/gm), ([, title = '']) => fold(slug(title.trim())))
      )
    )
  // Only a block that follows one with a fence inside can have been opened by mistake.
  const first = blocks.findIndex(({value}) => /^ {0,3}(?:```|~~~)\w/m.test(value))
  const suspects = first === -1 ? [] : blocks.slice(first + 1)
  const last = blocks.at(-1)
  const isBroken = last !== undefined && isUnclosedFence(file, last)
  return {all: slugsIn(suspects), unclosed: slugsIn(isBroken ? [...suspects, last] : [])}
}
