// The check and the views take their answers from one model. Each tree here holds one item of one host, sound or not.
import fs from 'node:fs'
import {allHosts, effects} from '@skillfence/hosts'
import {inventoryOf, isActive, itemTypes} from '@skillfence/model'
import fc from 'fast-check'
import {stringify as toToml} from 'smol-toml'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {holdsInTurn} from '../../../test/support/properties.js'
import {commit, engine, skillfence} from '../../../test/support/run.js'
import {tree, write} from '../../../test/support/trees.js'

const often = (usual, ...odd) => fc.oneof({arbitrary: fc.constant(usual), weight: 2}, fc.constantFrom(...odd))
const command = often('echo marker', './bin/marker.sh', 'sh ./marker.sh')

const page = fc
  .tuple(
    often('', '\uFEFF', '\n'),
    often('name: marker\n', 'name: Marker Room\n', 'name: 5\n', `name: marker${'a'.repeat(70)}\n`, ''),
    often('description: Sorts.\n', 'description:\n', 'description: [a]\n', `description: ${'a '.repeat(600)}\n`, ''),
    often('', 'argument-hint: [a]\n', 'allowed-tools: 5\n', 'tools: a\n', 'model: [a]\n', 'hooks: 5\n')
  )
  .map(([lead, ...keys]) => `${lead}---\n${keys.join('')}---\n\nSort the mail by date.\n`)

const damages = {
  none: (text) => text,
  comment: (text) => `// Ours\n${text}`,
  comma: (text) => text.replace(/\n\}$/, ',\n}'),
  cut: (text) => text.slice(0, -3),
  bom: (text) => `\uFEFF${text}`
}
const nested = (path, value) => path.split('.').reduceRight((inner, key) => ({[key]: inner}), value)

function configs(host, pick, contentOf) {
  const usable = (host.configs ?? []).filter(
    (facts) =>
      !facts.manifest && !facts.holds && !facts.recognises && /\.(?:jsonc?|toml)$/.test(facts.path) && pick(facts)
  )
  if (usable.length === 0) return undefined
  return fc.tuple(fc.constantFrom(...usable), often('none', ...Object.keys(damages))).chain(([facts, damage]) =>
    contentOf(facts).map((value) => ({
      [facts.path.replace(/\*+/, 'a')]: damages[damage](
        facts.path.endsWith('.toml') ? toToml(value) : JSON.stringify(value, null, 2)
      )
    }))
  )
}

const pages = (host, type, name) =>
  host[type]?.folders.length > 0 &&
  fc
    .tuple(fc.constantFrom(...host[type].folders), often('', 'team/'), page)
    .map(([folder, inner, text]) => ({[folder + inner + name.replace('.md', host[type].endings?.[0] ?? '.md')]: text}))

const scriptSettings = ({grants = []}) => grants.filter(({does, at}) => does === 'runs' && /^[\w.]+$/.test(at))

const allowLists = ({grants = []}) =>
  grants.filter(({does, at, holdsRules}) => holdsRules && does === 'allows' && /\ballow(?:ed)?$|Allowlist$/.test(at))

/** A rule that allows the command `marker`, in each way of writing one. */
const allowing = {gemini: 'run_shell_command(marker)', cursor: 'Shell(marker)', windsurf: 'Exec(marker)'}

const ruleFiles = ({rules = []}) =>
  rules.length > 0 &&
  fc
    .constantFrom(...rules)
    .chain(({folder, endings, wrongEndings = [], globKey}) =>
      fc
        .tuple(
          often(endings[0], endings[0], ...wrongEndings),
          fc.constantFrom(
            'alwaysApply: true\napplyTo: "**"\ntrigger: always_on\n',
            'a: [\n',
            `trigger: glob\ninclusion: fileMatch\n${globKey}: "src/{a"\n`
          )
        )
        .map(([ending, fields]) => ({[`${folder}marker${ending}`]: `---\n${fields}---\n\nSort.\n`}))
    )

