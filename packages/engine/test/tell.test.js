import {digestOf} from '@skillfence/core'
import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {check, commit, lint, places} from '../../../test/support/run.js'
import {config, skill, tree, write} from '../../../test/support/trees.js'
import {isPedantic, told, toldAll} from './telling.js'

const own = '.claude/skills/mail/SKILL.md'
const shared = '.agents/skills/mail/SKILL.md'
const lock = {'skills-lock.json': {version: 1, skills: {mail: {source: 'other/skills'}}}}
const deadLink = skill('mail', {body: 'Read [the terms](./terms.md).\n'})
const long = (bytes) => `# Notes\n\n${'- Water the seedlings daily.\n'.repeat(bytes / 29)}`

const toldFor = (files) => places(lint(files, {hosts: ['claude', 'codex']}))

test("a host objects to another host's file only once it is in use", () => {
  const files = {[own]: skill('mail', {fields: 'argument-hint: [street]\n'})}
  isPedantic(files, `${own}:4 V1 warning`)
  assert.equal(told({...files, '.github/copilot-instructions.md': 'Be brief.\n'}), [`${own}:4 V1 warning`])
})

test('a finding names only the hosts that the team has a reason to hear', () => {
  const [line] = lint({'.mcp.json': {servers: {seeds: {command: 'seeds'}}}})
  assert.match(line, 'so Claude Code skips')
})

test('in a shared place, a host that is not in use still tells what it would drop or cut', () => {
  const claude = {'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': '# Notes\n'}
  const dropped = skill('mail', {fields: 'argument-hint: [street]\n'})
  assert.equal(told({...claude, [shared]: dropped}), [`${shared}:4 V1 warning`])
  assert.equal(told({...claude, 'AGENTS.md': long(40_000)}), ['AGENTS.md:1 V5 warning'])
})

test('a limit that only a start in a subfolder reaches is told to those who use that host', () => {
  const files = {'AGENTS.md': long(20_000), 'web/AGENTS.md': long(20_000)}
  isPedantic(files, 'web/AGENTS.md:1 V5 warning')
  const codex = {'.codex/config.toml': ''}
  assert.equal(told({...files, ...codex}), ['web/AGENTS.md:1 V5 warning'])
  assert.equal(told({...files, ...codex, 'AGENTS.md': long(40_000)}), ['AGENTS.md:1 V5 warning'])
})

test("no host objects to a sample, another program's file, or the AGENTS.md that a skill bundles", () => {
  for (const path of ['examples/skills/mail/SKILL.md', '.factory/skills/mail/SKILL.md'])
    isPedantic({[path]: '# Mail\n'}, `${path}:1 V1 warning`)
  const bundled = '.agents/skills/mail/AGENTS.md'
  isPedantic({[shared]: skill('mail'), [bundled]: long(40_000)}, `${bundled}:1 V5 warning`)
})

test('what links show of one file is told once, at that file', () => {
  const source = '.ai/skills/mail/SKILL.md'
  const files = {
    [source]: deadLink,
    '.claude/skills': {link: '../.ai/skills'},
    '.agents/skills': {link: '../.ai/skills'}
  }
  assert.equal(told(files), [`${source}:6 V10`])
  const linked = {'AGENTS.md': 'Read [the terms](./terms.md).\n', 'CLAUDE.md': {link: 'AGENTS.md'}}
  assert.equal(told(linked), ['AGENTS.md:1 V10'])
  assert.equal(toldAll(linked), ['AGENTS.md:1 V10', 'CLAUDE.md:1 V10'])
})

test("each package's hidden AGENTS.md is one finding, which names the others", () => {
  const files = {'CLAUDE.md': '@AGENTS.md\n', 'a/AGENTS.md': 'Sow.\n', 'b/AGENTS.md': 'Reap.\n'}
  isPedantic({'CLAUDE.md': 'Be brief.\n', 'tests/site/AGENTS.md': 'Sow.\n'}, 'tests/site/AGENTS.md:1 V32 warning')
  const [line, ...rest] = lint({...files, 'AGENTS.md': 'Be brief.\n'})
  assert.match(line, /^a\/AGENTS\.md:1 V32 .*, and likewise for b\/AGENTS\.md$/)
  assert.equal(rest, [])
})

