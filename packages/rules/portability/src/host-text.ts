import {type Document, insideAny, quote, type Span, spanOf, spanOfMatch} from '@skillfence/rule-kit'
import type {PortabilityContext} from './index.js'

/** Claude Code fills in a skill or command before the model reads it, and does not care what is Markdown code. */
export function hostText(context: PortabilityContext): void {
  if (context.file.format !== 'markdown') return
  checkCommands(context)
  checkArguments(context)
}

/** A file that is allowed to use Bash runs commands on purpose, unless they stand in an example. */
function checkCommands({file, report}: PortabilityContext): void {
  for (const match of file.text.matchAll(/!`(?<=(?:^|\s)..)[^`\r\n]+`/g)) {
    const at = spanOfMatch(match)
    if (at.start < file.bodyStart) continue
    if (String(file.field('allowed-tools')?.value).includes('Bash') && !file.derive(codeTest)(at)) continue
    report({
      at,
      problem: `the host runs ${quote(match[0])} as it loads the file`,
      advice: 'put a space after the ! if it is only an example, or else list the command in allowed-tools',
      about: `executes ${match[0]}`
    })
  }
}

function codeTest(file: Document): (at: Span) => boolean {
  return insideAny([...file.nodes('code'), ...file.nodes('inlineCode')].map(spanOf))
}

/** `$1` is meant where the file speaks of arguments. The host leaves `$100`, `$1.50` and `\$1` alone. */
function checkArguments({file, report}: PortabilityContext): void {
  const body = file.text.slice(file.bodyStart)
  const match = /\$\d(?<!\\..)(?!\w|[.,]\d)/.exec(body)
  if (!match || file.field('argument-hint') || file.field('arguments') || body.includes('$ARGUMENTS')) return
  report({
    at: spanOfMatch(match, file.bodyStart),
    problem: `the host puts an argument in place of ${quote(match[0])}, even in code`,
    advice: 'put a backslash before each such $, or add argument-hint if it is meant',
    about: 'substitutes',
    expected: [`\\${match[0]}`]
  })
}
