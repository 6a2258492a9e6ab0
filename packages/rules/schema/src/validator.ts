import {CannotRun, isRecord, lazily, type Project, reasonOf, rootField} from '@skillfence/core'
import type {Ajv, ValidateFunction} from 'ajv'

const draft7 = lazily<typeof Ajv>(import.meta.url, 'ajv')
const draft2020 = lazily<typeof Ajv>(import.meta.url, 'ajv/dist/2020.js')
const addFormats = lazily<(ajv: Ajv) => void>(import.meta.url, 'ajv-formats')

/** Compiles a schema once a run. A `$ref` may name another file of the project, and never the network. */
export function validatorOf(project: Project, path: string): ValidateFunction {
  return project.index(['V33', path], () => {
    const refuse = (reason: string): CannotRun =>
      new CannotRun([
        {
          text: `the schema ${path} cannot be used: ${reason}`,
          hint: 'correct it, and keep what it refers to in the project'
        }
      ])
    const read = (file: string): Record<string, unknown> => {
      const value = project.listing.has(file) ? rootField(project.file(file))?.value : undefined
      if (!isRecord(value)) throw refuse(`${file} is not a JSON or YAML object in this project`)
      return value
    }
    const Validator = /\/draft-0/.test(String(read(path).$schema)) ? draft7() : draft2020()
    const ajv = new Validator({allErrors: true, strict: false, logger: false})
    addFormats()(ajv)
    for (let next = path; ; ) {
      // A schema goes by its path here, so that a `$ref` beside it resolves whatever its `$id` says.
      const {$schema: _, $id: __, ...schema} = read(next)
      try {
        return ajv
          .addSchema(schema, `file:///${encodeURI(next)}`)
          .getSchema(`file:///${encodeURI(path)}`) as ValidateFunction
      } catch (error) {
        const {missingSchema = ''} = error as {missingSchema?: string}
        const file = decodeURI(missingSchema.replace(/^file:\/+/, ''))
        if (!missingSchema.startsWith('file:') || file === next) throw refuse(reasonOf(error))
        next = file
      }
    }
  })
}
