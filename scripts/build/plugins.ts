import fs from 'node:fs'
import path from 'node:path'
import type {Plugin} from 'rolldown'

/** satteri's JavaScript is bundled, which loads far faster. Its binary must still be found from its own folder. */
export const satteriBinary: Plugin = {
  name: 'satteri-binary',
  transform(code, id) {
    if (!/node_modules[\\/]satteri[\\/]index\.js$/.test(id)) return undefined
    const own = 'createRequire(import.meta.url)'
    if (!code.includes(own)) throw new Error('satteri has changed how it finds its binary')
    return code.replace(own, `createRequire(${own}.resolve('satteri'))`)
  }
}

/** What packages/project/src/libraries.ts loads on first use. */
export const lazyLibraries = ['yaml', 'jsonc-parser', 'picomatch', 'ignore']

export const lazyBundles: Plugin = {
  name: 'lazy-bundles',
  transform(code, id) {
    if (!/project[\\/]src[\\/]libraries\.ts$/.test(id)) return undefined
    return lazyLibraries.reduce((source, name) => source.replace(`>('${name}')`, `>('./library-${name}.cjs')`), code)
  }
}

const bundledLibraries = new Set<string>()

export const noteLibraries: Plugin = {
  name: 'note-libraries',
  renderChunk(_code, {moduleIds}) {
    for (const id of moduleIds) {
      const [folder] = /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(id) ?? []
      if (folder) bundledLibraries.add(folder)
    }
  }
}

/** The licences of the bundled libraries ask that their notices go with them. */
export function notices(): string {
  const texts = [...bundledLibraries].sort().map((folder) => {
    const {name, version, license} = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'))
    const file = fs.readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry))
    return `${name} ${version}\n\n${file ? fs.readFileSync(path.join(folder, file), 'utf8').trim() : (license ?? '')}\n`
  })
  return texts.join('\n\n')
}
