/** Whether one version of Claude Code, such as `2.1.49`, comes before another. */
export const isOlder = (version: string, than: string) => version.localeCompare(than, 'en', { numeric: true }) < 0
