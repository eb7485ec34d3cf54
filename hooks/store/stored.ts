import { countOf, fieldsOf } from '../core/fields.ts'
import { maskToKeep } from '../core/secrets.ts'
import { causeOf } from '../core/text.ts'
import { z } from '../libs.ts'
import type { Disk } from './disk.ts'

/** A kind of JSON file: its shape, and the newest `format` that this version reads. */
export type Kind<Value> = { format: number; schema: z.ZodMiniType<Value> }

export type Fault = 'damaged' | 'newer' | 'unreadable'

/** A stored file that is there but cannot be used. The message names the file and the cause. */
export class StoreError extends Error {
  readonly fault: Fault
  readonly path: string

  constructor(fault: Fault, path: string, cause: string) {
    super(`Cannot open ${path}: ${cause}`)
    this.fault = fault
    this.path = path
  }
}

function checked<Value>({ schema }: Kind<Value>, json: unknown): Value {
  const { data, error } = z.safeParse(schema, json)
  if (!error) return data
  const [issue] = error.issues
  const expected = issue && 'expected' in issue ? `should be of type ${issue.expected}` : 'is not valid'
  throw new Error(`${issue?.path.join('.') || 'the content'} ${expected}`)
}

/** `text` as a value of its kind, or what is wrong with it. `path` is only named. */
export function decode<Value>(kind: Kind<Value>, path: string, text: string): Value | StoreError {
  try {
    const json: unknown = JSON.parse(text.replace(/^\ufeff/, ''))
    const format = countOf(fieldsOf(json).format) ?? 0
    if (format <= kind.format) return checked(kind, json)
    return new StoreError('newer', path, `it has format ${format}, from a newer longhaul. Update longhaul to use it.`)
  } catch (error) {
    return new StoreError('damaged', path, `it is damaged (${causeOf(error)}).`)
  }
}

/** Undefined only when there is no such file. */
export const readStored = <Value>(disk: Disk, kind: Kind<Value>, path: string) =>
  disk.read(path).then(
    (text) => (text === undefined ? undefined : decode(kind, path, text)),
    (error) => new StoreError('unreadable', path, causeOf(error)),
  )

/** `value` as it is written, with every string masked. Throws rather than give text that would not open again. */
export function encode<Value>(kind: Kind<Value>, value: Value): { text: string; value: Value } {
  const text = JSON.stringify(value, (_, each: unknown) => (typeof each === 'string' ? maskToKeep(each) : each))
  try {
    return { text: `${text}\n`, value: checked(kind, JSON.parse(text)) }
  } catch (error) {
    throw new Error(`Nothing was saved: ${causeOf(error)}.`)
  }
}

export const nonce = () => crypto.randomUUID().slice(0, 8)

/** Where files are written before they are moved into place. */
export const draftsDirOf = (storeDir: string) => `${storeDir}/drafts`

/** Writes `text` out of every reader's sight. Renaming the path that this resolves to publishes it in one step. */
export async function draft(disk: Disk, storeDir: string, text: string): Promise<string> {
  const path = `${draftsDirOf(storeDir)}/${crypto.randomUUID()}`
  await disk.write(path, text)
  return path
}
