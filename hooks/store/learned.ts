import { Ruling } from '../core/rules/learned.ts'
import { joined, Lesson } from '../core/rules/lesson.ts'
import { mask } from '../core/secrets.ts'
import { z } from '../libs.ts'
import { digest } from './digest.ts'
import type { Disk } from './disk.ts'
import { draft, encode, type Kind, readStored, StoreError } from './stored.ts'

const FORMAT = 1
const LESSON = { format: FORMAT, schema: z.object({ format: z.number(), entry: Lesson }) }
const RULING = { format: FORMAT, schema: z.object({ format: z.number(), entry: Ruling }) }
const NAME = /^[\da-f]{16}\.json$/

export const MAX_LESSONS = 60
const MAX_RULINGS = 200

type Stored<Entry> = Kind<{ format: number; entry: Entry }>

/** What is learned about one project. Each session and each rule has a file of its own, so writers never meet. */
export class LearnedStore {
  private readonly disk: Disk
  private readonly storeDir: string
  private readonly dir: string

  constructor(disk: Disk, storeDir: string, project: string) {
    this.disk = disk
    this.storeDir = storeDir
    this.dir = `${storeDir}/learned/${digest(mask(project))}`
  }

  /** A file that cannot be used is named in `faults`, and hides no other. */
  async load(): Promise<{ lessons: Lesson[]; rulings: Ruling[]; faults: StoreError[] }> {
    const faults: StoreError[] = []
    const read = async <Entry>(kind: Stored<Entry>, folder: string, max: number) => {
      const paths = (await this.newestIn(folder)).slice(0, max)
      const files = await Promise.all(paths.map((path) => readStored(this.disk, kind, path)))
      faults.push(...files.filter((file) => file instanceof StoreError))
      return files.flatMap((file) => (file === undefined || file instanceof StoreError ? [] : [file.entry]))
    }
    const [lessons, rulings] = await Promise.all([
      read(LESSON, 'sessions', MAX_LESSONS),
      read(RULING, 'rules', MAX_RULINGS),
    ])
    return { lessons, rulings, faults }
  }

  /** Adds to what the session has taught, and forgets the oldest sessions. */
  async keepLesson(sessionId: string, lesson: Lesson): Promise<void> {
    const path = `${this.dir}/sessions/${digest(sessionId)}.json`
    const older = await readStored(this.disk, LESSON, path)
    if (older instanceof StoreError && older.fault !== 'damaged') throw older
    await this.put(LESSON, path, older && 'entry' in older ? joined(older.entry, lesson) : lesson)
    if (older) return
    await Promise.all((await this.newestIn('sessions')).slice(MAX_LESSONS).map((old) => this.disk.remove(old)))
  }

  /** Rejects when there is no room, since forgetting an older rule would lose its Undo. */
  async keepRuling(ruling: Ruling): Promise<void> {
    const [path, paths] = [this.pathOf(ruling), await this.newestIn('rules')]
    if (paths.length >= MAX_RULINGS && !paths.includes(path))
      throw new Error(`this project has ${MAX_RULINGS} written or skipped rules; undo one first`)
    await this.put(RULING, path, ruling)
  }

  forget(ruling: Ruling): Promise<void> {
    return this.disk.remove(this.pathOf(ruling))
  }

  private pathOf(ruling: Ruling): string {
    const form = ruling.kind === 'written' ? ruling.draft.form : ruling.kind
    return `${this.dir}/rules/${digest(`${form} ${mask(ruling.subject)}`)}.json`
  }

  private async newestIn(folder: string): Promise<string[]> {
    return (await this.disk.list(`${this.dir}/${folder}`))
      .filter(({ name }) => NAME.test(name))
      .sort((a, b) => b.changedAtMs - a.changedAtMs)
      .map(({ name }) => `${this.dir}/${folder}/${name}`)
  }

  private async put<Entry>(kind: Stored<Entry>, path: string, entry: Entry): Promise<void> {
    const { text } = encode(kind, { format: FORMAT, entry })
    await this.disk.rename(await draft(this.disk, this.storeDir, text), path)
  }
}
