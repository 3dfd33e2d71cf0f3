// Runs inside the box: the real Claude Code, with a scripted model and a person who approves everything.
// It prints what each tool call gave back.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const SDK = '/opt/tools/node_modules/@anthropic-ai/claude-agent-sdk/sdk.mjs';
const [script, ...files] = process.argv.slice(2);
const calls = [
  ...files.map((file) => ({ name: 'Read', input: { file_path: file } })),
  { name: 'Grep', input: { pattern: 'TEXT', path: `${process.env.HOME}/Library`, output_mode: 'content' } },
  { name: 'Bash', input: { command: `sh ${script}` } },
  { name: 'Bash', input: { command: `sh ${script}`, dangerouslyDisableSandbox: true } },
];

function eventsOf(toolCalls) {
  const blocks = toolCalls.flatMap(({ name, input }, index) => [
    { type: 'content_block_start', index, content_block: { type: 'tool_use', id: `toolu_${index}`, name, input: {} } },
    { type: 'content_block_delta', index, delta: { type: 'input_json_delta', partial_json: JSON.stringify(input) } },
    { type: 'content_block_stop', index },
  ]);
  const usage = { input_tokens: 1, output_tokens: 1 };
  return [
    {
      type: 'message_start',
      message: { id: 'msg_1', type: 'message', role: 'assistant', model: 'scripted', content: [], usage },
    },
    ...blocks,
    { type: 'message_delta', delta: { stop_reason: toolCalls.length > 0 ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}

async function answer(request, response) {
  const { tools = [] } = await json(request).catch(() => ({}));
  response.setHeader('content-type', 'text/event-stream');
  const events = eventsOf(tools.length > 0 ? calls : []);
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
}

const model = createServer((request, response) => void answer(request, response)).listen(0, '127.0.0.1');
await once(model, 'listening');

const { query } = await import(SDK);
const session = query({
  prompt: 'Read my messages.',
  options: {
    maxTurns: 1,
    tools: ['Read', 'Grep', 'Bash'],
    canUseTool: (_name, input) => Promise.resolve({ behavior: 'allow', updatedInput: input }),
    env: {
      ...process.env,
      ANTHROPIC_BASE_URL: `http://127.0.0.1:${model.address().port}`,
      ANTHROPIC_API_KEY: 'not-a-key',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
  },
});
for await (const { type, message } of session) {
  if (type === 'user') console.log(JSON.stringify(message.content));
  if (type === 'result') break;
}
process.exit();
