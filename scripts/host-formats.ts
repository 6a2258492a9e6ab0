// docs/host-formats.md, which comes from the hosts' facts.

import {groupBy, toList} from '@skillfence/core'
import {
  allHosts,
  type ConfigFacts,
  effects,
  type GrantFacts,
  type Host,
  type ListedFacts,
  type Outcome,
  type Shape,
  toolsOf
} from '@skillfence/hosts'
import {table} from './real-hosts/page.js'

const opening = `# Host formats

Where each host looks, and what it asks of what it finds there. \`npm run docs\` writes this page from the hosts' modules.

"Otherwise" is what the host does about a value that does not fit, and how we know. "Does" is what \`diff\` and \`vet\` take a
key to do.`

function outcomeText(outcome: Outcome | undefined): string {
  return outcome ? `${effects[outcome.effect].verb[0].replace('this @', 'it')} (${outcome.basis})` : ''
}

/** One row for each key that something is asked of. */
function keysIn(
  shape: Shape | undefined,
  label: string,
  inherited?: Outcome
): [key: string, takes: string, otherwise: string][] {
  if (!shape) return []
  const {
    is,
    required,
    notBlank,
    values,
    form,
    most,
    never,
    needsOneOf,
    each,
    keys = {},
    by,
    also = [],
    outcome = inherited
  } = shape
  const takes = [
    never && 'no value at all',
    required && 'required',
    notBlank && 'not blank',
    toList(is).join(' or '),
    values && `one of ${values.join(', ')}`,
    form && `${form[1]} (${form[0]})`,
    most && `at most ${most} characters`,
    needsOneOf && `needs ${needsOneOf.join(' or ')}`,
    shape.otherKeys && 'no other keys'
  ].filter(Boolean)
  const inner = (key: string): string => (label ? `${label}.${key}` : key)
  return [
    ...(takes.length > 0
      ? [[label || '(whole)', takes.join('; '), outcomeText(outcome)] as [string, string, string]]
      : []),
    ...keysIn(each, inner('*'), outcome),
    ...Object.entries(keys).flatMap(([key, wanted]) => keysIn(wanted, inner(key), outcome)),
    ...Object.entries(by?.[1] ?? {}).flatMap(([name, wanted]) =>
      keysIn(wanted, `${label}(${name || 'untyped'})`, outcome)
    ),
    ...also.flatMap((wanted) => keysIn(wanted, label, outcome))
  ]
}

function section(title: string, lines: unknown[], shape?: Shape): string[] {
  const rows = [...groupBy(keysIn(shape, ''), ([, ...rest]) => rest.join('\0'))].map(([rest, same]) => [
    [...new Set(same.map(([key]) => key))].join(', '),
    ...rest.split('\0')
  ])
  const facts = lines.filter(Boolean).join(' ')
  return [
    `### ${title}`,
    ...(facts ? [facts] : []),
    ...(rows.length > 0 ? [table(['Key', 'Takes', 'Otherwise'], rows)] : [])
  ]
}

const basisText = (basis: string): string => `This is ${basis}.`
const code = (names: readonly string[]): string => names.map((name) => `\`${name}\``).join(', ')
const line = (lead: string, names: readonly string[] | undefined): string =>
  names?.length ? `${lead} ${code(names)}.` : ''

function configSection(
  title: string,
  {broken, allows, shape, manifest, belongsIn, grants, serversAt, hooksAt, source}: ConfigFacts
): string[] {
  if (belongsIn) return []
  const lines = [
    `With broken syntax, the host ${outcomeText(broken)}.`,
    allows && `It may have ${allows.join(' and ')}.`,
    line('It needs', manifest?.required),
    line('Paths stand in', manifest?.pathKeys),
    line('It also knows', shape?.knows),
    serversAt && line('Servers stand in', [serversAt]),
    hooksAt && line('Hooks stand in', [hooksAt]),
    source && `[Source](${source}).`
  ]
  return [...section(title, lines, shape), ...grantTable(grants)]
}

function grantTable(grants: GrantFacts[] = []): string[] {
  const same = groupBy(
    grants,
    ({does, words}) => `${typeof does === 'string' ? does : 'depends on its value'}\0${words}`
  )
  const rows = [...same].map(([rest, all]) => [all.map(({at}) => at).join(', '), ...rest.split('\0')])
  return rows.length > 0 ? [table(['Key', 'Does', 'In words'], rows)] : []
}

