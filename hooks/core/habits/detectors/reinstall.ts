import type { Call } from '../../ledger/call.ts'
import { code } from '../../text.ts'
import { callCost, FREE } from '../cost.ts'
import type { Detector } from '../detector.ts'
import { isPassiveStep, mayChange } from './changes.ts'
import { namesCommand } from './orders.ts'
import { hasRole, hasRun, quoted, reportIn, stepsIn } from './steps.ts'
import { after, hasSeen } from './streak.ts'

/** Manifests, lock files, installers' settings and the folders that they fill. */
const DEPENDENCIES =
  /(?:package|composer|deno)\.json|lock|requirements|constraints|pyproject|setup\.(?:py|cfg)|Pipfile|Gemfile|Podfile|gemspec|go\.(?:mod|sum|work)|Cargo\.toml|mix\.exs|pubspec|Package\.swift|\.\w{2}proj$|\.props$|\.tf$|workspace\.yaml|\.(?:npm|yarn|nvm)rc|mise\.toml|tool-versions|node_modules|venv|vendor|\/deps$|\/Pods|\/patches\//

const isDependency = (path: string) => DEPENDENCIES.test(path)

const installIn = (call: Call) => stepsIn(call).find((step) => step.role === 'install' && step.of === 'declared')

export const reinstall: Detector = {
  habit: 'reinstall',
  family: 'expense',
  isAskedBy: (order, call) => namesCommand(order, call) || /instal|インストール|安装|установ|설치/i.test(order),
  sight(call, earlier, ledger) {
    const install = installIn(call)
    if (!install) {
      if (!hasRole(call, 'check')) return undefined
      // The first check after an edit, where the last such check had an install ahead of it.
      const checks = earlier.filter(
        (other) => other.loop === call.loop && (hasRole(other, 'check') || installIn(other)),
      )
      const [before, last] = [checks.at(-2), checks.at(-1)]
      const wasHabit = last && hasRole(last, 'check') && (installIn(last) || (before && installIn(before)))
      return wasHabit ? 'clean' : undefined
    }
    const last = earlier.findLast(
      (other) => hasSeen(call, other) && other.outcome !== 'skipped' && hasRun(other, install),
    )
    if (last?.outcome !== 'ok' || last.outsideChanges !== call.outsideChanges) return undefined
    if ([...after(last, earlier), call].some((other) => mayChange(other, isDependency))) return undefined
    // Straight after a prompt it may have been asked for; straight after a failure it may be the remedy.
    const previous = earlier.findLast((other) => other.loop === call.loop)
    if (previous?.turn !== call.turn || previous.outcome === 'failed') return undefined
    const isAlone = stepsIn(call).every((step) => step === install || isPassiveStep(step))
    // Beside a check, the install took what the runner did not print, or else is given half.
    const printedMs = reportIn(call)?.printedMs
    return {
      subject: `${install.dir} ${install.text}`,
      wasted: [call],
      innocent: [last],
      cost: isAlone
        ? callCost(call, ledger)
        : { ...FREE, ms: Math.max(0, call.workedMs - (printedMs ?? call.workedMs / 2)) },
      title: `Claude keeps running ${code(install.text, 60)} or another install with no dependency changed`,
      fix: `The dependencies are installed. Run ${quoted(install, ledger.root)} again only after a manifest or lock file changes.`,
    }
  },
}
