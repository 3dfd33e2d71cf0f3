import fs from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import { InputError } from '../../../shared/errors.ts';
import { LogParser } from '../../../shared/log/parser.ts';
import type { Tally } from '../../../shared/log/records.ts';
import { count } from '../../../shared/text.ts';
import { DiskError } from '../../mac/disk.ts';
import { inheritedDescriptor, openLog } from '../../mac/log/file.ts';
import { LineFeeder, MAX_LINE_BYTES } from '../../mac/log/lines.ts';
import { examples } from '../examples.ts';
import { JsonReport } from '../log/json-report.ts';
import type { Report } from '../log/report.ts';
import { TableReport } from '../log/table-report.ts';
import { formatOption } from '../options.ts';
import { note } from '../output.ts';

const CHUNK_BYTES = 256 * 1024;
const SAVE = `/usr/bin/log show --last 1h --style ndjson --predicate 'subsystem == "com.apple.TCC"'`;

async function* chunksOf(file: string, name: string): AsyncGenerator<Buffer> {
  const descriptor = inheritedDescriptor(file) ?? openLog(path.resolve(file), fs.constants.O_RDONLY);
  try {
    // Standard input may be a terminal or a non-blocking pipe, which only Node's own stream reads well.
    const isStream = descriptor === 0 && !fs.fstatSync(0).isDirectory();
    yield* isStream ? process.stdin : fs.createReadStream('', { fd: descriptor, highWaterMark: CHUNK_BYTES });
  } catch (error) {
    throw DiskError.from(error, name);
  }
}

function refuseIfNoLog(name: string, { recognised, notUnderstood, failure }: Tally, events: number): void {
  if (events > 0) return;
  if (failure) throw new InputError(`${name} holds an error, not a log: ${failure.detail}.`);
  if (recognised === 0 && notUnderstood > 0) {
    throw new InputError(
      `${name} has no line of a macOS log (lines may be up to ${MAX_LINE_BYTES / 2 ** 20} MB). Save one with: ${SAVE}`,
    );
  }
}

function noteGaps(name: string, { recognised, notUnderstood, dropped, failure }: Tally): void {
  if (recognised === 0) note(`${name} is empty.`);
  if (notUnderstood > 0) note(`${count(notUnderstood, 'line')} not understood.`);
  if (dropped > 0) note(`The log says ${count(dropped, 'time')} that it dropped messages; \`log show\` has them.`);
  if (failure) note(`The log ends with an error: ${failure.detail}.`);
}

async function explainLog(file: string, { format }: { format: string }): Promise<void> {
  const name = inheritedDescriptor(file) === 0 ? 'Standard input' : file;
  const report: Report = format === 'json' ? new JsonReport() : new TableReport();
  let events = 0;
  const parser = new LogParser((event, _record, ordinal) => {
    events++;
    report.add(event, ordinal);
  });
  const lines = new LineFeeder(parser);
  let isFirst = true;
  for await (const chunk of chunksOf(file, name)) {
    if (isFirst && chunk.subarray(0, 512).includes(0)) {
      throw new InputError(`${name} is not UTF-8 text. Unpack or convert it, or save the log with: ${SAVE}`);
    }
    isFirst = false;
    lines.push(chunk);
    await report.drain?.();
  }
  lines.flush();
  parser.end();
  refuseIfNoLog(name, parser.tally, events);
  await report.finish(parser.tally);
  noteGaps(name, parser.tally);
}

export const command = new Command('log')
  .description('explain a saved log: who was checked for what, and on whose grant')
  .argument('<file>', 'output of /usr/bin/log in any style, or lines copied from Console; - is standard input')
  .addOption(formatOption('table', 'json'))
  .addHelpText(
    'after',
    examples(`${SAVE} > tcc.log`, 'grantwatch log tcc.log', 'pbpaste | grantwatch log - --format json'),
  )
  .action(explainLog);