function hookSection({hooks}: Host): string[] {
  if (!hooks) return []
  const events = Object.entries(hooks.events)
  const rows = [
    ...groupBy(events, ([, event]) => JSON.stringify([event.matches, event.types, event.payload])).values()
  ].flatMap((same) =>
    same
      .slice(0, 1)
      .map(([, event]) => [
        same.map(([name]) => name).join(', '),
        toolsOf(event) ? 'a tool' : toList<unknown>(event.matches).join(', '),
        event.types?.join(', ') ?? '',
        event.payload?.join(', ') ?? ''
      ])
  )
  const lines = [
    hooks.timeout.keys.length > 0 &&
      `Its timeout, ${code(hooks.timeout.keys)}, is in ${hooks.timeout.unit ?? 'a unit that it tells from the size'}.`,
    line('It also runs the hooks in', hooks.borrows),
    line('It runs those only on', hooks.borrowedEvents),
    hooks.ignoresMatchers && 'It ignores matchers.',
    line('A command stands in', hooks.commandKeys),
    `Its layout is ${hooks.layout}.`,
    ...Object.entries(hooks.malformed).map(
      ([part, outcome]) => `With a malformed ${part}, the host ${outcomeText(outcome)}.`
    ),
    basisText(hooks.basis),
    line('It sets', hooks.run?.variables),
    line('Its tools are', events.flatMap(([, event]) => toolsOf(event) ?? [])[0]?.names)
  ]
  return [
    ...section('Hooks', lines, hooks.handler),
    table(['Event', 'Its matcher fits', 'Only these handlers', 'Payload'], rows)
  ]
}

function mishapsOf(facts: ListedFacts): string[] {
  const {noFrontmatter, strayFrontmatter, bom, linkedFile, twin, descriptionLimit, unquoted = {}} = facts
  const outcomes = {
    'no frontmatter': noFrontmatter,
    'frontmatter that does not start the file': strayFrontmatter,
    'a byte order mark': bom,
    'a link for a file': linkedFile,
    'a name that is taken': twin,
    [`a description above ${descriptionLimit?.most}`]: descriptionLimit?.outcome
  }
  return [
    ...Object.entries(outcomes).flatMap(([mishap, outcome]) =>
      outcome ? `With ${mishap}: ${outcomeText(outcome)}.` : []
    ),
    ...Object.entries(unquoted).map(
      ([form, does]) => `With unquoted ${form === 'colon' ? 'colons' : form} in a value: ${does} it (observed).`
    )
  ]
}

function homeLines({home}: Host): string[] {
  if (!home) return []
  const paths = [...Object.keys(home.inside).map((name) => home.folder + name), ...Object.keys(home.beside ?? {})]
  const moved = home.movedBy ? [`\`${home.movedBy.variable}\` moves \`${home.folder}\`.`] : []
  return [line('In the home folder it reads', paths), ...moved]
}

function hostSections(host: Host): string[] {
  const {
    name,
    owns,
    sources,
    strays = [],
    code: files = [],
    instructions,
    rules = [],
    configs = [],
    plugin,
    servers,
    pages
  } = host
  const listed = (['skill', 'agent', 'command'] as const).flatMap((type) => {
    const facts = host[type]
    const title = `${type.charAt(0).toUpperCase()}${type.slice(1)}s`
    return facts
      ? [
          ...section(
            title,
            [
              line('In', facts.folders),
              line('It looks in any folder of the project for', facts.nested),
              line('They end in', facts.endings),
              line('It also reads', facts.otherKeys),
              ...mishapsOf(facts),
              basisText(facts.basis)
            ],
            facts.fields
          ),
          ...grantTable(facts.grants)
        ]
      : []
  })
  const sameConfigs = groupBy(configs, ({path: _, ...facts}) => JSON.stringify(facts))
  return [
    `## ${name}`,
    [
      line('Its own places are', owns),
      line('Its instructions are', instructions?.names),
      line('It also loads', pages),
      line(
        'It is not known whether it reads',
        host.mayRead?.map(({path}) => path)
      ),
      ...homeLines(host),
      line(
        'These may be meant for it, and lie where it does not look:',
        strays.flatMap(({globs}) => globs)
      ),
      line(
        'These are code or permission rules:',
        files.map(({glob}) => glob)
      ),
      `Sources: ${Object.entries(sources)
        .map(([part, source]) => `[${part}](${source})`)
        .join(', ')}.`
    ]
      .filter(Boolean)
      .join(' '),
    ...listed,
    ...rules.flatMap(({folder, endings, globKey, fields, basis}) =>
      section(
        `Rules in \`${folder}\``,
        [line('They end in', endings), line('Globs stand in', [globKey]), basisText(basis)],
        fields
      )
    ),
    ...[...sameConfigs.values()].flatMap((same) =>
      configSection(code(same.map(({path}) => path)), same[0] as ConfigFacts)
    ),
    ...(plugin?.files ?? []).flatMap((facts) => configSection(`A plugin's \`${facts.path}\``, facts)),
    ...hookSection(host),
    ...files.flatMap(({glob, namedAfter}) =>
      namedAfter
        ? section('Hooks', [
            `Each is a program in ${code([glob])}.`,
            line('Its name is one of', Object.keys(namedAfter.events)),
            line('It has no extension, or one of', namedAfter.extensions.filter(Boolean))
          ])
        : []
    ),
    ...(servers
      ? section(
          'MCP servers',
          [
            line('It fills in', servers.variables),
            line('These names are taken:', servers.reservedNames),
            basisText(servers.basis)
          ],
          servers.server
        )
      : []),
    ...grantTable(servers?.grants)
  ]
}

export function formatsPage(): string {
  return `${[opening, ...allHosts.flatMap(hostSections)].join('\n\n')}\n`
}
