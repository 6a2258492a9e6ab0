import {groupBy, listed, plural, sum, textOfField, withCommas} from '@skillfence/core'
import {effects, wordsForTypes} from '@skillfence/hosts'
import {placeOfFile} from '@skillfence/model'
import {type FieldPath, type Meaning, meaningsAt} from '@skillfence/model/vocabulary'
import {hostNames, tokensIn, whyLines} from '@skillfence/views'
import {pathOf, spotAt} from './cursor.js'
import type {Explanation, OpenFile} from './open-file.js'
import {aboutPermissionAt} from './permission-hover.js'
import {type Destination, destinationAt} from './targets.js'
import {fieldsOfConfig} from './vocabulary.js'

export function hoverAt(open: OpenFile, offset: number): Explanation | undefined {
  // A file of rules need not have a kind.
  const ofRule = aboutPermissionAt(open, offset)
  if (ofRule || open.run.project.kinds.of(open.file.path) === undefined) return ofRule
  const spot = spotAt(open.file, offset)
  const destination = spot?.isKey ? undefined : destinationAt(open, offset)
  const told = [
    destination && {at: destination.at, paragraphs: aboutDestination(open, destination)},
    spot && {at: spot.at, paragraphs: aboutField(open, spot.trail, spot.isKey)}
  ]
  return told.find((one) => one?.paragraphs.length)
}

/** What a key does, and then what each host asks of it. An item of a list is told of by its list. */
function aboutField({run, file}: OpenFile, given: FieldPath, isKey: boolean): string[] {
  const trail = !isKey && Array.isArray(given.at(-2)?.value) ? given.slice(0, -1) : given
  const meanings = [...meaningsAt(run.project, file, trail)]
  const isOfConfig = fieldsOfConfig(run, file.path).has(pathOf(trail))
  if (!isOfConfig && meanings.every(([, meaning]) => !meaning)) return []
  const byHosts = (textOf: (meaning: Meaning | undefined) => string | undefined): [string, string][] =>
    [...groupBy(meanings, ([, meaning]) => textOf(meaning))].flatMap(([text, same]) =>
      text ? [[hostNames(same.map(([host]) => host)), text]] : []
    )
  const purposes = byHosts((meaning) => (meaning?.never ? undefined : meaning?.does))
  return [
    ...purposes.map(([hosts, text]) => (purposes.length > 1 ? `${hosts}: ${text}` : text)),
    ...byHosts(whatItAsks).map(([hosts, text]) => `${hosts}: ${text}`),
    ...(isOfConfig ? ["This project's config checks it."] : [])
  ]
}

function whatItAsks(meaning: Meaning | undefined): string {
  if (!meaning) return 'not known to read it.'
  const {never, values, types, unit, isRequired, otherwise, noun} = meaning
  if (never) return `it has no meaning here: ${never}.`
  // The values speak only of text, so a key may take a map or a list besides them.
  const besides = types.filter((type) => type === 'map' || type === 'list').map((type) => wordsForTypes([type]))
  const wanted = values ? listed([...values.map(String), ...besides], 'or') : wordsForTypes(types)
  const how = `${wanted ? `, as ${wanted}` : ''}${unit ? `, in ${unit}` : ''}`
  const consequence = otherwise && effects[otherwise.effect].verb[0].replace('@', noun)
  const otherwiseText = consequence ? ` With another ${values ? 'value' : 'type'}, it ${consequence}.` : ''
  return `${isRequired ? 'needs' : 'reads'} it${how}.${otherwiseText}`
}

function aboutDestination({run: {project}}: OpenFile, {path, imported, name}: Destination): string[] {
  const tokens = (texts: string[]): string => {
    const count = sum(texts.map(tokensIn))
    return count === 1 ? '1 token' : `${withCommas(count)} tokens`
  }
  if (imported?.length === 0) return [`${path} has been imported already, so this adds nothing.`]
  if (imported) {
    const more = imported.length > 1 ? `, with the ${plural(imported.length - 1, 'file')} that it imports` : ''
    return [
      `${path} adds about ${tokens(imported.map((one) => project.file(one).text))} wherever this file loads${more}.`
    ]
  }
  const file = project.file(path)
  if (name === undefined || !placeOfFile(project, path)) return []
  const cost = `About ${tokens([`${name}: ${textOfField(file.field('description')) ?? ''}`])} always, and ${tokens([file.text.slice(file.bodyStart)])} when used.`
  return [
    ...whyLines(project, path)
      .slice(1)
      .map((line) => line.trim()),
    cost
  ]
}
