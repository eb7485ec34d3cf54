import { z } from '../libs.ts'
import type { Disk } from './disk.ts'
import { settingsFile } from './settings-file.ts'

const Config = z.looseObject({ format: z.literal(1), sync_remote: z.optional(z.string()) })
export type Config = z.infer<typeof Config>

/** The settings of `longhaul config`, which the plugin reads too. Keys that a later version added are kept. */
export const configFile = (disk: Disk, storeDir: string) =>
  settingsFile<Config>(disk, storeDir, 'config.json', Config, { format: 1 })
