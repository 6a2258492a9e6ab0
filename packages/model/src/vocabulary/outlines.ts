// A whole file as one shape for each host that reads it, put together from the facts that the check goes by.

import {childOf, type Document, listed, own, type Project, quote} from '@skillfence/core'
import {
  configRootOf,
  documented,
  type EventFacts,
  type HookFacts,
  type Host,
  keysOf,
  type ServerFacts,
  type Shape,
  toolsOf
} from '@skillfence/hosts'
import {type Glossary, glossaries, sharedGlossary, type Term, type Terms} from '@skillfence/hosts/glossaries'
import {configReadersOf} from '../discover/configs.js'
import {listedPlaceOf} from '../discover/place.js'
import {scopedRulesOf} from '../instructions/scoped.js'

/** A shape, with the words for it. */
export interface Outline extends Shape {
  /** Here starts a thing with a name and a glossary of its own, such as a hook in a settings file. */
  part?: NamedPart
  term?: Partial<Term>
  unit?: string
  /** Whether several of the values that it offers may stand in one text. */
  joins?: boolean
  each?: Outline
  keys?: Record<string, Outline>
  by?: [NonNullable<Shape['by']>[0], Record<string, Outline>]
  also?: Outline[]
}

export interface NamedPart {
  noun: string
  /** The host's own terms, each of which is a key that it reads. */
  terms: Terms | undefined
  /** Terms for the keys that it is otherwise known to read. */
  shared?: Terms | undefined
}

const glossaryOf = ({id}: Host): Glossary => own(glossaries, id) ?? {}

export function outlinesOf(project: Project, file: Document): {host: Host; outline: Outline}[] {
  const ofRules = scopedRulesOf(project, file.path).map(({reader: {host}, facts}) => ({
    host,
    outline: {...facts.fields, part: {noun: 'rule', terms: glossaryOf(host).rule, shared: sharedGlossary.rule}}
  }))
  return [...ofListed(project, file), ...ofRules, ...ofConfig(project, file)]
}

function ofListed(project: Project, file: Document): {host: Host; outline: Outline}[] {
  const place = listedPlaceOf(project, file.path)
  if (!place) return []
  const {type, plugin, readers} = place
  return readers.flatMap(({host}) => {
    const facts = host[type]
    if (!facts) return []
    const fields = (plugin && facts.pluginFields) || facts.fields
    const keys = {...keysOf(facts.otherKeys ?? [], {}), ...facts.fields.keys}
    const more: Record<string, Outline> = {
      ...keysOf(Object.keys(keys), {}),
      ...(facts.hasHooks && host.hooks && {hooks: ofHooks(host, host.hooks)}),
      ...(keys.model && {model: {term: {offers: host.models?.aliases ?? []}}})
    }
    const part = {noun: type, terms: glossaryOf(host)[type], shared: sharedGlossary[type]}
    return {host, outline: {...fields, part, also: [...(fields.also ?? []), {keys: more}]}}
  })
}

function ofConfig(project: Project, file: Document): {host: Host; outline: Outline}[] {
  return configReadersOf(project, file.path).map(({host, facts}) => {
    const {shape = {}, hooksAt, hooksIn, serversAt, noun = 'file', manifest} = facts
    // In a manifest these keys may hold paths instead, which its own shape knows.
    const typed = (outline: Outline): Outline => (manifest ? outline : {...outline, is: 'map'})
    const hooks = host.hooks && ofHooks(host, {...host.hooks, ...facts.hooks})
    const keys = {
      ...(hooksAt && hooks && {[hooksAt]: typed(hooks)}),
      ...(serversAt && host.servers && {[serversAt]: typed(ofServers(host, {...host.servers, ...facts.servers}))})
    }
    // A file of hooks alone may have its events at the top, or under names that its author chose.
    const root = hooksIn && configRootOf(file)
    const [{events} = {events: undefined}] = root ? hooksIn(root) : []
    const inHooks =
      !hooks || !events ? [] : events === root ? [hooks] : root?.children.includes(events) ? [{each: hooks}] : []
    const part = {noun, terms: own(glossaryOf(host).configs, facts.path), shared: manifest && sharedGlossary.manifest}
    return {host, outline: {...shape, part, also: [...(shape.also ?? []), {keys}, ...inHooks]}}
  })
}

