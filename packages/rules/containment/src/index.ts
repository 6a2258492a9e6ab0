import {
  addsOrRemoves,
  type ContextOf,
  closedObject,
  defineRule,
  namespaceName,
  option,
  pattern,
  quote,
  reachOfMention,
  resolvePath,
  rootName
} from '@skillfence/core'
import {
  folderOf,
  linkForms,
  linksIn,
  membersOf,
  patternMatches,
  reachOfNames,
  targetOf,
  variablesOption
} from '@skillfence/rule-kit'
import * as v from 'valibot'

const options = {
  within: option('The root that links, includes and symlinks must stay inside.', rootName, 'skill'),
  forms: option('Which forms are links, as in V10.', v.array(v.picklist(linkForms)), ['markdown', 'include', 'src']),
  variables: variablesOption,
  peerLinks: option('Whether a file may link to another of its own kind.', v.boolean(), true),
  foreignNames: option(
    '`{namespace, pattern, within}`: each name that the pattern finds must be declared in the same such root.',
    closedObject({namespace: namespaceName, pattern, within: rootName})
  )
}

type ContainmentContext = ContextOf<typeof options>

export const rule = defineRule({
  id: 'V13',
  name: 'containment',
  description: 'A skill or plugin depends on nothing outside itself.',
  reads: 'path',
  options,
  affectedBy({change, kind, options: {peerLinks, foreignNames}, project}) {
    const isPeer = !peerLinks && change.kind === kind && addsOrRemoves(change)
    return [
      isPeer ? reachOfMention(change.path) : undefined,
      foreignNames && reachOfNames({change, project}, [foreignNames.namespace])
    ]
  },
  check(context) {
    const {file, options, project} = context
    const root = project.roots.of(options.within, file.path)
    if (root !== undefined) checkSymlink(context, root)
    if (file.format !== 'markdown') return
    checkLinks(context, root)
    checkNames(context)
  }
})

function checkSymlink({file, options, project, report, examined}: ContainmentContext, root: string): void {
  if (project.tree.typeOf(file.path) !== 'link') return
  examined(1)
  const target = project.tree.follow(file.path)
  if (target === 'broken' || (target !== 'outside' && target.path.startsWith(root))) return
  report({
    at: 'name',
    id: 'symlink-leaves',
    problem: `this symlink leaves the ${options.within}`,
    advice: 'put a copy in its place',
    about: 'symlink'
  })
}

function checkLinks({file, options, project, report, examined}: ContainmentContext, root: string | undefined): void {
  const kind = project.kinds.of(file.path)
  for (const link of linksIn(file, options.forms)) {
    const target = targetOf(link, file, project, options.variables)
    if (!target?.path) continue
    examined(1)
    const path = resolvePath(target.base ?? folderOf(file, project), target.path)
    const isInside = path !== undefined && (root === undefined || `${path}/`.normalize().startsWith(root.normalize()))
    if (!isInside && root !== undefined) {
      report({
        at: link.at,
        id: 'link-leaves',
        problem: `${quote(link.target)} leaves the ${options.within}, which is installed alone`,
        advice: `move or copy the target into the ${options.within}`,
        about: `leaves ${link.target}`
      })
    } else if (
      !options.peerLinks &&
      path &&
      path !== file.path &&
      project.listing.has(path) &&
      project.kinds.of(path) === kind
    ) {
      report({
        at: link.at,
        id: 'other-kind',
        problem: `${quote(link.target)} is another ${kind}, which an agent may never reach from here`,
        advice: 'link both from the file that uses them',
        about: `peer ${link.target}`
      })
    }
  }
}

function checkNames({file, options: {foreignNames}, project, report, examined}: ContainmentContext): void {
  const ours = foreignNames && project.roots.of(foreignNames.within, file.path)
  if (!foreignNames || ours === undefined) return
  const {namespace, pattern, within} = foreignNames
  for (const {text: name, at} of patternMatches(file, pattern, ['description'], true)) {
    const owners = (membersOf(project, namespace).get(name) ?? []).flatMap(
      ({path}) => (path && project.roots.of(within, path)) ?? []
    )
    if (owners.length === 0) continue
    examined(1)
    if (owners.includes(ours)) continue
    report({
      at,
      id: 'other-plugin',
      problem: `${quote(name)} belongs to another ${within}, which may not be installed`,
      advice: 'describe the capability instead of naming it',
      about: `foreign ${name}`
    })
  }
}
