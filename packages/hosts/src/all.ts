import {antigravity} from '../antigravity/host.js'
import {claude} from '../claude/host.js'
import {cline} from '../cline/host.js'
import {codex} from '../codex/host.js'
import {copilot} from '../copilot/host.js'
import {cursor} from '../cursor/host.js'
import {gemini} from '../gemini/host.js'
import {kilo} from '../kilo/host.js'
import {kiro} from '../kiro/host.js'
import {opencode} from '../opencode/host.js'
import {pi} from '../pi/host.js'
import {qwen} from '../qwen/host.js'
import {vscode} from '../vscode/host.js'
import {windsurf} from '../windsurf/host.js'
import type {Host} from './facts.js'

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
  kiro,
  qwen,
  kilo,
  pi,
  antigravity
]