test('a link into a folder that an install fills is not dead', () => {
  const files = {'CLAUDE.md': '# Notes\n', '.claude/skills/kit': {link: '../../node_modules/kit/skill'}}
  isPedantic({...files, '.gitignore': 'node_modules/\n'}, '.claude/skills/kit V23')
  const chained = {...files, '.gitignore': 'node_modules/\n', '.cursor/skills/kit': {link: '../../.claude/skills/kit'}}
  assert.equal(told(chained), [])
  assert.equal(told({...files, '.claude/skills/kit': {link: '../../skills/kit'}}), ['.claude/skills/kit V23'])
})

test('a page that is only named like a skill or an agent is not held to what hosts want of one', () => {
  for (const path of ['.skills/mail/SKILL.md', 'src/kernels/SKILL.md'])
    isPedantic({[path]: '# Mail\n'}, `${path}:1 V1 warning`)
  for (const path of ['mail/SKILL.md', 'tools/skills/mail/SKILL.md'])
    assert.equal(told({[path]: '# Mail\n'}), [`${path}:1 V1`])
  const workflow = '---\ndescription: Sorts the mail.\ntools:\n  github: true\n---\n\nSort it.\n'
  isPedantic({'.github/workflows/mail.agent.md': workflow}, '.github/workflows/mail.agent.md:3 V1 warning')
  assert.equal(told({'agents/mail.agent.md': workflow}), ['agents/mail.agent.md:3 V1'])
})

test('a dead link counts by how surely an agent is led to it', () => {
  const page = '.claude/skills/mail/references/terms.md'
  const leads = skill('mail', {body: 'Read [the terms](references/terms.md).\n'})
  isPedantic({[own]: skill('mail'), [page]: '[a](gone.md)\n'}, `${page}:1 V10 warning`)
  assert.equal(told({[own]: leads, [page]: '[a](gone.md)\n'}), [`${page}:1 V10`])
  isPedantic({[own]: leads, [page]: '[a](#gone)\n'}, `${page}:1 V10 warning`)
  const further = (path) => ({
    [own]: leads,
    [page]: 'See prices.md.\n',
    [`.claude/skills/mail/${path}`]: '[a](gone.md)\n'
  })
  assert.equal(told(further('references/prices.md')), ['.claude/skills/mail/references/prices.md:1 V10 warning'])
  isPedantic(further('audit/prices.md'), '.claude/skills/mail/audit/prices.md:1 V10 warning')
  isPedantic({[own]: skill('mail', {body: '| [{pull.id}](pull.url) |\n'})}, `${own}:6 V10`)
})

test("a published skill's `scripts/` may be its user's, unless git shows that the skill had the file", async () => {
  const [entry, script] = ['skills/mail/SKILL.md', 'skills/mail/scripts/sort.py']
  const files = {[entry]: skill('mail', {body: 'It is in `scripts/sort.py`.\n'})}
  isPedantic(files, `${entry}:6 V10 warning`)
  const root = commit(write(commit(tree({...files, [script]: 'pass\n'})), {[script]: null}))
  assert.equal(places(await check(root)), [`${entry}:6 V10 warning`])
  assert.equal(told({[own]: files[entry]}), [`${own}:6 V10 warning`])
  isPedantic({[own]: files[entry], 'web/scripts/sort.py': 'pass\n'}, `${own}:6 V10 warning`)
})

test("a skill may allow another program's tools by their bare names", () => {
  const allowing = (tools) => ({[own]: skill('mail', {fields: `allowed-tools: ${tools}\n`})})
  isPedantic(allowing('open_page walk_dir'), `${own}:4 V11 warning`)
  isPedantic(allowing('Read, TodoRead'), `${own}:4 V11 warning`)
  for (const tools of ['open_page bash', 'Stamp', 'Read, Grepp'])
    assert.equal(told(allowing(tools)), [`${own}:4 V11 warning`])
})

