import {extensionOf, isMarkdown, nameOf, parentOf, resolvePath, unique, withoutSlash} from '@skillfence/core'
import {pluginOf} from '@skillfence/model'
import {isInQuotedSentence, type Link, type Target, textAround} from '@skillfence/rule-kit'
import type {LinksContext} from './options.js'
import {basesOf} from './resolve.js'

/** Whether a target surely means a path in this project: not a placeholder, an npm package or a site's route. */
export function isJudged(context: LinksContext, {form, target: written}: Link, target: Target): boolean {
  const {options, project} = context
  const [first = '', ...rest] = target.path.split('/')
  const exists = (path: string): boolean =>
    basesOf(context, target).some((base) => project.tree.locate(resolvePath(base, path)) !== undefined)
  // A plugin's skill may well cite the paths of whichever project installs it.
  const isOfUser =
    form === 'include' &&
    options.codeFolders &&
    pluginOf(project, context.file.path) &&
    !/^(?:\.|\$)/.test(written) &&
    !options.codeFolders.includes(first)
  if (isOfUser) return false
  if (form === 'code' && options.codeFolders) {
    const folder = options.codeFolders.find((name) =>
      target.path.replace(/^\.\//, '').startsWith(`${withoutSlash(name)}/`)
    )
    return folder !== undefined && (!options.codeFolderMustExist || exists(folder))
  }
  if (written.startsWith('/')) return (rest.length === 0 && isMarkdown(first)) || exists(first)
  if (target.base !== undefined || ['', '.', '..'].includes(first)) return true
  if (form === 'code') return exists(first)
  if (form === 'include') return rest.length === 0 || isMarkdown(target.path) || exists(first)
  // `![preview](thumbnail_url)` is a blank to fill in, where `[a](gone.md)` and `[a](gone/)` are paths.
  return extensionOf(target.path) !== '' || target.path.endsWith('/') || exists(first)
}

const exampleLead = /\b(?:examples?|good|bad)\W*:|\b(?:e\.g\.|for example|such as)/i
// The verb must be in the same sentence, with no "run" or "see" after it that the path belongs to.
const making =
  /\b(?:creat|writ|generat|sav|output|produc|add|scaffold|stor|plac|extract|mov|put|nam)(?:e|es|ed|ing|s|ten)?\b(?:(?!\b(?:run|see|read|use|using|with|from|follow|per|via)\b)[^.;]|\.\S)*$|\b(?:like|example|would be|could be|might|if|no|not)\b[^.;]*$/i

/** Whether a backticked path that is not here is only an example, yet to be made, or a file of another skill that the text names. */
export function isOnlyMentioned({file, options, project}: LinksContext, {at}: Link, target: Target): boolean {
  const {lead, rest} = textAround(file, at)
  if (exampleLead.test(lead)) return true
  if (
    isInQuotedSentence(file, at) ||
    /\b(?:user's|users'|your|target|their) (?:project|repo|repository|workspace|codebase)\b/i.test(lead + rest)
  )
    return true
  if (
    options.codeFolders &&
    (making.test(lead) ||
      /^[^.;]*\b(?:would|could|(?:is|are|be|gets?) (?:created|generated|written)|if (?:it )?(?:exists|present))\b/i.test(
        rest
      ))
  )
    return true
  const skill = project.roots.of('skill', file.path)
  if (!skill) return false
  const [folder] = target.path.split('/')
  const liesElsewhere = (): boolean =>
    project
      .index(['V10 clones', file.path], () =>
        file.text
          .split('\n')
          .filter((text) => /\bclone\b/.test(text))
          .join('\n')
      )
      .includes(`\`${folder}/`)
  // The skill has no such folder, and says that it is in a clone of another repository.
  if (!project.tree.typeOf(`${skill}${folder}`) && liesElsewhere()) return true
  // The other skill lies beside this one, or holds it.
  const named = project.index(['V10 named skills', file.path], () =>
    unique(file.text.match(/[\p{L}\p{N}_-]+/gu) ?? [])
      .map((word) => (word === nameOf(parentOf(skill)) ? parentOf(skill) : `${parentOf(skill)}${word}/`))
      .filter((other) => project.tree.typeOf(other))
  )
  return named.some((other) => project.tree.locate(resolvePath(other, target.path)))
}
