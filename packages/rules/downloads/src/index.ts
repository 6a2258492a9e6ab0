import {defaultNameOf, defineRule, isMarkdown, option, type Project, reachOfMention} from '@skillfence/core'
import {codeRunBy, commandsRunBy, hostNames, isShellScript, type Piece, pluginOf, reachOfPlace} from '@skillfence/model'
import {offsetOfDownloadRun} from '@skillfence/rule-kit'
import * as v from 'valibot'

export const rule = defineRule({
  id: 'V31',
  name: 'downloads',
  description: 'Nothing that a host runs unasked pipes a download to a shell.',
  reads: 'path',
  options: {
    follow: option(
      'Whether to look into all code that a command leads to, and not only the scripts that it names.',
      v.boolean(),
      false
    )
  },
  affectedBy(context) {
    const {change, options} = context
    return [
      reachOfPlace(context),
      isMarkdown(change.path) ? undefined : options.follow ? {under: ''} : reachOfMention(change.path)
    ]
  },
  check({file, options, project, report}) {
    for (const power of commandsRunBy(project, file.path)) {
      const {text, scripts = [], at, item, hosts} = power
      const pieces = options.follow ? codeRunBy(project, power).pieces : scripts.map((path) => ({path, text: ''}))
      const [place] =
        offsetOfDownloadRun(text) === undefined ? pieces.flatMap((piece) => whereOf(project, piece) ?? []) : ['']
      if (place === undefined) continue
      // What a skill, an agent or a command runs as it loads has always gone by the name of its file.
      const isInBody = ['skill', 'agent', 'command'].includes(item.type)
      report({
        at,
        id: 'download-and-run',
        problem: `${place}${hostNames(hosts)} will download code and run it, without being asked`,
        advice: 'keep the script in the project, where it can be reviewed',
        about: isInBody ? `command ${defaultNameOf(file.path)}` : `${item.type} ${item.name}`,
        // A team's CI jobs and set-up scripts install their tools this way. A plugin or a skill does it to other people.
        isPedantic:
          /(?:^|\/)workflows\/[^/]+\.ya?ml$/.test(file.path) ||
          (place !== '' && !isInBody && !pluginOf(project, file.path))
      })
    }
  }
})

/** In another language, a shell line is a string that is handed to one of these. */
const shellCall =
  /\b(?:exec\w*|system|spawn\w*|run|call|check_\w+|Popen|popen)\(\s*(?:f?"((?:[^"\\\n]|\\.)*)"|f?'((?:[^'\\\n]|\\.)*)'|`([^`]*)`)|\$`([^`]*)`/g

function whereOf(project: Project, {path, part, text}: Piece): string | undefined {
  if (part)
    return offsetOfDownloadRun(text.replace(/^\t[@+-]*/gm, '')) === undefined ? undefined : `in ${part} of ${path}, `
  const script = project.file(path)
  const offset =
    isShellScript(script) || script.name.endsWith('.ps1')
      ? offsetOfDownloadRun(script.text)
      : [...script.text.matchAll(shellCall)].find(
          (match) => offsetOfDownloadRun(match.slice(1).find(Boolean) ?? '') !== undefined
        )?.index
  return offset === undefined ? undefined : `in ${script.path}:${script.lines.pointAt(offset).line}, `
}
