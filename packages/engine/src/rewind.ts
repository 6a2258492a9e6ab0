import nodePath from 'node:path'
import {
  andThen,
  CannotRun,
  cached,
  configName,
  type Document,
  type Earlier,
  type Finding,
  isFolder,
  type Maybe,
  nameOf,
  parentOf
} from '@skillfence/core'
import {type Commit, Disk, FileTree, folderFrom, type Laid, readMergeBase} from '@skillfence/project'
import {runRules} from './check.js'
import {configFilesOf, onTree, type Run} from './open.js'

/** Today's projects as they were at a commit, under today's configs. */
export class Past {
  readonly ref: string
  readonly commit: Commit
  /** The whole checkout at the commit. */
  readonly tree: FileTree
  readonly #runs: Run[]
  readonly #earlier = new Map<string, Run>()
  readonly #formerRoots = new Map<string, string>()

  constructor(runs: Run[], ref: string) {
    this.ref = ref
    this.#runs = runs
    this.commit = readMergeBase(runs[0]?.root ?? process.cwd(), ref)
    this.tree = new FileTree(new Disk(this.commit.top), this.commit.overlay)
    for (const folder of this.commit.missing) {
      const isSeen = (run: Run): boolean =>
        folder.startsWith(this.folderOf(run)) && run.project.listing.has(folder.slice(this.folderOf(run).length))
      const hint = 'fetch more of its history, or add the folder to "ignore"'
      if (runs.some(isSeen))
        throw new CannotRun([{text: `the submodule ${folder} cannot be read as it was at ${ref}`, hint}])
    }
  }

  /** A project's folder in the checkout. */
  folderOf({root}: Run): string {
    return folderFrom(this.commit.top, root)
  }

  /** Where a project's folder was. */
  formerFolderOf(run: Run): string {
    return cached(this.#formerRoots, run.root, () => {
      const [folder, {renames}] = [this.folderOf(run), this.commit]
      const config = renames.formerPath(folder + configName)
      const byConfig = config && nameOf(config) === configName ? parentOf(config) : undefined
      return (this.tree.typeOf(folder) ? byConfig : (renames.formerPath(folder) ?? byConfig)) ?? folder
    })
  }

  runOf(run: Run): Run {
    return cached(this.#earlier, run.root, () => {
      const folder = this.formerFolderOf(run)
      const overlay = new Map<string, Laid>()
      // Configs stay as they are today, and so the same folders are nested projects.
      for (const [path, laid] of this.commit.overlay)
        if (path.startsWith(folder) && ![configName, '.remarkignore'].includes(nameOf(path)))
          overlay.set(path.slice(folder.length), laid)
      for (const {path} of configFilesOf(run.ruleMap)) overlay.set(path, {read: () => run.project.tree.read(path)})
      const disk =
        folder === this.folderOf(run) ? run.project.tree.disk : new Disk(nodePath.resolve(this.commit.top, folder))
      return onTree(run, new FileTree(disk, overlay))
    })
  }

  /** The project, and the path in it, where a subject of today was. It may have come from another project. */
  formerPlace(run: Run, subject: string): {run: Run; subject: string} {
    const path = this.folderOf(run) + subject
    const renamed = isFolder(path) && this.tree.typeOf(path) ? undefined : this.commit.renames.formerPath(path)
    const former = subject === configName ? undefined : renamed
    if (former === undefined) return {run: this.runOf(run), subject}
    const holders = this.#runs.filter((other) => former.startsWith(this.formerFolderOf(other)))
    const depthOf = (other: Run): number => this.formerFolderOf(other).length + (other.root === run.root ? 0.5 : 0)
    const [holder] = holders.sort((left, right) => depthOf(right) - depthOf(left))
    return holder
      ? {run: this.runOf(holder), subject: former.slice(this.formerFolderOf(holder).length)}
      : {run: this.runOf(run), subject}
  }

  /** The findings that a subject of today had then, under its path of today. */
  findingsOf(run: Run, subject: string): Maybe<{findings: Finding[]; file: Document}> {
    const former = this.formerPlace(run, subject)
    return andThen(runRules(former.run, former.subject), ({findings}) => ({
      findings: findings.map((finding) => ({...finding, subject})),
      file: former.run.project.file(former.subject)
    }))
  }

  /** Where a path of the project as it was is now, if it is still in the project. */
  presentPath(run: Run, path: string): string | undefined {
    const present = this.commit.renames.renamedTo(this.formerFolderOf(run) + path)
    return present?.startsWith(this.folderOf(run)) ? present.slice(this.folderOf(run).length) : undefined
  }

  /** The same run, with rules able to ask what was there before. */
  inform(run: Run): Run {
    return onTree(run, run.project.tree, this.earlierOf(run))
  }

  earlierOf(run: Run): Earlier {
    const {project} = this.runOf(run)
    const formerPath = (path: string): string => this.formerPlace(run, path).subject
    const folder = this.formerFolderOf(run)
    return {
      project,
      formerPath,
      renamedTo: (path) => this.presentPath(run, path),
      isSurelyRenamed: (path) => this.commit.renames.isSure(folder + path),
      changed: [...this.commit.overlay.keys(), ...this.commit.unseen].flatMap((path) =>
        path.startsWith(folder) ? path.slice(folder.length) : []
      )
    }
  }
}

export function pastOf(targets: {run: Run}[], ref: string): Past {
  const runs = targets.map(({run}) => run)
  return new Past(runs, ref)
}