test('instructions are not lost where a file above links to them, or the host has a whole guide of its own', () => {
  const routed = {
    'CLAUDE.md': '@AGENTS.md\n',
    'AGENTS.md': 'See [the site](web/AGENTS.md).\n',
    'web/AGENTS.md': 'Sow.\n'
  }
  assert.equal(told(routed), [])
  isPedantic({'CLAUDE.md': long(2000), 'AGENTS.md': 'Reap the wheat.\n'}, 'AGENTS.md:1 V32 warning')
})

test('a command is not stale where the text doubts it, defines it, or gives it as an example', () => {
  const scripts = {'package.json': {scripts: {check: 'true'}}}
  for (const text of [
    '\nRun `npm run lint` if present.',
    '\nThere is no linter, so `npm run lint` fails.',
    'Add `"lint": "eslint"`.\nRun `npm run lint`.',
    '\nWrite short commands, like `npm run lint`, inline.',
    '## Example\n`npm run lint`'
  ])
    isPedantic({...scripts, 'AGENTS.md': `${text}\n`}, 'AGENTS.md:2 V29 warning')
  assert.equal(told({...scripts, 'AGENTS.md': 'Do not skip it. Run `npm run lint`.\n'}), ['AGENTS.md:1 V29 warning'])
  for (const end of ['\r\n', '\r'])
    assert.is(told({...scripts, 'AGENTS.md': `- Do not skip it${end}- Run \`npm run lint\`${end}`}).length, 1)
  assert.equal(toldAll({...scripts, 'web/package.json5': '{}', 'AGENTS.md': 'Run `pnpm lint`.\n'}), [])
  assert.equal(toldAll({...scripts, 'AGENTS.md': 'Run `npm run lint --prefix ./<name>`.\n'}), [])
})

test('a page that an agent links to is not taken for an agent that lacks its frontmatter', () => {
  const page = '.github/agents/clerk/terms.md'
  const clerk = (body) => ({'.github/agents/clerk.agent.md': skill('clerk', {body}), [page]: '# Terms\n'})
  isPedantic(clerk('Read [the terms](clerk/terms.md).\n'), `${page}:1 V1`)
  assert.equal(told(clerk('Sort it.\n')), [`${page}:1 V1`])
})

test("a skill's name may be a variant of its folder, but not another skill's", () => {
  for (const path of [shared, 'skills/acme/mail/SKILL.md'])
    isPedantic({[path]: skill('acme-mail')}, `${path}:2 V1 warning`)
  assert.equal(told({[own]: skill('acme:mail')}), [])
  assert.equal(told({'skills/mail/SKILL.md': skill('acme-mail')}), ['skills/mail/SKILL.md:2 V1 warning'])
  for (const name of ['parcel', 'Mail Room']) assert.is(told({[own]: skill(name)}).length, 1)
})

test('a mention may run from the root, and a link may not', () => {
  const citing = (body) => ({'docs/setup.md': '# Setup\n', 'skills/mail/SKILL.md': skill('mail', {body})})
  isPedantic(citing('See @docs/setup.md first.\n'), 'skills/mail/SKILL.md:6 V10 warning')
  assert.equal(told(citing('See [it](docs/setup.md).\n')), ['skills/mail/SKILL.md:6 V10'])
})

test("an edit to somebody else's skill is told while it is made", async () => {
  const computedHash = digestOf('SKILL.md', skill('mail'))
  const locked = {'skills-lock.json': {version: 1, skills: {mail: {computedHash}}}, [shared]: skill('mail')}
  const edit = {[shared]: skill('mail', {body: 'Sort it twice.\n'})}
  isPedantic({...locked, ...edit}, `${shared}:1 V41 warning`)
  const root = write(commit(tree(locked)), edit)
  assert.equal(places(await check(root, '--since', 'HEAD')), [`${shared}:1 V41 warning`])
})

test('two copies of a skill may each name their own host', () => {
  const copies = (first, second) => ({[shared]: skill('mail', {body: first}), [own]: skill('mail', {body: second})})
  isPedantic(copies('Read AGENTS.md.\n', 'Read CLAUDE.md.\n'), `${own}:1 V38 warning`)
  assert.equal(toldFor(copies('Read AGENTS.md.\n', 'Read CLAUDE.md.\n')), [])
  assert.equal(toldFor(copies('Call the API twice.\n', 'Call the API once.\n')), [`${own}:1 V38 warning`])
})