const trees = {
  instructions: (host) =>
    ruleFiles(host) || (host.instructions && fc.constant({[host.instructions.names[0]]: 'Sort.\n'})),
  permission: (host) =>
    configs(
      host,
      (facts) => allowLists(facts).length > 0 || facts.grants?.some(({at}) => at.startsWith('{permission,')),
      (facts) => {
        const [list] = allowLists(facts)
        const rule = list?.at.endsWith('Allowlist') ? 'marker' : (allowing[host.id] ?? 'Bash(marker)')
        return fc.constant(list ? nested(list.at, [rule]) : {permission: {bash: {'*': 'ask', marker: 'allow'}}})
      }
    ),
  skill: (host) => pages(host, 'skill', 'marker/SKILL.md'),
  agent: (host) => pages(host, 'agent', 'marker.md'),
  command: (host) => pages(host, 'command', 'marker.md'),
  hook: (host) =>
    configs(
      host,
      ({hooksAt, hooksIn}) => hooksAt && !hooksIn,
      ({hooksAt}) =>
        fc.tuple(command, often('command', 'comand'), often(true, false)).map(([line, type, isLaidOut]) => {
          const {events, layout, commandKeys} = host.hooks
          const handler = {type, [commandKeys[0]]: line}
          const entry = (layout === 'grouped') === isLaidOut ? {hooks: [handler]} : handler
          return nested(hooksAt, {[Object.keys(events)[0]]: [entry]})
        })
    ),
  server: (host) =>
    configs(
      host,
      ({serversAt}) => serversAt,
      ({serversAt}) =>
        fc
          .tuple(command, fc.constantFrom({}, {type: 'local'}, {type: 'stdio'}, {args: 'a'}, {env: 5}), fc.boolean())
          .map(([line, more, asList]) => nested(serversAt, {marker: {command: asList ? [line] : line, ...more}}))
    ),
  setting: (host) =>
    configs(
      host,
      (facts) => scriptSettings(facts).length > 0,
      (facts) => fc.tuple(fc.constantFrom(...scriptSettings(facts)), command).map(([{at}, line]) => nested(at, line))
    ),
  plugin: (host) =>
    host.plugin?.parts.includes('skill') &&
    fc
      .tuple(
        often({}, {name: undefined}, {version: undefined}, {name: 'a b'}, {version: 1}, {keywords: 'a'}),
        often('none', ...Object.keys(damages))
      )
      .map(([more, damage]) => ({
        [host.plugin.marks[0]]: damages[damage](JSON.stringify({name: 'desk', version: '1.0.0', ...more}, null, 2)),
        'skills/marker/SKILL.md': '---\nname: marker\ndescription: Sorts.\nallowed-tools: Bash(marker)\n---\n\nSort.\n'
      }))
}

const losses = Object.values(effects).flatMap(({verb, state}) => (state === 'dropped' ? verb[0].split('@')[0] : []))

const otherThan = (host) => allHosts.find((other) => other !== host)

const emptyRepository = commit(tree())

/** Each view, and whether it shows the one item of a tree as loaded or running. */
const views = {
  context: [
    ['context'],
    ({hosts = {}}, {id}) => {
      const {files = [], skills = [], agents = [], unasked = []} = hosts[id] ?? {}
      const isSent = files.some(({when}) => when !== 'never')
      return isSent || unasked.length > 0 || [...skills, ...agents].some(({state}) => state !== 'dropped')
    }
  ],
  vet: [['vet', '.'], ({items = []}) => items.some(({powers}) => powers.some(({isTaken}) => isTaken))],
  diff: [['diff', 'HEAD'], ({changes}) => changes.some(({grants, unknown}) => grants && !unknown)],
  can: [
    ['can', 'run', 'marker'],
    ({answers}, {id}) => answers?.[0].hosts[id]?.decision === 'allow' && 'path' in answers[0].hosts[id]
  ]
}

/** A manifest's own keys are settings too, and are not the item that a tree is about. */
const isMarker = ({type, powers}) => type !== 'setting' || powers.some(({does}) => does === 'runs')

