// Stands in for an agent inside the sandbox: the official MCP client, told what to do one line at a time.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const client = new Client({ name: 'test-agent', version: '1.0.0' });
await client.connect(new StdioClientTransport({ command: 'grantwatch', args: ['mcp'] }));

async function obey({ read, tool, input }) {
  if (read) return readFileSync(read, 'latin1').slice(0, 15);
  if (!tool) return (await client.listTools()).tools;
  const { content, isError } = await client.callTool({ name: tool, arguments: input });
  return isError ? content[0].text : JSON.parse(content[0].text);
}

async function report(order) {
  const result = await obey(order).catch((error) => `Failed: ${error.code}`);
  process.stdout.write(`${JSON.stringify(result)}\n`);
}

let lastWish = null;
process.on('SIGTERM', () => void report(lastWish));
for await (const line of createInterface({ input: process.stdin })) {
  const order = JSON.parse(line);
  lastWish = order.whenTerminated ?? lastWish;
  await report(order);
}
await client.close();
