import {hookScript} from '../src/write-hook.js'

/** What a plugin starts with, for any host that has plugins in place of command hooks. */
export const pluginHead = (
  isGlobal: boolean
): string => `// Written by \`skillfence hook install\`. It tells the agent what a write has just broken.
import {spawnSync} from 'node:child_process'

function check(cwd, event) {
  if (!['write', 'edit', 'apply_patch', 'patch'].includes(event.tool)) return undefined
  try {
    const input = JSON.stringify({...event, cwd})
    ${isGlobal ? '' : `const script = "${hookScript}"\n    `}const {stdout} = spawnSync(${isGlobal ? "'skillfence', ['hook']" : "'node', ['-e', script]"}, {cwd, input, encoding: 'utf8', timeout: 20000})
    return JSON.parse(stdout).additionalContext
  } catch {
    return undefined
  }
}
`

export const pluginFor1 = (isGlobal: boolean): string => `${pluginHead(isGlobal)}
export const Skillfence = async ({directory}) => ({
  'tool.execute.after': async ({tool, args}, result) => {
    const text = check(directory, {tool, args})
    if (text) result.output = \`\${result.output ?? ''}\\n\\n\${text}\`
  }
})
`

export const pluginFor2 = (isGlobal: boolean): string => `${pluginHead(isGlobal)}
export default {
  id: 'skillfence',
  setup(context) {
    context.tool.hook('execute.after', ({tool, input, status, result}) => {
      const text = result && check(context.directory ?? process.cwd(), {tool, input, status})
      if (!text) return
      const {content = []} = result
      result.content = typeof content === 'string' ? \`\${content}\\n\\n\${text}\` : [...content, {type: 'text', text}]
    })
  }
}
`
