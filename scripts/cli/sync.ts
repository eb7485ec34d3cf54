export const HELP = 'Usage: longhaul sync'

export const run = (_args: string[]): Promise<number> => Promise.reject(new Error('sync is not available yet'))
