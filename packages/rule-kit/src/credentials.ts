import type {Span} from '@skillfence/core'
import {lazily, own} from '@skillfence/core'

interface Scanner {
  meta: {id: string}
  create(context: object, options: object): {file(source: object): void}
}

const secretlint = lazily<{rules: Scanner[]}>(import.meta.url, '@secretlint/secretlint-rule-preset-recommend')

/** The scanners that know a credential by its whole shape. The others match any password in an address, as examples have. */
const issuers: Record<string, string> = {
  anthropic: 'an Anthropic key',
  openai: 'an OpenAI key',
  github: 'a GitHub token',
  aws: 'an AWS key',
  slack: 'a Slack token',
  npm: 'an npm token',
  sendgrid: 'a SendGrid key',
  shopify: 'a Shopify token',
  linear: 'a Linear key',
  '1password': 'a 1Password token',
  privatekey: 'a private key'
}

const longWord = /[\w+/=-]{20,}/g
const placeholder = /example|your|placeholder|dummy|sample|fake|redacted|x{5}|0{6}|123456|abcdef|\.\.\./i

function looksRandom(word: string): boolean {
  return /[A-Za-z]\d+[A-Za-z]+\d/.test(word) && new Set(word).size > 11 && !placeholder.test(word)
}

/** Digits are rare in prose, so searching from them is many times quicker than looking at every word. */
function holdsRandomWord(text: string): boolean {
  const sign = /\d[A-Za-z]+\d/g
  for (let match = sign.exec(text); match; match = sign.exec(text)) {
    sign.lastIndex = match.index + 40
    const words = text.slice(Math.max(match.index - 60, 0), match.index + 100).match(longWord) ?? []
    if (words.some((word) => /[A-Z_-]/.test(word) && looksRandom(word))) return true
  }
  return false
}

/** The credentials in a text. The scanners are loaded only for a text with a long, random word. */
export function credentialsIn(text: string): {what: string; at: Span; secret: string}[] {
  if (!holdsRandomWord(text)) return []
  const found: ReturnType<typeof credentialsIn> = []
  for (const scanner of secretlint().rules) {
    const what = own(issuers, scanner.meta.id.replace(/.*rule-/, ''))
    if (!what) continue
    const report = ({range: [start, end]}: {range: [number, number]}): void => {
      // Some scanners give the place of the label before the credential.
      const words = text.slice(start, Math.max(end, start + 100)).match(longWord) ?? []
      const secret = words.find(looksRandom)
      if (secret && text.indexOf(secret, start) < end + 30) found.push({what, at: {start, end}, secret})
    }
    scanner
      .create({createTranslator: () => () => ({}), report}, {enableIDScanRule: true})
      .file({content: text, filePath: '', ext: '', contentType: 'text'})
  }
  return found
}
