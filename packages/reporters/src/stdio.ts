// Opening process.stdout loads Node's stream and socket code, which a short run feels. Pipes and files need neither.
import fs from 'node:fs'

const descriptors = {stdout: 1, stderr: 2}
type Channel = keyof typeof descriptors
const streaming = new Set<Channel>()

export function isTerminal(channel: Channel): boolean {
  return fs.fstatSync(descriptors[channel]).isCharacterDevice() && process[channel].isTTY === true
}

/** A reader such as `head` may leave early, which is no failure. Any other error goes to `onFailure`. */
export function write(channel: Channel, text: string, onFailure: () => void): void {
  const onError = ({code}: NodeJS.ErrnoException): void => {
    if (code !== 'EPIPE') onFailure()
  }
  let rest = Buffer.from(text)
  try {
    while (rest.length > 0 && !streaming.has(channel) && !isTerminal(channel))
      rest = rest.subarray(fs.writeSync(descriptors[channel], rest))
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') {
      onError(error as NodeJS.ErrnoException)
      return
    }
  }
  if (rest.length === 0) return
  // A terminal, or a pipe that is full. All later text goes the same way, so that it stays in order.
  if (!streaming.has(channel)) process[channel].on('error', onError)
  streaming.add(channel)
  process[channel].write(rest)
}
