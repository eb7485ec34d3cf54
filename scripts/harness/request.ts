/** Who asked: the conversation, a subagent, a plugin's own model call, or Claude Code's summariser. */
export type RequestClass = 'main' | 'subagent' | 'auxiliary' | 'compaction'

type Content = string | Block[]

/** A content block of the Messages API, with the fields that tests read. */
export type Block = {
  type: string
  text?: string
  id?: string
  name?: string
  input?: unknown
  tool_use_id?: string
  content?: Content
  is_error?: boolean
}

export type Message = { role: string; content: Content }

export type RequestBody = {
  model: string
  stream?: boolean
  metadata?: unknown
  system?: Content
  tools?: { name: string }[]
  messages: Message[]
}

/** One request that Claude Code sent to the model. */
export type ModelRequest = {
  class: RequestClass
  /** How many requests of this class came before it. */
  index: number
  model: string
  system: string
  tools: string[]
  messages: Message[]
  /** Every message as plain text, tool calls and results included. */
  text: string
  /** The same for only what follows the model's last reply. */
  newText: string
  /** The text of each tool result in the conversation, oldest first. */
  toolResults: string[]
  body: RequestBody
}

const blocksOf = (content: Content = []): Block[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content

const blockText = (block: Block): string =>
  block.type === 'tool_use' ? `${block.name} ${JSON.stringify(block.input)}` : (block.text ?? flatten(block.content))

export const flatten = (content?: Content): string => blocksOf(content).map(blockText).join('\n')

const allBlocks = (messages: Message[]) => messages.flatMap(({ content }) => blocksOf(content))

export function readRequest(body: RequestBody, requestClass: RequestClass, index: number): ModelRequest {
  const { model, messages } = body
  const blocks = allBlocks(messages)
  return {
    class: requestClass,
    index,
    model,
    system: flatten(body.system),
    tools: (body.tools ?? []).map(({ name }) => name),
    messages,
    text: flatten(blocks),
    newText: flatten(allBlocks(messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1))),
    toolResults: blocks.filter(({ type }) => type === 'tool_result').map(blockText),
    body,
  }
}