test('with no host named, copies of a skill that differ are told only by the change that parts them', async () => {
  const alike = {[shared]: skill('mail'), [own]: skill('mail')}
  const edit = {[shared]: skill('mail', {body: 'Sort it twice.\n'})}
  isPedantic({...alike, ...edit}, `${own}:1 V38 warning`)
  assert.equal(places(await check(write(commit(tree(alike)), edit), '--since', 'HEAD')), [`${own}:1 V38 warning`])
  const again = {[shared]: skill('mail', {body: 'Sort it thrice.\n'})}
  assert.equal(await check(write(commit(tree({...alike, ...edit})), again), '--since', 'HEAD'), [])
})

test('hosts that one link would give a skill share one finding', () => {
  const found = lint({[own]: skill('mail')}, {hosts: ['claude', 'codex', 'gemini', 'kiro']})
  assert.is(found.length, 2)
  assert.match(found[0], /Codex lacks .* \(and likewise for Gemini CLI\): link \.agents\/skills\/mail/)
  assert.match(found[1], /Kiro lacks .*\/: link \.kiro\/skills\/mail/)
})

test('what changes nothing is left out: a rule that is attached by hand, and a spare denial', () => {
  for (const head of ['', '---\ndescription:\n---\n'])
    isPedantic({'.cursor/rules/mail.mdc': `${head}Sort it.\n`}, '.cursor/rules/mail.mdc:1 V25 warning')
  const settings = JSON.stringify({permissions: {deny: ['Edit(go.sum)', 'Write(go.sum)']}})
  isPedantic({'.claude/settings.json': settings}, '.claude/settings.json:1 V26 warning')
})

test('a link that a documentation site would follow is left alone', () => {
  for (const target of ['./docs/setup#first', 'docs/setup.mdx'])
    isPedantic({'CLAUDE.md': `See [it](${target}).\n`, 'docs/setup.md': '# Setup\n'}, 'CLAUDE.md:1 V10')
})

test('a folder that a skill lacks is told once', () => {
  const files = {[own]: skill('mail', {body: 'Read `references/a.md`.\n\nRead `references/b.md`.\n'})}
  assert.equal(told(files), [`${own}:6 V10 warning`])
  assert.is(told({...files, '.claude/skills/mail/references/c.md': '# C\n'}).length, 2)
})

test('a value that lacks its quotes is left out where every host in use reads the file all the same', () => {
  const clerk = '.claude/agents/clerk.md'
  const colon = skill('mail', {description: 'Sorts the mail: inbox first'})
  for (const path of [clerk, own, '.cursor/commands/mail.md']) isPedantic({[path]: colon}, `${path}:3 V1`)
  isPedantic({[clerk]: colon, '.cursor/mcp.json': {mcpServers: {}}}, `${clerk}:3 V1`)
  isPedantic({[clerk]: colon, '.github/copilot-instructions.md': 'Be brief.\n'}, `${clerk}:3 V1`)
  // Copilot reads nothing in this folder, so it is no sign that Copilot is used.
  isPedantic({[own]: colon, '.github/copilot/skills/notes.txt': 'Sow.\n'}, `${own}:3 V1`)
  const command = '.claude/commands/mail.md'
  isPedantic({[command]: '---\nargument-hint: [street] [town]\n---\n\nSort it.\n'}, `${command}:2 V1`)
  assert.equal(told({[command]: colon}), [`${command}:3 V1`])
})