async function viewsShowing(root, host, path) {
  fs.cpSync(`${emptyRepository}/.git`, `${root}/.git`, {recursive: true})
  const json = async (args, hosts = host.id) =>
    JSON.parse((await skillfence(root, [...args, '--host', hosts, '--format', 'json'])).stdout || '{}')
  const parity = await json(['parity'], `${host.id},${otherThan(host).id}`)
  const shown = {
    parity: (parity.items ?? []).some(({hosts}) => hosts[host.id]?.state === 'loaded'),
    why: new RegExp(`${host.name}: loads (?!.* on request)`).test(
      (await skillfence(root, ['why', path, '--host', host.id])).stdout
    )
  }
  for (const [name, [args, shows]] of Object.entries(views)) shown[name] = shows(await json(args), host)
  // It takes its hosts from each project's own config.
  write(root, {'rules.config.json': {extends: ['skillfence:recommended'], hosts: [host.id]}})
  const {projects} = JSON.parse((await skillfence(root, ['report', '.', '--format', 'json'])).stdout)
  shown.report = projects[0].items?.some(isMarker)
  return Object.keys(shown).filter((name) => shown[name])
}

/** The views that show a sound item of each type, so that their silence on a dropped one means something. */
const showing = {
  instructions: 'context parity report why',
  permission: 'can diff report vet why',
  skill: 'context parity report why',
  agent: 'context parity report why',
  command: 'context parity report why',
  hook: 'context diff parity report vet why',
  server: 'context diff parity report vet why',
  setting: 'context diff report vet why',
  plugin: 'context diff report vet why'
}

test('there are trees for each type of item, and for each host', () => {
  assert.equal(Object.keys(trees).sort(), [...itemTypes, 'plugin'].sort())
  for (const host of allHosts) assert.ok(trees.skill(host) || trees.instructions(host), host.id)
})

async function opened(files, host, type) {
  const root = tree(files)
  const run = await engine.open(root, {hosts: [host.id]})
  const inventory = inventoryOf(run.project, host, {folder: '', isInstalled: type === 'plugin'})
  // A rule file that waits to be asked for is neither loaded nor lost.
  const items = inventory.files.some(({cause}) => cause === 'request') ? [] : inventory.items.filter(isMarker)
  return {run, items, shownBy: () => viewsShowing(root, host, Object.keys(files).at(-1))}
}

for (const [type, treeFor] of Object.entries(trees)) {
  const hosts = allHosts.filter(treeFor)

  test(`${type}: no view shows what the check says is dropped, and the check is not silent on what a view drops`, async () => {
    const causes = new Set()
    for (const host of hosts)
      await holdsInTurn(8, fc.noShrink(treeFor(host)), async (files) => {
        const {run, items, shownBy} = await opened(files, host, type)
        const {findings} = await engine.checkProject(run)
        if (items.some(({state, isMeant}) => state === 'dropped' && !isMeant))
          assert.ok(findings.length > 0, `${host.id} drops it, and the check is silent`)
        // A rule file that is skipped is only a warning.
        const said = findings
          .filter(({severity}) => severity === 'error' || type === 'instructions')
          .find(({problem}) => losses.some((loss) => problem.includes(`${host.name} ${loss}`)))
        if (!said) return
        assert.not(items.some(isActive), said.problem)
        // Every view is slow to ask, so each host is asked once for each cause.
        if (!causes.has(`${host.id} ${said.id}`)) assert.equal((await shownBy()).join(), '', said.problem)
        causes.add(`${host.id} ${said.id}`)
      })
    assert.ok(causes.size > 0)
  })

  test(`${type}: each host takes a sound one, and the views then show it`, async () => {
    const shown = new Set()
    for (const host of hosts) {
      let sound
      for (const files of fc.sample(treeFor(host), {seed: 20, numRuns: 100})) {
        sound = await opened(files, host, type)
        if (sound.items.some(isActive)) break
      }
      const names = await sound.shownBy()
      assert.ok(names.includes('report') && names.includes('why'), `${host.id}: ${names}`)
      for (const name of names) shown.add(name)
    }
    assert.is([...shown].sort().join(' '), showing[type])
  })
}

test.run()
