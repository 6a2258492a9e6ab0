import {allHosts} from '@skillfence/hosts'
import {shippedFor} from './shipped/all.js'

export const shipped = shippedFor(allHosts)
