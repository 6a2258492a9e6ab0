// The lists of globs that several kinds and tiers share.

const tests = 'fixtures,__fixtures__,testdata,test,tests,__tests__'

/** Leaves out the folders of these names, unless one is the name of a skill or a plugin. */
function outside(names: string): string[] {
  return [`!{${names}}/**`, `!**/!(skills|plugins)/{${names}}/**`]
}

export const notTests = outside(tests)
export const notSamples = outside(`assets,templates,${tests}`)
export const notTemplates = outside('assets,templates,examples')

/** Everything in some folders of hosts, whatever its subfolders are called, unless the whole is a sample. */
export function inHostFolders(folders: string[], name: string): string[] {
  return folders.flatMap((folder) => [
    `**/${folder}**/${name}`,
    `!**/{assets,templates,examples,${tests}}/**/${folder}**`
  ])
}
