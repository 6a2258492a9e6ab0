import {test} from 'uvu'
import * as assert from 'uvu/assert'
import {openTree} from '../../../test/support/run.js'
import {lines, skill, tree} from '../../../test/support/trees.js'
import {whyLines} from '../src/index.ts'

const why = (topic, files, hosts) =>
  whyLines(openTree(tree(files), {config: 'skillfence:kinds/ignored', hosts: hosts?.split(',')}).project, topic)
const answer = (...question) => why(...question)[1].trim()
function refusalOf(...question) {
  try {
    why(...question)
  } catch ({problems: [{text, hint}]}) {
    return `${text}: ${hint}`
  }
}
const claudeSkill = (name, options) => ({[`.claude/skills/${name}/SKILL.md`]: skill(name, options)})
const stop = (command) => ({hooks: {Stop: [{hooks: [{type: 'command', command}]}]}})

test('each host says from where it loads a skill, or what would give it that, and hosts that agree share a line', () => {
  assert.equal(why('mail', claudeSkill('mail'), 'claude,codex,opencode'), [
    'skill mail',
    '  Claude Code and OpenCode: loads .claude/skills/mail/SKILL.md.',
    '  Codex: does not get it, since it reads only .agents/skills/ and .codex/skills/. Link .agents/skills/mail to .claude/skills/mail/.'
  ])
})