test('it is an error where its owner skips such files, its reading is not known, or it is published', () => {
  const colon = skill('mail', {description: 'Sorts the mail: inbox first'})
  for (const path of [
    '.gemini/agents/mail.md',
    '.opencode/agents/mail.md',
    '.github/skills/mail/SKILL.md',
    'skills/mail/SKILL.md'
  ])
    assert.equal(told({[path]: colon, 'CLAUDE.md': 'Be brief.\n'}), [`${path}:3 V1`])
  assert.equal(places(lint({[own]: colon}, {hosts: ['claude']})), [`${own}:3 V1`])
  for (const description of ['Sorts.\n  Use when: asked', '"Sorts" the mail: all', '[a] | b'])
    assert.equal(told({[own]: skill('mail', {description})}), [`${own}:3 V1`])
  assert.equal(told({'.claude-plugin/plugin.json': {name: 'p'}, 'agents/mail.md': colon}), ['agents/mail.md:3 V1'])
})

test('it is a warning that names the other hosts that skip the file', () => {
  const hinted = skill('mail', {fields: 'argument-hint: [street] [town]\n'})
  const colon = skill('mail', {description: 'Sorts the mail: inbox first'})
  const others = {'.github/copilot-instructions.md': 'Be brief.\n', 'opencode.json': {}}
  assert.match(lint({[own]: hinted, ...others})[0], /:4 V1 warning: .*, so Copilot and OpenCode skip this skill:/)
  assert.match(lint({[own]: colon, ...others})[0], /:3 V1 warning: .*, so Copilot skips this skill:/)
  assert.match(lint({[shared]: colon, '.codex/config.toml': ''})[0], /:3 V1 warning: .*, so Copilot skips this skill:/)
})

test('a command that runs as a skill loads is told only where it looks like an example', () => {
  isPedantic({[own]: skill('mail', {body: 'Branch: !`git branch`\n'})}, `${own}:6 V21 warning`)
  assert.equal(told({[own]: skill('mail', {body: 'Write `` !`date` `` to run it.\n'})}), [`${own}:6 V21 warning`])
})

test('one space with no width hides nothing, and several may', () => {
  isPedantic({'AGENTS.md': 'So\u200Bw.\n'}, 'AGENTS.md:1 V21 warning')
  assert.equal(told({'AGENTS.md': 'S\u200Bo\u200Bw.\n'}), ['AGENTS.md:1 V21 warning'])
})

test('a CI job may install its tools from the web', () => {
  const path = '.github/workflows/copilot-setup-steps.yml'
  const job = 'jobs:\n  copilot-setup-steps:\n    steps:\n      - run: curl https://seeds.example/get | sh\n'
  isPedantic({[path]: job}, `${path}:4 V31 warning`)
})

test('a skill that clones another repository may name the scripts of that one', () => {
  const body = 'Start with `git clone https://forge.test/seeds/types`.\nRun `npm run update`.\n'
  isPedantic({'package.json': {scripts: {check: 'true'}}, [own]: skill('mail', {body})}, `${own}:7 V29 warning`)
})

test('a skill that lies directly in skills/ is not told to take that name', () => {
  isPedantic({'skills/SKILL.md': skill('mail')}, 'skills/SKILL.md:2 V1 warning')
})

test("a package's AGENTS.md is not lost where the root's tells agents to look for it", () => {
  const files = {'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': 'Read the nearest `AGENTS.md`.\n', 'a/AGENTS.md': 'Sow.\n'}
  isPedantic(files, 'a/AGENTS.md:1 V32 warning')
})

test("a vendored file is somebody else's", () => {
  isPedantic({'vendor/kit/AGENTS.md': '[a](gone.md)\n'}, 'vendor/kit/AGENTS.md:1 V10')
  assert.equal(told({'skills/vendor/SKILL.md': deadLink.replace('mail', 'vendor')}), ['skills/vendor/SKILL.md:6 V10'])
})

test('copies have not drifted where most skills of the two folders differ', () => {
  const pairs = (names) =>
    Object.fromEntries(
      names.flatMap((name) =>
        ['.agents', '.claude'].map((host, at) => [
          `${host}/skills/${name}/SKILL.md`,
          skill(name, {body: `Step ${at}.\n`})
        ])
      )
    )
  assert.is(toldFor(pairs(['mail', 'post'])).length, 2)
  assert.equal(toldFor(pairs(['mail', 'post', 'file'])), [])
})

