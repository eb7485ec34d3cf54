// The host resolves no bare package names, so every library is reached from here by path.
export { eastAsianWidth } from '../node_modules/get-east-asian-width/index.js'
export { default as MiniSearch } from '../node_modules/minisearch/dist/es/index.js'
export { parse as parseBash } from '../node_modules/unbash/dist/parser.js'
export type * as Bash from '../node_modules/unbash/dist/types.js'
export * as z from '../node_modules/zod/mini/index.js'