test('a file in a subfolder is answered for itself, and not by its namesake at the root', () => {
  const nested = 'web/.claude/settings.json'
  const files = (text) => ({'.claude/settings.json': {env: {A: '1'}}, [nested]: text})
  assert.match(answer(nested, files('{"env": {"A": "2",}}'), 'claude'), /drops it even when it is started in web\//)
  assert.match(answer(nested, files('{"env": {"A": "2"}}'), 'claude'), /loads it only when it is started in web\//)
})

test('a config that gives nothing is told to be broken, or empty', () => {
  const answerOn = (text) => answer('.claude/settings.json', {'.claude/settings.json': text}, 'claude')
  assert.match(answerOn('{“env”: {}}'), /^Claude Code: drops it, since invalid JSON \(curly quotes/)
  assert.is(answerOn('{}'), 'Claude Code: reads it, and finds nothing in it to load.')
})

test('a hook that is dropped does not take its file along', () => {
  const files = {'.claude/settings.json': {...stop('./gone.sh'), model: 'opus'}}
  assert.match(answer('Stop', files, 'claude'), /^Claude Code: drops the one in \.claude\/settings\.json, since /)
})

test('a skill is found by its name, its folder, its file or a link to it', () => {
  const files = {'.agents/skills/post/SKILL.md': skill('mail'), 'post.md': {link: '.agents/skills/post/SKILL.md'}}
  for (const topic of [
    'mail',
    'post',
    '.agents/skills/post',
    '.agents/skills/post/',
    '.agents/skills/post/SKILL.md',
    'post.md'
  ])
    assert.equal(why(topic, files, 'codex'), ['skill mail', '  Codex: loads .agents/skills/post/SKILL.md.'], topic)
})

test('a skill whose frontmatter comes after an empty line is dropped, and the answer says so', () => {
  assert.is(
    answer('mail', {'.agents/skills/mail/SKILL.md': `\n${skill('mail')}`}, 'codex'),
    'Codex: drops .agents/skills/mail/SKILL.md, since its frontmatter does not start the file, or never ends. Put it first, between `---` lines.'
  )
})

test('each item of that name gets a part of its own', () => {
  const files = {...claudeSkill('db'), '.mcp.json': {mcpServers: {db: {command: 'db'}, other: {command: 'other'}}}}
  assert.equal(why('db', files, 'claude'), [
    'skill db',
    '  Claude Code: loads .claude/skills/db/SKILL.md.',
    '',
    'server db',
    '  Claude Code: loads .mcp.json.'
  ])
})

test('a host that has two of one name says which it drops', () => {
  assert.match(
    answer('mail', {...claudeSkill('mail'), '.agents/skills/mail/SKILL.md': skill('mail', {body: 'B\n'})}, 'copilot'),
    /^Copilot: loads \.agents\/skills\/mail\/SKILL\.md\. It drops \.claude\/skills\/mail\/SKILL\.md, since .* has the same name.*\. Rename or remove one\.$/
  )
})

test('what is meant is told apart from a fault', () => {
  for (const [options, says] of [
    [
      {fields: 'disable-model-invocation: true\n'},
      /^leaves out \S+, since disable-model-invocation keeps it from the model\./
    ],
    [{fields: 'paths: ["api/**", "web/**"]\n'}, /^lists \S+ on touching api\/\*\*, web\/\*\*\.$/],
    [
      {description: 'Sorts #1 first.'},
      /^loads \S+, but cuts it short, since description is cut at " #"\. Put it in quotes\.$/
    ],
    [{description: 'When: ever.'}, /^loads \S+\.$/],
    [{description: '"When" ever.'}, /^loads \S+, but not as it is written, since its frontmatter is not valid YAML/]
  ])
    assert.match(answer('mail', claudeSkill('mail', options), 'claude').replace('Claude Code: ', ''), says)
})

test('a skill past the budget of the listing keeps only its name', () => {
  const files = Object.assign(
    ...Array.from({length: 60}, (_, index) => claudeSkill(`s${index}`, {description: 'Sorts mail. '.repeat(40)}))
  )
  assert.match(
    answer('s9', files, 'claude'),
    'by its name alone, since the listing is over its budget. Shorten the longest'
  )
})

test('instructions say how they arrive', () => {
  const files = {
    'AGENTS.md': 'Be brief.\n',
    'CLAUDE.md': '@AGENTS.md\n',
    'api/CLAUDE.md': 'Validate.\n',
    '.cursor/rules/asked.mdc': '---\ndescription: For releases.\n---\nTag.\n'
  }
  assert.equal(why('AGENTS.md', files, 'claude,codex,copilot,gemini'), [
    'instructions AGENTS.md',
    '  Claude Code: loads AGENTS.md, through CLAUDE.md.',
    '  Codex: loads AGENTS.md.',
    '  Copilot: loads AGENTS.md, twice.',
    '  Gemini CLI: drops AGENTS.md, since it is not in context.fileName, and no GEMINI.md imports it.'
  ])
  assert.is(answer('api/CLAUDE.md', files, 'claude'), 'Claude Code: loads api/CLAUDE.md, on touching api/**.')
  assert.match(answer('asked', files, 'cursor'), /^Cursor: loads \.cursor\/rules\/asked\.mdc on request, since /)
})

test('a host that does not read some instructions gets the advice of parity, which fits that host and that folder', () => {
  const files = {'api/CLAUDE.md': lines(3), '.claude/rules/db.md': '---\npaths: ["db/**"]\n---\nMigrate.\n'}
  assert.equal(why('api/CLAUDE.md', files, 'codex,gemini').slice(1), [
    '  Codex: does not read it. Make api/AGENTS.md a link to api/CLAUDE.md.',
    '  Gemini CLI: does not read it. Write @CLAUDE.md in api/GEMINI.md.'
  ])
  assert.is(
    answer('.claude/rules/db.md', files, 'codex'),
    'Codex: does not read it, since it has no rule files for only some paths.'
  )
  assert.is(
    answer('.claude/rules/kind.md', {'AGENTS.md': 'Be kind.\n', '.claude/rules/kind.md': 'Be kind.\n'}, 'codex'),
    'Codex: does not read it, and gets its text from another file.'
  )
})

test('hooks are found by their event, under the name that each host has for it, and by their script', () => {
  const files = {
    '.claude/settings.json': {...stop('sh bin/a.sh'), permissions: {deny: ['Read(.env)']}},
    '.gemini/settings.json': {hooks: {AfterAgent: stop('lint').hooks.Stop}},
    'bin/a.sh': ''
  }
  const both = [
    'hook Stop',
    '  Claude Code: loads .claude/settings.json.',
    '  Gemini CLI: loads .gemini/settings.json.'
  ]
  for (const topic of ['Stop', 'AfterAgent', 'bin/a.sh']) assert.equal(why(topic, files, 'claude,gemini'), both, topic)
  assert.ok(
    why('.claude/settings.json', files, 'claude,codex').includes('  Codex: does not read .claude/settings.json.')
  )
  assert.match(
    why('TeammateIdle', {'.claude/settings.json': {hooks: {TeammateIdle: stop('a').hooks.Stop}}}, 'cursor')[1],
    'Cursor: is not known to get it, since its docs name no such event.'
  )
})

test('what lies in a plugin or a subfolder says what it takes to load', () => {
  const plugin = (options) => ({
    'desk/.claude-plugin/plugin.json': {name: 'desk'},
    'desk/skills/mail/SKILL.md': skill('mail', options)
  })
  assert.equal(why('mail', plugin(), 'claude'), [
    'desk/skills/mail/SKILL.md',
    '  Claude Code: loads it only once the plugin in desk/ is installed.'
  ])
  assert.match(
    answer('mail', plugin({description: 'A #1'}), 'claude'),
    /is installed\. Even then, description is cut at " #"\. Put it in quotes\.$/
  )
  assert.match(
    answer('mail', plugin({fields: 'argument-hint: [a]\n'}), 'copilot'),
    /^Copilot: drops it even once the plugin in desk\/ is installed, since /
  )
  assert.match(
    answer('mail', {'.claude-plugin/plugin.json': {name: 'a'}, 'skills/mail/SKILL.md': skill('mail')}, 'claude'),
    'the plugin in the root is'
  )
  const nested = {
    'api/.agents/skills/mail/SKILL.md': skill('mail'),
    'api/.codex/config.toml': '[mcp_servers.db]\ncommand = "db"\n'
  }
  for (const topic of ['mail', 'api/.agents/skills/mail/SKILL.md', 'api/.codex/config.toml'])
    assert.is(answer(topic, nested, 'codex'), 'Codex: loads it only when it is started in api/.', topic)
})

test('a skill in the wrong place, or in the wrong form, is told where to go', () => {
  for (const [path, says] of [
    [
      'skills/mail/SKILL.md',
      'does not find it, since it reads only .claude/skills/. Link .claude/skills/mail to skills/mail/.'
    ],
    [
      '.claude/skills/mail.md',
      'drops .claude/skills/mail.md, since a skill is a folder with a SKILL.md. Move it into one.'
    ],
    ['skills/mail.md', 'does not find it. A skill is a folder, so move it to skills/mail/SKILL.md.'],
    ['skills/mail/skill.md', 'does not find it. Rename it to SKILL.md.']
  ])
    assert.is(answer('mail', {[path]: skill('mail')}, 'claude'), `Claude Code: ${says}`)
})

test('a host that is not in use is shown only where it alone has the item, and no host is named', () => {
  const hostsIn = (...question) =>
    why(...question)
      .slice(1)
      .map((line) => line.split(':')[0].trim())
  const files = {'CLAUDE.md': 'A\n', '.agents/skills/post/SKILL.md': skill('post'), ...claudeSkill('mail')}
  assert.equal(hostsIn('mail', files), ['Claude Code'])
  assert.match(hostsIn('post', files).join('; '), /^Claude Code; Codex, /)
  assert.equal(hostsIn('post', files, 'claude'), ['Claude Code'])
})

test('a file that no host loads is not called safe, whether or not it is there', () => {
  const hint = '`skillfence can read .env` says which hosts would let a model read it'
  assert.equal(why('.env', {'.env': 'A=1\n'}), [
    'No host loads .env by itself, and no file that one loads imports it.',
    `That does not keep a model from opening it. ${hint}.`
  ])
  assert.ok(refusalOf('.env', {'CLAUDE.md': 'A\n'}).endsWith(`: ${hint}`))
})

test('a name that nothing has gets the nearest ones, or else all', () => {
  const files = {...claudeSkill('mail'), ...claudeSkill('mail-room'), '.claude/settings.json': {model: 'opus'}}
  const hintOn = (topic, all = files) => refusalOf(topic, all, 'claude').split(': ')[1]
  assert.is(
    refusalOf('mial', files),
    'no skill, agent, command, server, hook or file is named "mial": did you mean "mail"?'
  )
  assert.is(hintOn('room'), 'did you mean "mail-room"?')
  assert.is(hintOn('the-mail-room-skill'), 'did you mean "mail" or "mail-room"?')
  assert.is(hintOn('.claude/zzz.md'), 'the names here are mail and mail-room')
  assert.is(hintOn('zzz', {'README.md': ''}), 'no host takes anything from this project')
})

test('a command is found by its file name, and an agent in a subfolder or in no known place by its name or path', () => {
  assert.equal(why('log', {'.gemini/commands/log.toml': 'prompt = "Log."\n'}, 'claude,gemini'), [
    'command log',
    '  Claude Code: does not get it, since it reads only .claude/commands/. Write one in .claude/commands/.',
    '  Gemini CLI: loads .gemini/commands/log.toml.'
  ])
  const nested = {'api/.claude/agents/team/a.md': skill('clerk')}
  assert.equal(why('clerk', nested, 'claude,gemini'), [
    'api/.claude/agents/team/a.md',
    '  Claude Code: loads it only when it is started in api/.',
    '  Gemini CLI: does not find it, since it reads only .gemini/agents/. Write one in .gemini/agents/.'
  ])
  assert.equal(
    why(
      'desk/agents/a.md',
      {'desk/.claude-plugin/plugin.json': {name: 'desk'}, 'desk/agents/a.md': skill('clerk')},
      'claude'
    ),
    ['desk/agents/a.md', '  Claude Code: loads it only once the plugin in desk/ is installed.']
  )
  const toml = {'api/.gemini/commands/log.toml': 'prompt = "Log."\n'}
  assert.equal(why('api/.gemini/commands/log.toml', toml, 'gemini'), [
    'command log',
    '  Gemini CLI: loads it only when it is started in api/.'
  ])
})

test("a plugin's own config needs the plugin, and a host's folder inside the plugin needs a start there", () => {
  const files = {
    'desk/.claude-plugin/plugin.json': {name: 'desk'},
    'desk/hooks/hooks.json': stop('lint'),
    'desk/.claude/settings.json': stop('check'),
    'desk/.agents/skills/mail/SKILL.md': skill('mail')
  }
  assert.equal(
    [
      answer('desk/hooks/hooks.json', files, 'claude'),
      answer('desk/.claude/settings.json', files, 'claude'),
      answer('mail', files, 'codex')
    ],
    [
      'Claude Code: loads it only once the plugin in desk/ is installed.',
      'Claude Code: loads it only when it is started in desk/.',
      'Codex: loads it only when it is started in desk/.'
    ]
  )
})

test('instructions are named by their real file, with all their globs, and a setting is only for the host that reads its file', () => {
  assert.equal(why('CLAUDE.md', {'AGENTS.md': 'A\n', 'CLAUDE.md': {link: 'AGENTS.md'}}, 'claude,codex'), [
    'instructions AGENTS.md',
    '  Claude Code: loads CLAUDE.md.',
    '  Codex: loads AGENTS.md.'
  ])
  assert.is(
    answer('db', {'.claude/rules/db.md': '---\npaths: ["db/**", "*.sql"]\n---\nA.\n'}, 'claude'),
    'Claude Code: loads .claude/rules/db.md, on touching db/**, *.sql.'
  )
  assert.equal(why('model', {'.claude/settings.json': {model: 'opus'}}, 'claude,codex'), [
    'setting model',
    '  Claude Code: loads .claude/settings.json.',
    '  Codex: does not read .claude/settings.json.'
  ])
  assert.equal(why('docs/', {'docs/a.md': 'A\n'}, 'claude'), [
    'No host loads docs/ by itself, and no file that one loads imports it.',
    'That does not keep a model from opening it. `skillfence can read docs/` says which hosts would let a model read it.'
  ])
})

test('at most five near names are offered, and twelve of the rest, with no permission rule among them', () => {
  const files = Object.assign(
    {'.claude/settings.json': {permissions: {deny: ['Read(.env)']}}},
    ...[...'abcdefghijklmn'].map((letter) => claudeSkill(`mail-${letter}${letter}${letter}`))
  )
  assert.equal(
    ['mail', 'z.z', '~/z'].map((topic) => refusalOf(topic, files, 'claude').split(': ')[1]),
    [
      'did you mean "mail-aaa", "mail-bbb", "mail-ccc", "mail-ddd" or "mail-eee"?',
      'the names here are mail-aaa, mail-bbb, mail-ccc, mail-ddd, mail-eee, mail-fff, mail-ggg, mail-hhh, mail-iii, mail-jjj, mail-kkk, mail-lll and 2 more',
      "`skillfence can read '~/z'` says which hosts would let a model read it"
    ]
  )
})

test('a folder stands for the items in it', () => {
  const files = {
    ...claudeSkill('mail'),
    'CLAUDE.md': '@docs/a.md\n@docs-old/a.md\n',
    'docs/a.md': 'A\n',
    'docs-old/a.md': 'B\n',
    'docs/post/SKILL.md': skill('post')
  }
  assert.equal(why('.claude/skills/', files, 'claude'), [
    'skill mail',
    '  Claude Code: loads .claude/skills/mail/SKILL.md.'
  ])
  assert.equal(why('docs', files, 'claude'), [
    'instructions docs/a.md',
    '  Claude Code: loads docs/a.md, through CLAUDE.md.',
    '',
    'docs/post/SKILL.md',
    '  Claude Code: does not find it, since it reads only .claude/skills/. Link .claude/skills/post to docs/post/.'
  ])
})

test.run()
