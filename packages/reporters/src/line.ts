import {type Format, toReporter} from './format.js'
import {linesOf} from './inert.js'

export const format: Format = linesOf

export default toReporter(format)
