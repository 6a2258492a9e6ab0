import fs from 'node:fs'

export const ruleNames = fs
  .readdirSync('packages/rules')
  .filter((name) => fs.existsSync(`packages/rules/${name}/src/index.ts`))
  .sort()

/** Lists every folder under packages/rules, so that a new rule is its own package and nothing else. */
export function writeRuleList(): void {
  const imports = ruleNames.map(
    (name, index) => `import {rule as rule${index}} from '../../rules/${name}/src/index.js'\n`
  )
  const list = `export const ruleList: unknown[] = [${ruleNames.map((_, index) => `rule${index}`).join(', ')}]\n`
  fs.writeFileSync('packages/preset/src/rule-list.ts', `// The build writes this file.\n${imports.join('')}\n${list}`)
}
