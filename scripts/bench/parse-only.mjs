// The least that any reader of transcripts does: it reads, gunzips and parses each line of each one in a folder.
import { createReadStream, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { createGunzip } from 'node:zlib'

const folder = process.argv[2]
const counts = { rows: 0, damaged: 0 }
for (const name of readdirSync(folder, { recursive: true }).filter((each) => /\.jsonl(?:\.gz)?$/.test(each))) {
  const file = createReadStream(join(folder, name))
  for await (const line of createInterface(name.endsWith('.gz') ? file.pipe(createGunzip()) : file)) {
    try {
      JSON.parse(line)
      counts.rows++
    } catch {
      counts.damaged++
    }
  }
}
console.log(JSON.stringify(counts))
