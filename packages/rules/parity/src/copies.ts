// Copies of one skill or instruction file, which have drifted apart. The first copy in the hosts' order is the original.

import {
  type Context,
  type Document,
  isFolder,
  oneLine,
  type Project,
  parentOf,
  quote,
  textOfField,
  unique,
  withoutSlash
} from '@skillfence/core'
import {
  driftBetween,
  folderInstructedBy,
  generatorOf,
  hostFolders,
  hostsOf,
  instructionNames,
  linesForAnyHost,
  type Place,
  sharedInstructions,
  sharedSkills,
  tidy
} from '@skillfence/model'
import {spanOfMatch} from '@skillfence/rule-kit'

export function checkSkillCopies({file, project, report, examined}: Context<unknown>, place: Place): void {
  const {folder, plugin, scanners} = place
  if (folder === undefined || plugin || scanners.length === 0) return
  const folders = hostFolders(hostsOf(project), 'skill')
  const base = folder.slice(0, -(folders.find((own) => folder.endsWith(own))?.length ?? 0))
  const copies = unique([sharedSkills, ...folders]).map((own) => base + own + file.path.slice(folder.length))
  const original = copies.find((path) => project.listing.has(path))
  if (original === undefined || project.isSameFile(original, file.path) || generatorOf(project, file.path)) return
  examined(1)
  const said = (skill: Document): string =>
    `${oneLine(textOfField(skill.field('description')) ?? '')}\n${tidy(skill.text.slice(skill.bodyStart))}`
  const [ours, theirs] = [parentOf(file.path), parentOf(original)]
  const differs = (path: string): boolean => {
    const other = theirs + path.slice(ours.length)
    return path === file.path
      ? said(file) !== said(project.file(original))
      : project.listing.has(other) && tidy(project.file(path).text) !== tidy(project.file(other).text)
  }
  const differsByHost = (path: string): boolean =>
    unique(
      [path, theirs + path.slice(ours.length)].map((one) => linesForAnyHost(project, project.file(one).text).join('\n'))
    ).length === 1
  const paths = [file.path, ...project.listing.walk(ours).filter((path) => !isFolder(path))]
  // A stub that sends the agent to the original is no copy.
  const drifted = file.text.includes(withoutSlash(theirs.slice(base.length))) ? undefined : paths.find(differs)
  if (drifted)
    report({
      id: 'skill-drifted',
      problem: `${drifted} has drifted from its copy ${theirs}${drifted.slice(ours.length)}, so hosts get different skills`,
      advice: 'keep one, and make the other folder a link to it',
      about: 'drifted skill',
      isPedantic:
        !isMeantAlike(project, [drifted, theirs + drifted.slice(ours.length)]) ||
        !paths.some((path) => differs(path) && !differsByHost(path)) ||
        areKeptApart(project, folder, original.slice(0, folder.length - file.path.length))
    })
}

/** An old difference is mostly meant, unless the team has named the hosts that must agree. One that a change makes is not. */
function isMeantAlike({hosts, earlier}: Project, copies: string[]): boolean {
  const wereAlike = earlier && unique(copies.map((path) => tidy(earlier.project.file(path).text))).length === 1
  return hosts.named !== undefined || wereAlike === true
}

/** Where most skills of two folders differ, the team words each for its host. */
function areKeptApart(project: Project, ours: string, theirs: string): boolean {
  return project.index(['V38 apart', ours, theirs], () => {
    const pairs = project.listing
      .walk(ours)
      .filter((path) => path.endsWith('/SKILL.md'))
      .map((path) => [path, theirs + path.slice(ours.length)])
      .filter((pair) => pair.every((path) => project.listing.has(path)))
    const differing = pairs.filter((pair) => unique(pair.map((path) => tidy(project.file(path).text))).length > 1)
    return differing.length > Math.max(2, pairs.length / 2)
  })
}

export function checkInstructionCopies({file, project, report, examined}: Context<unknown>): void {
  const base = folderInstructedBy(project, file.path)
  const copies = unique([sharedInstructions, ...instructionNames(hostsOf(project))])
    .filter((name) => !/\.(?:local|override)\./.test(name))
    .map((name) => base + name)
    .filter((path) => project.listing.has(path))
  for (const original of copies.slice(0, Math.max(copies.indexOf(file.path), 0))) {
    examined(1)
    const drift = generatorOf(project, file.path)
      ? undefined
      : driftBetween(project, file.text, project.file(original).text)
    if (!drift) continue
    const lengths = [file, project.file(original)].map(({text}) => text.length)
    const line = [...file.text.matchAll(/[^\r\n]+/g)].find(([text]) => oneLine(text.normalize()) === drift.ours)
    report({
      at: line && spanOfMatch(line),
      id: 'copy-drifted',
      problem: `this copy has drifted from ${original}, which says ${quote(drift.theirs)}`,
      advice: 'keep the text in one file, and import it or link to it',
      about: `drifted from ${original}`,
      // A text of several times the length is another guide, which happens to share some lines.
      isPedantic: Math.max(...lengths) > 3 * Math.min(...lengths)
    })
    return
  }
}
