import {
  type Context,
  cached,
  declaredName,
  defineRule,
  kindName,
  type OptionsOf,
  option,
  quote,
  rootName,
  text,
  toPlugin,
  wholeField
} from '@skillfence/rule-kit'
import * as v from 'valibot'

const options = {
  kinds: option("The kinds whose names this file is compared with. The default is the file's own.", v.array(kindName)),
  within: option(
    'The root in which names must differ. A file outside any is compared with others outside any.',
    rootName,
    'project'
  ),
  field: option(
    'The field that holds the name. A file without it, or any file with `false`, goes by its path.',
    v.union([text, v.literal(false)]),
    'name'
  ),
  unique: option('Whether two names must differ.', v.boolean(), true),
  familySeparator: option('With `-`, a name such as `forge` may not stand beside `forge-audit`.', text)
}

type NamesContext = Context<OptionsOf<typeof options>>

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
  check(context) {
    const {file, options, project, report, examined} = context
    const field = options.field ? file.field(options.field) : undefined
    const at = field ? wholeField(file, field) : undefined
    const name = declaredName(file, options.field)
    const {byName, byFamily} = namesAround(context)
    examined(1)

    const twin = byName.get(name.toLowerCase())?.find(({path}) => !project.isSameFile(path, file.path))
    if (twin && options.unique && name !== '') {
      const problem = `name ${quote(name)} is also that of ${twin.path}, so one hides the other`
      report({at, problem, advice: 'rename or remove one', about: `same ${name}`})
    }
    const relative = byFamily.get(name.toLowerCase())
    if (relative) {
      const problem = `name ${quote(name)} is a family prefix of ${quote(relative.name)} (${relative.path})`
      report({at, problem, advice: 'give it a name that says what it alone does', about: `prefix ${name}`})
    }
  }
})

function namesAround({file, options, project}: NamesContext): {
  byName: Map<string, Named[]>
  byFamily: Map<string, Named>
} {
  const {within, field, familySeparator, kinds = [project.kinds.of(file.path) ?? '']} = options
  const rootOf = (path: string): string => project.roots.of(within, path) ?? ''
  const root = rootOf(file.path)
  return project.index(['V14', kinds, within, root, field, familySeparator], () => {
    const byName = new Map<string, Named[]>()
    const byFamily = new Map<string, Named>()
    for (const path of kinds
      .flatMap((kind) => project.kinds.paths(kind, root))
      .filter((path) => rootOf(path) === root)) {
      const named = {name: declaredName(project.file(path), field), path}
      cached(byName, named.name.toLowerCase(), () => []).push(named)
      const parts = familySeparator ? named.name.toLowerCase().split(familySeparator) : []
      for (let length = 1; length < parts.length; length++)
        cached(byFamily, parts.slice(0, length).join(familySeparator), () => named)
    }
    return {byName, byFamily}
  })
}

export default toPlugin(rule)
