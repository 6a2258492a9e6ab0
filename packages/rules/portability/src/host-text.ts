import {type Document, insideAny, maskedCommand, quote, type Span, spanOf} from '@skillfence/core'
import type {Host} from '@skillfence/hosts'
import {hostsOf} from '@skillfence/model'
import {spanOfMatch} from '@skillfence/rule-kit'
import type {PortabilityContext} from './options.js'

type Expansion = NonNullable<Host['expands']> & {host: string}

/** A host may fill in a skill or command before the model reads it, and does not care what is Markdown code. */
export function hostText(context: PortabilityContext): void {
  // With broken frontmatter there is no knowing what the file allows, or whether it takes arguments.
  if (context.file.format !== 'markdown' || context.file.fields.status === 'invalid') return
  for (const {name, expands} of hostsOf(context.project)) {
    if (!expands) continue
    checkCommands(context, {...expands, host: name})
    checkArguments(context, {...expands, host: name})
  }
}

/** A file that is allowed to use Bash runs commands on purpose, unless they stand in an example. */
function checkCommands({file, report}: PortabilityContext, {command, grantedBy, host}: Expansion): void {
  for (const match of file.text.includes('!`') ? file.text.matchAll(command) : []) {
    const at = spanOfMatch(match)
    if (at.start < file.bodyStart || match[1] === undefined) continue
    if (String(file.field(grantedBy)?.value).includes('Bash') && !file.derive(codeTest)(at)) continue
    report({
      at,
      id: 'runs-on-load',
      problem: `${host} runs ${quote(maskedCommand(match[0]))} as it loads the file`,
      advice: `put a space after the ! if it is only an example, or else list the command in ${grantedBy}`,
      about: `executes ${match[0]}`,
      isPedantic: !file.derive(exampleTest)(at)
    })
  }
}

function codeTest(file: Document): (at: Span) => boolean {
  return insideAny([...file.nodes('code'), ...file.nodes('inlineCode')].map(spanOf))
}

/** Where the syntax is shown and not used: in a code span, or in a sample of Markdown. */
function exampleTest(file: Document): (at: Span) => boolean {
  const samples = file.nodes('code').filter(({lang}) => lang === 'md' || lang === 'markdown')
  return insideAny([...samples, ...file.nodes('inlineCode')].map(spanOf))
}

/** `$1` is meant where the file speaks of arguments. */
function checkArguments({file, report}: PortabilityContext, {argument, host}: Expansion): void {
  const body = file.text.slice(file.bodyStart)
  const match = argument.exec(body)
  if (!match || file.field('argument-hint') || file.field('arguments') || body.includes('$ARGUMENTS')) return
  report({
    at: spanOfMatch(match, file.bodyStart),
    id: 'argument-replaced',
    problem: `${host} puts an argument in place of ${quote(match[0])}, even in code`,
    advice: 'put a backslash before each such $, or add argument-hint if it is meant',
    about: 'substitutes',
    expected: [`\\${match[0]}`]
  })
}