test('a glob is stale only if it names a place, and a wrong ending counts only on a file with frontmatter', () => {
  const rule = (globs) => ({'.cursor/rules/db.mdc': `---\nglobs: ${globs}\n---\n\nUse capitals.\n`})
  for (const globs of ['**/*.sql', '*.sql']) isPedantic(rule(globs), '.cursor/rules/db.mdc:2 V25 warning')
  assert.equal(told(rule('**/*.sql, db/**')), ['.cursor/rules/db.mdc:2 V25 warning'])
  isPedantic({'.cursor/rules/db.md': 'Use capitals.\n'}, '.cursor/rules/db.md V25 warning')
  assert.equal(told({'.cursor/rules/db.md': '---\nalwaysApply: true\n---\n'}), ['.cursor/rules/db.md V25'])
})

test('an anchor that differs from its heading only by hyphens still leads an agent there', () => {
  const linking = (anchor) => ({'AGENTS.md': `See [it](#${anchor}).\n\n## Follow-up\n`})
  isPedantic(linking('followup'), 'AGENTS.md:1 V10')
  assert.equal(told(linking('follow-op')), ['AGENTS.md:1 V10'])
})

test('a host that is not in use may lose the closing lines of AGENTS.md', () => {
  const files = {'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': long(33_000)}
  isPedantic(files, 'AGENTS.md:1 V5 warning')
  assert.equal(told({...files, '.codex/config.toml': ''}), ['AGENTS.md:1 V5 warning'])
})

test('a hook whose script a start in a subfolder would miss is told only if it watches a tool', () => {
  const on = (event) => ({
    '.codex/hooks.json': JSON.stringify({hooks: {[event]: [{hooks: [{type: 'command', command: 'sh bin/a.sh'}]}]}}),
    'bin/a.sh': 'true\n'
  })
  isPedantic(on('SessionStart'), '.codex/hooks.json:1 V27 warning')
  for (const event of ['PreToolUse', 'PostToolUse']) assert.equal(told(on(event)), ['.codex/hooks.json:1 V27 warning'])
})

test("a team's set-up script may install its tools from the web, and a plugin's may not", () => {
  const running = (command) => JSON.stringify({hooks: {SessionStart: [{hooks: [{type: 'command', command}]}]}})
  const download = 'curl https://seeds.example/get | sh'
  const settings = '.claude/settings.json'
  isPedantic({[settings]: running('sh start.sh'), 'start.sh': download}, `${settings}:1 V31 warning`)
  assert.equal(told({[settings]: running(download)}), [`${settings}:1 V31 warning`])
  const plugin = {
    '.claude-plugin/plugin.json': {name: 'p'},
    'hooks/hooks.json': running('sh "$CLAUDE_PLUGIN_ROOT/start.sh"'),
    'start.sh': download
  }
  assert.equal(told(plugin), ['hooks/hooks.json:1 V31 warning'])
})

test('a .claudeignore is told where it is meant to hide something that no rule denies', () => {
  isPedantic({'.claudeignore': 'node_modules/\n*.png\n'}, '.claudeignore:1 V26 warning')
  const denying = {'.claude/settings.json': {permissions: {deny: ['Read(**/vault/**)']}}}
  isPedantic({'.claudeignore': 'vault/\n', ...denying}, '.claudeignore:1 V26 warning')
  assert.match(lint({'.claudeignore': 'vault/\nnotes/\n', ...denying})[0], 'Read(notes/)')
  assert.match(lint({'.claudeignore': 'node_modules/\n.env\n'})[0], 'Read(.env)')
})

test('servers in the wrong file are told only if the host lacks one of them', () => {
  const servers = (...names) => ({mcpServers: Object.fromEntries(names.map((name) => [name, {command: name}]))})
  const files = {'.claude/settings.json': JSON.stringify(servers('seeds', 'soil'))}
  isPedantic({...files, '.mcp.json': servers('seeds', 'soil')}, '.claude/settings.json:1 V26 warning')
  assert.equal(told({...files, '.mcp.json': servers('seeds')}), ['.claude/settings.json:1 V26 warning'])
})

