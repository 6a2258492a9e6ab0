import type {VFile} from 'vfile'

/** What `remark --report` calls. */
export type Reporter = (
  files: VFile[] | VFile,
  options?: {color?: boolean | null | undefined; silent?: boolean | null | undefined}
) => string
