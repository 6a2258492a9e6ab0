import {
  addsOrRemoves,
  ancestorsOf,
  type ContextOf,
  type Document,
  defineRule,
  type Field,
  fieldsAt,
  isMarkdown,
  nearest,
  oneOrMany,
  option,
  parentOf,
  quote,
  relativePath,
  resolvePath,
  type Span,
  text,
  toList
} from '@skillfence/core'
import {type Item, namesIn} from '@skillfence/rule-kit'
import {type Source, sourcesIn} from './entries.js'

const options = {
  field: option('The field, or a list of them, that holds source keys.', oneOrMany(text), [
    'source_keys',
    'metadata.source_keys'
  ]),
  sourcesFile: option("The sources file, from this file's folder.", text, 'references/sources.md'),
  filesLabel: option('The label or column in an entry that lists the files it fed.', text, 'Contributing files')
}

type ProvenanceContext = ContextOf<typeof options>

interface Claim extends Item {
  file: Document
}

export const rule = defineRule({
  id: 'V19',
  name: 'provenance',
  description: 'The sources that a skill claims agree with its sources file.',
  reads: 'fields',
  options,
  affectedBy({change, project}) {
    // A sources file can list any path, so a file that comes or goes may matter to every skill that names sources.
    const skills = ancestorsOf(change.path).filter((folder) => project.roots.of('skill', folder) === folder)
    return [
      {under: skills.at(-1) ?? parentOf(parentOf(change.path))},
      addsOrRemoves(change) ? {under: '', mentioning: ['']} : undefined
    ].slice(isMarkdown(change.path) ? 0 : 1)
  },
  check(context) {
    const {file, options, project, report, examined} = context
    const [field] = fieldsOf(context, file)
    const at = field?.keyAt
    const found = project.tree.locate(resolvePath(parentOf(file.path), options.sourcesFile))
    if (typeof found !== 'object' || !isMarkdown(found.path)) {
      const problem = `${field?.key} is set, but ${options.sourcesFile} does not exist`
      if (claimsOf(context, file).length > 0)
        report({at, id: 'missing-sources', problem, advice: 'write it, with an entry for each key', about: 'file'})
      return
    }

    const sources = project.file(found.path)
    const bundled = project.listing.walk(parentOf(file.path)).filter((path) => isMarkdown(path))
    const claims = [...new Set([file.path, ...bundled])].flatMap((path) => claimsOf(context, project.file(path)))
    if (sources.obstacle || (!field && claims.length === 0)) return
    const used = new Set(claims.map(({text}) => text))
    const entries = sourcesIn(sources, options.filesLabel, used)
    examined(claims.length + entries.length)
    checkClaims(context, claims, new Set(entries.map(({key}) => key)), at)
    for (const entry of entries) checkEntry(context, entry, sources, used.has(entry.key), at)
  }
})

function fieldsOf({options}: ProvenanceContext, file: Document): Field[] {
  return toList(options.field).flatMap((path) => fieldsAt(file, path))
}

function claimsOf(context: ProvenanceContext, file: Document): Claim[] {
  return fieldsOf(context, file).flatMap((field) => namesIn(file, field).map((item) => ({...item, file})))
}

function checkClaims(
  {file, options, report}: ProvenanceContext,
  claims: Claim[],
  listed: Set<string>,
  at: Span | undefined
): void {
  for (const claim of claims.filter(({text}) => !listed.has(text))) {
    const elsewhere = claim.file.path === file.path ? '' : ` in ${relativePath(parentOf(file.path), claim.file.path)}`
    const guess = nearest(claim.text, listed)
    report({
      at: elsewhere ? at : claim.at,
      id: 'no-entry',
      problem: `source ${quote(claim.text)}${elsewhere} has no entry in ${options.sourcesFile}`,
      advice: guess ? `did you mean ${quote(guess)}?` : 'add its entry, or remove the key',
      about: `key ${claim.text}${elsewhere}`
    })
  }
}

function checkEntry(
  {file, options, project, report}: ProvenanceContext,
  {key, files, offset}: Source,
  sources: Document,
  isUsed: boolean,
  at: Span | undefined
): void {
  const entry = `entry ${quote(key)} at ${options.sourcesFile}:${sources.lines.pointAt(offset).line}`
  if (!isUsed)
    report({
      at,
      id: 'unclaimed-entry',
      problem: `${entry} is claimed by no file`,
      advice: 'add the key, or remove the entry',
      about: `entry ${key}`
    })
  const bases = [parentOf(file.path), parentOf(sources.path), '']
  for (const path of files) {
    const candidates = bases.flatMap((base) => resolvePath(base, path) ?? [])
    if (candidates.length === 0 || candidates.some((candidate) => project.tree.locate(candidate))) continue
    report({
      at,
      id: 'missing-path',
      problem: `${entry} lists ${quote(path)}, which does not exist`,
      advice: 'correct or remove that path',
      about: `file ${key} ${path}`
    })
  }
}
