// What was never meant to be shared.

import {groupsOf, insideAny, leavesOf, plural, quote, spanOf} from '@skillfence/core'
import {configRootOf} from '@skillfence/hosts'
import {configReadersOf} from '@skillfence/model'
import {spanOfMatch} from '@skillfence/rule-kit'
import type {PortabilityContext} from './options.js'

/** In a file of data the markers are a fault of syntax, and are reported as that. */
export function conflictMarkers({file, report}: PortabilityContext): void {
  if (file.format !== 'markdown' || !file.text.includes('<<<<<<<')) return
  const isCode = insideAny(file.nodes('code').map(spanOf))
  const markers = Array.from(file.text.matchAll(/^(?:<{7}|>{7})(?: .*)?$/gm), (match) => spanOfMatch(match)).filter(
    (at) => !isCode(at)
  )
  for (const [index, at] of markers.entries())
    if (file.text[at.start] === '<' && file.text[markers[index + 1]?.start ?? -1] === '>')
      report({
        at,
        id: 'merge-conflict',
        problem: 'holds the markers of a merge conflict, so a model is sent both sides',
        advice: 'keep one side, and remove the markers',
        about: 'conflict'
      })
}

/** These are the homes of no person: they are in a container or on a CI runner, or are blanks to fill in. */
const nobody =
  /^(?:user(?:name)?|you|me|name|your[\w-]*|example|shared|public|default|node|vscode|runner|ubuntu|app|agent|linuxbrew|codespace|gitpod|dev|mcp|nonroot|jovyan)$/i
const home = /(?<![\w.~:/\\}-])(?:\/+(?:home|Users)\/|[A-Za-z]:[/\\]+Users[/\\]+)([\p{L}\p{N}_.-]+)(?=[/\\])/u

export function homeFolder({file, project, report}: PortabilityContext): void {
  const readers = /(?:home|Users)[\\/]/.test(file.text) ? configReadersOf(project, file.path) : []
  const root =
    readers.some(({facts}) => !facts.isPersonal) && !project.listing.isUnshared(file.path)
      ? configRootOf(file)
      : undefined
  const found = (root ? leavesOf(root) : []).flatMap(({value, at}) => {
    const [written, person = ''] = home.exec(String(value)) ?? []
    return written && !nobody.test(person) ? {written, person, at} : []
  })
  for (const [first, ...rest] of groupsOf(found, ({person}) => person))
    report({
      at: first.at,
      id: 'home-path',
      problem: `${quote(first.written)} is one person's home folder${rest.length > 0 ? `, here and in ${plural(rest.length, 'more place')}` : ''}, which nobody else has`,
      advice: 'write a path from the project, or use a variable',
      about: `home ${first.person}`
    })
}
