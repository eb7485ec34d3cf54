export const HELP = 'Usage: longhaul search'

export const run = (_args: string[]): Promise<number> => Promise.reject(new Error('search is not available yet'))
