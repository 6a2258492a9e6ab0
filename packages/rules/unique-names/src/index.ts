import {
  type ContextOf,
  cached,
  changesFields,
  type Document,
  defineRule,
  kindName,
  nameOf,
  option,
  parentOf,
  quote,
  rootName,
  text,
  toList,
  wholeField
} from '@skillfence/core'
import {asksHosts, byHostOption, clashesOf, placeOfFile, reachOfPlace, verdicts} from '@skillfence/model'
import {countWords, declaredName, hasUnknown} from '@skillfence/rule-kit'
import * as v from 'valibot'

const options = {
  kinds: option("The kinds whose names this file is compared with. The default is the file's own.", v.array(kindName)),
  within: option(
    'The root in which names must differ. A file outside any is compared with others outside any.',
    rootName,
    'project'
  ),
  field: option(
    'The field that holds the name. A file without it, or any file with `false`, is named by its path.',
    v.union([text, v.literal(false)]),
    'name'
  ),
  unique: option('Whether two names must differ.', v.boolean(), true),
  familySeparator: option('With `-`, a name such as `forge` may not stand beside `forge-audit`.', text),
  byHost: byHostOption(
    'Whether two names clash only in one folder that a host scans, and as gravely as that host takes it.',
    ['twins']
  )
}

type NamesContext = ContextOf<typeof options>

interface Named {
  name: string
  path: string
}

export const rule = defineRule({
  id: 'V14',
  name: 'unique-names',
  description: 'No name hides another, or reads as the start of one.',
  reads: 'path',
  options,
  affectedBy({change, kind, options, project}) {
    const isRival =
      change.kind !== undefined &&
      (options.kinds ?? [kind]).includes(change.kind) &&
      changesFields(change, toList(options.field || undefined))
    return [
      isRival ? {under: project.roots.of(options.within, change.path) ?? ''} : undefined,
      asksHosts(options) ? reachOfPlace({change, project}) : undefined
    ]
  },
  check(context) {
    const {file, options, project, report, examined} = context
    if (options.field && hasUnknown(file, options.field)) return
    const field = options.field ? file.field(options.field) : undefined
    const at = field ? wholeField(file, field) : undefined
    const name = declaredName(file, options.field)
    const {byName, byFamily} = namesAround(context)
    examined(1)

    const namesakes = byName.get(name.toLowerCase()) ?? []
    const isOther = ({path}: Named): boolean => !project.isSameFile(path, file.path)
    const clash = (twin: string) => ({
      at,
      problem: `name ${quote(name)} is also that of ${twin}`,
      advice: 'rename or remove one',
      about: `same ${name}`
    })
    if (asksHosts(options)) {
      // A host minds the case of a name.
      const ours = namesakes.length > 1 ? namesakes.find(({path}) => path === file.path) : undefined
      const paths = namesakes.flatMap((other) => (other.name === ours?.name && isOther(other) ? other.path : []))
      const objections = clashesOf(project, file, paths).map(({twin, ...held}) => ({
        ...clash(twin),
        id: 'twin',
        ...held
      }))
      return verdicts(objections, `${placeOfFile(project, file.path)?.type} or that one`).forEach(report)
    }
    const twin = namesakes.find(isOther)
    if (twin && options.unique && name !== '' && !forwardsTo(file, twin.path)) {
      const found = clash(twin.path)
      report({...found, id: 'same-name', problem: `${found.problem}, so one hides the other`})
    }
    const relative = byFamily.get(name.toLowerCase())
    if (relative) {
      const problem = `name ${quote(name)} is a family prefix of ${quote(relative.name)} (${relative.path})`
      report({
        at,
        id: 'family-prefix',
        problem,
        advice: 'give it a name that says what it alone does',
        about: `prefix ${name}`
      })
    }
  }
})

/** A command that only sends the agent on to the skill of its name hides nothing. */
function forwardsTo({name, text, bodyStart}: Document, twin: string): boolean {
  const body = text.slice(bodyStart)
  const isShortCommand = name !== 'SKILL.md' && countWords(body) < 60
  return (
    twin.endsWith('/SKILL.md') && isShortCommand && /\bskill\b/i.test(body) && body.includes(nameOf(parentOf(twin)))
  )
}

type Names = {byName: Map<string, Named[]>; byFamily: Map<string, Named>}

function namesAround({file, options, project}: NamesContext): Names {
  const {within, field, familySeparator, kinds = [project.kinds.of(file.path) ?? '']} = options
  const rootOf = (path: string): string => project.roots.of(within, path) ?? ''
  const root = rootOf(file.path)
  return project.index(['V14', kinds, within, root, field, familySeparator], () => {
    const byName = new Map<string, Named[]>()
    const byFamily = new Map<string, Named>()
    for (const path of kinds
      .flatMap((kind) => project.kinds.paths(kind, root))
      .filter((path) => rootOf(path) === root && !(field && hasUnknown(project.file(path), field)))) {
      const named = {name: declaredName(project.file(path), field), path}
      cached(byName, named.name.toLowerCase(), () => []).push(named)
      const parts = familySeparator ? named.name.toLowerCase().split(familySeparator) : []
      for (let length = 1; length < parts.length; length++)
        cached(byFamily, parts.slice(0, length).join(familySeparator), () => named)
    }
    return {byName, byFamily}
  })
}
