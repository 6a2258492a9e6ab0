import type {Host} from './facts.js'
import {claude} from './hosts/claude.js'
import {cline} from './hosts/cline.js'
import {codex} from './hosts/codex.js'
import {copilot} from './hosts/copilot.js'
import {cursor} from './hosts/cursor.js'
import {gemini} from './hosts/gemini.js'
import {kiro} from './hosts/kiro.js'
import {opencode} from './hosts/opencode.js'
import {vscode} from './hosts/vscode.js'
import {windsurf} from './hosts/windsurf.js'

export {claude}

export const allHosts: readonly Host[] = [
  claude,
  codex,
  copilot,
  gemini,
  opencode,
  cursor,
  vscode,
  windsurf,
  cline,
  kiro
]
