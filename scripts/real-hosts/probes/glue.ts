// Trees in which some hosts lack the instructions or a skill. Each is given to the hosts after `parity --fix`.

import fc from 'fast-check'
import {sample} from './random.js'
import type {Files} from './tree.js'

export const sharedMarker = 'zqshared'
export const gluedHosts = ['claude', 'codex', 'copilot', 'gemini', 'opencode']

const shared = `Keep ${sharedMarker} functions short.\n`
const own = (name: string): string => `Only ${name} reads this.\n`

const instructions: Record<string, Files> = {
  'AGENTS.md': {'AGENTS.md': shared},
  'CLAUDE.md': {'CLAUDE.md': shared},
  'GEMINI.md': {'GEMINI.md': shared},
  "Copilot's file": {'.github/copilot-instructions.md': shared},
  'AGENTS.md beside CLAUDE.md': {'AGENTS.md': shared, 'CLAUDE.md': own('one')},
  'AGENTS.md beside GEMINI.md': {'AGENTS.md': shared, 'GEMINI.md': own('another')},
  'AGENTS.md and a link': {'AGENTS.md': shared, 'CLAUDE.md': {link: 'AGENTS.md'}},
  'AGENTS.md and a copy': {'AGENTS.md': shared, 'CLAUDE.md': shared}
}

const folders = ['.agents', '.claude', '.codex', '.gemini', '.github', '.opencode']

export interface GlueTree {
  id: string
  files: Files
  skills: string[]
}

export function glueTrees(): GlueTree[] {
  const drawn = sample(fc.array(fc.constantFrom(...folders), {minLength: 1, maxLength: 3}), 24)
  return drawn.map((places, index) => {
    const [name = '', files] = Object.entries(instructions)[index % Object.keys(instructions).length] ?? []
    const skills = places.map((_, number) => `zqskill${number}`)
    const entries = skills.map((skill, number) => [
      `${places[number]}/skills/${skill}/SKILL.md`,
      `---\nname: ${skill}\ndescription: Sorts ${skill}end mail.\n---\n\nSort it.\n`
    ])
    return {
      id: `${index + 1}: ${name}, and skills in ${places.join(' ')}`,
      files: {...files, ...Object.fromEntries(entries)},
      skills
    }
  })
}

/** How often the shared text, and each skill's description, reach the model. */
export function tally(text: number, skills: number[]): string {
  return `text ${text}, skills ${skills.join(' ')}`
}
