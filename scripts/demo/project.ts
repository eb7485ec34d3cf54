export const MODULES = ['cart', 'tax', 'shipping', 'coupon', 'invoice', 'refund', 'wallet', 'tip', 'rebate', 'fee']

export const ROUNDING = { from: 'return amount * rate', to: 'return Math.round(amount * rate)' }

const REGIONS = 'at be bg ch cy cz de dk ee es fi fr gb gr hr hu ie it lt lu lv mt nl no pl pt ro se si sk'.split(' ')
const SUITE_MS = 1_500

const sourceOf = (name: string) => `const RATES = {
${REGIONS.map((region, index) => `  ${region}: { rate: 1.${10 + index}, label: '${name} (${region})' },`).join('\n')}
}

export function ${name}Cents(amount, region) {
  const { rate } = RATES[region]
  ${ROUNDING.from}
}
`

const SUITE = `await new Promise((resolve) => setTimeout(resolve, ${SUITE_MS}))
for (const name of ${JSON.stringify(MODULES)}) {
  const { [name + 'Cents']: cents } = await import('./src/' + name + '.js')
  for (const region of ${JSON.stringify(REGIONS)}) {
    if (!(cents(100, region) > 100)) throw new Error(name + ' is wrong in ' + region)
    console.log(' ✓ ' + name + ' adds its rate in ' + region)
  }
}
console.log('Tests  ${MODULES.length * REGIONS.length} passed (${MODULES.length * REGIONS.length})')
`

/** A small shop for the scripted model to work on. */
export const FILES: Record<string, string> = {
  'package.json': JSON.stringify({ name: 'shop', type: 'module', scripts: { test: 'node suite.js' } }),
  '.npmrc': 'update-notifier=false\nloglevel=silent\n',
  'CLAUDE.md': '# Shop\n\nAmounts are whole cents.\n',
  'suite.js': SUITE,
  ...Object.fromEntries(MODULES.map((name) => [`src/${name}.js`, sourceOf(name)])),
}
