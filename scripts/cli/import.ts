export const HELP = 'Usage: longhaul import'

export const run = (_args: string[]): Promise<number> => Promise.reject(new Error('import is not available yet'))
