import type { On, PluginOptions } from 'claude-code'
// With no suffix, the host takes register.ts where there is one. The npm package has its bundle, register.js, instead.
import { register as wire } from './register'

export function register(on: On, options: PluginOptions): void {
  wire(on, options)
}
