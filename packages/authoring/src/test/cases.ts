import fs from 'node:fs'
import nodePath from 'node:path'
import {compareCodePoints, configName, type Finding} from '@skillfence/core'
import type {Engine, Run} from '@skillfence/engine'
import {type Content, findRoot} from '@skillfence/project'

export const expectedName = 'expected.txt'

/** A case is a folder with an expected.txt or a config. So is a folder beside cases that has none under it yet. */
export function findCases(folder: string): string[] {
  if (has(folder, expectedName)) return [folder]
  return subfoldersOf(folder).flatMap((child) => {
    const holdsCases = subfoldersOf(child).some(leadsToCase)
    return holdsCases && !has(child, expectedName) ? findCases(child) : [child]
  })
}

function leadsToCase(folder: string): boolean {
  return has(folder, expectedName) || has(folder, configName) || subfoldersOf(folder).some(leadsToCase)
}

function has(folder: string, name: string): boolean {
  return fs.existsSync(nodePath.join(folder, name))
}

function subfoldersOf(folder: string): string[] {
  const entries = fs.readdirSync(folder, {withFileTypes: true}).filter((entry) => entry.isDirectory())
  const names = entries.map(({name}) => name).filter((name) => name !== 'node_modules' && name !== '.git')
  return names.sort(compareCodePoints).map((name) => nodePath.join(folder, name))
}

/** Checks a case as a project of its own, under its own config or else the one above it. */
export async function runCase(engine: Engine, folder: string): Promise<{run: Run; findings: Finding[]}> {
  const root = findRoot(folder, folder)
  const config = has(root, configName) ? nodePath.join(root, configName) : undefined
  const run = await engine.open(folder, {
    config,
    allowEmptyKinds: true,
    overlay: new Map([[nodePath.join(folder, expectedName), null]])
  })
  return {run, findings: (await engine.checkProject(run)).findings}
}

/** The lines of a case's expected.txt, if it has one. */
export function expectedLines({text, obstacle}: Content): string[] | undefined {
  return obstacle
    ? undefined
    : text
        .split(/[\r\n]+/)
        .map((line) => line.trim())
        .filter(Boolean)
}
