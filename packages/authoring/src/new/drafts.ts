import type {ActiveRule} from '@skillfence/config'
import {defaultNameOf, quote, refusal, spliced, stemOf, toRegExp, withoutSlash} from '@skillfence/core'
import {type Run, rulesFor} from '@skillfence/engine'
import {actionsOf, slugOf} from '@skillfence/rule-kit'
import {cite} from './router.js'
import {render, skeletonFor} from './skeleton.js'

/** The new file comes first. */
export type Draft = Map<string, string>

/** Opens the project as it would be with some files laid over it. */
export type OpenWith = (files: Draft) => Run

type Fields = Record<string, unknown>

export function draftNamed(openWith: OpenWith, path: string, name: string, fields: Fields): Draft {
  const skeleton = skeletonFor(rulesOf(openWith, path))
  const all = Object.assign({name, description: ''}, skeleton.fields, {name}, fields)
  return new Map([[path, render(name, {...skeleton, fields: all}, 'Write the instructions here.')]])
}

export function draftAction(openWith: OpenWith, skillPath: string, typed: string, fields: Fields): Draft {
  const run = openWith(new Map())
  const {project} = run
  const skill = project.file(skillPath)
  if (skill.obstacle)
    throw refusal(
      `${skillPath} ${skill.obstacle.problem}`,
      'an action needs a skill: make one with `skillfence new skill`'
    )
  const skillRules = rulesFor(run, skillPath)
  const {section = 'Actions', folder = 'actions'} = optionsOf(skillRules, 'V6')[0] ?? {}
  const others = actionsOf(skill, project, String(folder))

  const slug = typed.replace(/\.md$/, '')
  if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]*$/u.test(slug))
    throw refusal(`${quote(typed)} is not a slug`, 'use letters, digits and hyphens')
  const taken = others.find((action) => action.slug === slugOf(slug))
  if (taken) throw refusal(`${taken.path} already exists`, 'choose another slug')

  const skillFolder = skillPath.slice(0, -'SKILL.md'.length)
  const numbers = others
    .filter(({local}) => !local.includes('/'))
    .map(({local}) => Number(/^\d+(?=-)/.exec(local)?.[0] ?? 0))
  const numbered = slug === slugOf(slug) ? `${String(Math.max(0, ...numbers) + 1).padStart(2, '0')}-${slug}` : slug
  const [preferred, plain] = [numbered, slug].map((name) => `${withoutSlash(String(folder))}/${name}.md`) as [
    string,
    string
  ]
  const link = [preferred, plain].find((candidate) => takesName(openWith, skillFolder + candidate)) ?? preferred

  const path = skillFolder + link
  const skeleton = skeletonFor(rulesOf(openWith, path))
  const named = 'name' in skeleton.fields ? {name: defaultNameOf(path)} : {}
  const text = render(
    stemOf(path),
    {...skeleton, fields: {...skeleton.fields, ...named, ...fields}},
    '1. Write the first step here.'
  )
  const route = {link, section: String(section), order: skeletonFor(skillRules).order, others}
  return new Map([
    [path, text],
    [skillPath, spliced(skill, [cite(skill, route)])]
  ])
}

function rulesOf(openWith: OpenWith, path: string): ActiveRule[] {
  return rulesFor(openWith(new Map([[path, '']])), path)
}

function optionsOf(active: ActiveRule[], id: string): Fields[] {
  return active.find(({rule}) => rule.id === id)?.tiers.map(({options}) => options) ?? []
}

function takesName(openWith: OpenWith, path: string): boolean {
  return optionsOf(rulesOf(openWith, path), 'V8').every(({pattern = ''}) =>
    toRegExp(String(pattern)).test(`${stemOf(path)}.md`)
  )
}