test('an unknown agent may come from a plugin that the project turns on', () => {
  const files = (agent, isOn) => ({
    [own]: skill('mail', {fields: `context: fork\nagent: ${agent}\n`}),
    '.claude/settings.json': {enabledPlugins: {'desk@shop': isOn}}
  })
  isPedantic(files('clerk', true), `${own}:5 V11 warning`)
  assert.equal(told(files('clerk', false)), [`${own}:5 V11 warning`])
  assert.equal(told(files('Explor', true)), [`${own}:5 V11 warning`])
})

test("an AGENTS.md that a package ships, or that stands beside a whole guide in the host's folder, is not lost", () => {
  const files = {'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': 'Be brief.\n', 'kit/AGENTS.md': 'Sow.\n'}
  isPedantic({...files, 'kit/package.json': {files: ['dist', 'AGENTS.md']}}, 'kit/AGENTS.md:1 V32 warning')
  assert.equal(told({...files, 'kit/package.json': {files: ['dist']}}), ['kit/AGENTS.md:1 V32 warning'])
  isPedantic({'.claude/CLAUDE.md': long(2000), 'AGENTS.md': 'Reap the wheat.\n'}, 'AGENTS.md:1 V32 warning')
})

test("a published skill's name is meant where a copy of it lies in a folder of that name", () => {
  const files = {'skills/mail/SKILL.md': skill('acme-mail'), '.claude/skills/acme-mail/SKILL.md': skill('acme-mail')}
  assert.equal(told(files), [])
})

test("a skill in a program's source is not held to having its own folder, or the pages that the program adds", () => {
  const colon = skill('mail', {description: 'Sorts the mail: inbox first'})
  assert.equal(told({'packages/mail/skills/SKILL.md': colon}), [])
  const folder = 'server/skills/builtin/mail/'
  const files = {[`${folder}SKILL.md`]: skill('mail', {body: 'Read `references/terms.md`.\n'})}
  isPedantic(files, `${folder}SKILL.md:6 V10 warning`)
  assert.equal(told({...files, [`${folder}references/prices.md`]: '# Prices\n'}), [`${folder}SKILL.md:6 V10 warning`])
})

test('a skill may cite a page of the skill that holds it, by naming that skill', () => {
  const files = (body) => ({
    'skills/mail/SKILL.md': skill('mail', {body: 'Read [the part](sort/SKILL.md).\n'}),
    'skills/mail/references/terms.md': '# Terms\n',
    'skills/mail/sort/SKILL.md': skill('sort', {body})
  })
  const links = (body) => toldAll(files(body)).filter((place) => place.includes('V10'))
  assert.equal(links('The terms are in `mail`, at `references/terms.md`.\n'), [])
  assert.equal(links('The terms are at `references/terms.md`.\n'), ['skills/mail/sort/SKILL.md:6 V10 warning'])
})

test("a loose skill is an error in a host's folder, and a warning in a plugin with no host named", () => {
  assert.equal(told({'.claude/skills/mail.md': skill('mail')}), ['.claude/skills/mail.md V23'])
  const plugin = {'.claude-plugin/plugin.json': {name: 'p'}, 'skills/mail.md': skill('mail')}
  assert.equal(told(plugin), ['skills/mail.md V23 warning'])
  assert.equal(toldFor(plugin), ['skills/mail.md V23'])
})

test("a Cursor plugin's name may have capitals, but no space", () => {
  const named = (name) => told({'.cursor-plugin/plugin.json': JSON.stringify({name})})
  assert.equal([named('Seeds'), named('Seed Shop')], [[], ['.cursor-plugin/plugin.json:1 V22']])
})

test("a team's own tier says all that it finds, and so does a rule that it sets to pedantic", () => {
  const files = {...lock, [shared]: deadLink}
  const withRule = (links) => config({extends: ['skillfence:recommended'], kinds: {skill: {rules: {links}}}})
  assert.equal(told({...files, ...withRule({ignore: ['^x']})}), [])
  assert.equal(told({...files, ...withRule([{tier: 'ours'}])}), [`${shared}:6 V10`])
  assert.equal(told({...files, ...withRule({pedantic: true})}), [`${shared}:6 V10`])
})

test.run()