function ofServers(host: Host, {server, timeoutInMilliseconds}: ServerFacts): Outline {
  const timeouts = timeoutInMilliseconds ? {[timeoutInMilliseconds]: timeoutIn('milliseconds')} : {}
  return {
    ...(server.outcome && {outcome: server.outcome}),
    part: {noun: 'server', terms: undefined},
    term: {does: 'MCP servers, by name.'},
    each: {
      ...server,
      part: {noun: 'server', terms: glossaryOf(host).server, shared: sharedGlossary.server},
      term: {does: 'An MCP server, by the name that its tools are known under.'},
      also: [...(server.also ?? []), {keys: timeouts}]
    }
  }
}

function timeoutIn(unit: HookFacts['timeout']['unit']): Outline {
  return {unit, term: {example: unit === 'seconds' ? 60 : 60_000}}
}

function ofHooks(host: Host, facts: HookFacts): Outline {
  const events = Object.entries(facts.events).map(([name, event]): [string, Outline] => [
    name,
    {
      is: 'list',
      outcome: facts.malformed.event,
      term: {does: aboutEvent(host, name, event)},
      each: ofEntry(host, facts, event)
    }
  ])
  return {
    outcome: {effect: 'unrun', basis: facts.basis},
    part: {noun: 'hook', terms: undefined},
    term: {does: 'What to run at each event, by the name of the event.'},
    keys: Object.fromEntries(events)
  }
}

function aboutEvent(host: Host, name: string, {like = name, guards}: EventFacts): string {
  const {events} = glossaryOf(host)
  const term = own(events, name) ?? own(events, like) ?? own<string>(sharedGlossary.events, like) ?? 'An event.'
  return `${typeof term === 'string' ? term : term.does}${guards ? ' A hook can stop the call.' : ''}`
}

/** An item under an event: a group of handlers, or a handler alone. */
function ofEntry(host: Host, facts: HookFacts, event: EventFacts): Outline {
  const {handler: shape, layout, malformed, timeout} = facts
  const types = event.types && {type: {values: event.types, outcome: documented('unrun')}}
  const handler: Outline = {
    ...shape,
    part: {noun: 'hook', terms: glossaryOf(host).handler, shared: sharedGlossary.handler},
    also: [...(shape.also ?? []), {keys: {...keysOf(timeout.keys, timeoutIn(timeout.unit)), ...types}}]
  }
  const term = {does: 'The hooks to run, where the matcher fits.'}
  const group: Outline = {keys: {hooks: {is: 'list', outcome: malformed.group, term, each: handler}}}
  const keys = {matcher: ofMatcher(facts, event)}
  return layout === 'either'
    ? {keys, by: [(entry) => (childOf(entry, 'hooks') ? 'group' : 'handler'), {group, handler}]}
    : {keys, also: [layout === 'flat' ? handler : group]}
}

function ofMatcher({malformed, exactMatcher, comparesValuesExactly}: HookFacts, event: EventFacts): Outline {
  const {matches} = event
  if (matches === 'nothing') return {never: 'this event takes no matcher, so remove it'}
  const tools = toolsOf(event)
  const pattern = `a regular expression${tools?.isAnchored ? ' for the whole name' : ''}`
  const form = exactMatcher ? `names with | between them, or ${pattern}` : pattern
  const values = Array.isArray(matches) ? matches : []
  const does = tools
    ? `Picks the tools whose calls run these hooks, as ${form}. ${quote(tools.everything[0] ?? '')} fits all.`
    : values.length > 0
      ? `Picks when these hooks run: ${comparesValuesExactly ? 'just one' : 'any'} of ${listed(values, 'and')}.`
      : 'Narrows the occasions on which these hooks run.'
  return {is: 'text', outcome: malformed.matcher, joins: true, term: {does, offers: tools?.names ?? values}}
}
