import type { EngineInterface, PluginRenderInputOf, RenderElement, RenderInput } from 'claude-code'
import { stringOf } from '../core/fields.ts'
import { printable } from '../core/text.ts'
import { FoldedRecord, LastAnswer } from '../view/components/transcript.tsx'

export function drawFoldedRecord($: EngineInterface, e: RenderInput<'UserMessage'>): RenderElement {
  return FoldedRecord({ ui: $.ui.resolve(e), chars: e.props.text.length })
}

export function drawLastAnswer($: EngineInterface, e: PluginRenderInputOf): RenderElement {
  return LastAnswer({ ui: $.ui.resolve(e), text: printable(stringOf(e.props.text)) })
}
