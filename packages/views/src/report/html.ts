// One page that needs nothing else. It can be read with no script, which only adds sorting and searching.

import {digestOf, fewOf, oneLine, plural} from '@skillfence/core'
import {inert} from '@skillfence/reporters'
import {script} from './script.js'
import {style} from './style.js'
import type {Table, TableCell, TableSet} from './tables.js'

function asText(text: string): string {
  return inert(oneLine(text)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
}

const hashOf = (source: string): string => `'sha256-${Buffer.from(digestOf(source), 'hex').toString('base64')}'`

/** With more lines than this, a list of places is folded. */
const mostLines = 6

function listOf(places: NonNullable<TableCell['places']>): string {
  const lines = places.flatMap(({projects, files}) => [
    `<dt>${asText(projects.join(', '))} </dt>`,
    ...files.map((file) => `<dd>${asText(file)} </dd>`)
  ])
  const [list, projects] = [`<dl>${lines.join('')}</dl>`, places.flatMap((place) => place.projects)]
  return lines.length > mostLines || projects.length > mostLines
    ? `<details><summary>${asText(fewOf(projects, 3))} </summary>${list}</details>`
    : list
}

/** A title breaks at a space or a slash, and never inside a flag or a name. */
function titleOf(column: string): string {
  return column
    .split(' ')
    .map((word) =>
      word
        .split(/(?<=\/)/)
        .map((part) => `<span>${asText(part)}</span>`)
        .join('<wbr>')
    )
    .join(' ')
}

function cell({text, number, share, tone, isCode, places}: TableCell, column: string): string {
  const tag = isCode ? 'code' : 'span'
  const shown = places ? listOf(places) : asText(text)
  const content = tone || isCode ? `<${tag}${tone ? ` class="${tone}"` : ''}>${shown}</${tag}>` : shown
  const attributes = `data-column="${asText(column)}"${number === undefined ? '' : ` data-number="${number}"`}`
  return share === undefined
    ? `<td ${attributes}>${content}</td>`
    : `<td ${attributes} class="chart"><b>${content}</b><svg aria-hidden="true"><rect height="100%" width="${(share * 100).toFixed(1)}%"/></svg></td>`
}

function section({id, title, lead, columns, rows, empty}: Table): string {
  const heads = columns.map((column, index) => {
    const {number, share} = rows[0]?.[index] ?? {}
    return `<th scope="col"${number !== undefined && share === undefined ? ' class="number"' : ''}>${titleOf(column)}</th>`
  })
  const body = rows.map((row) => `<tr>${row.map((value, index) => cell(value, columns[index] ?? '')).join('')}</tr>`)
  const table = `<p>${asText(lead)}</p>
<table aria-labelledby="${id}-title">
<thead><tr>${heads.join('')}</tr></thead>
<tbody>
${body.join('\n')}
</tbody>
</table>`
  return `<section id="${id}">
<h2 id="${id}-title">${title} <small>${rows.length}</small></h2>
${rows.length > 0 ? table : `<p>${empty}</p>`}
</section>`
}

export function html({title, totals, tables}: TableSet): string {
  // The policy is a second guard: were some text ever to become markup, it could still run and fetch nothing.
  const policy = `default-src 'none'; img-src data:; style-src ${hashOf(style)}; script-src ${hashOf(script)}; base-uri 'none'; form-action 'none'`
  const tiles = totals.map(({label, count}) => `<li>${plural(count, label).replace(/^\S+/, '<b>$&</b>')}</li>`)
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<header>
<h1>${title}</h1>
<p>What coding agents are told and may do, as Skillfence reads it from each project's files. Files in home folders are left out.</p>
<ul>${tiles.join('')}</ul>
</header>
<nav aria-label="Search and sections">
<input type="search" aria-label="Search all tables" placeholder="Search all tables" hidden>
${tables.map(({id, title: name}) => `<a href="#${id}">${name}</a>`).join('\n')}
</nav>
<main>
<p role="status"></p>
${tables.map(section).join('\n')}
</main>
<script>${script}</script>
</body>
</html>
`
}
