import fs from 'node:fs';
import { Socket } from 'node:net';
import { DiskError } from '../disk.ts';
import { inheritedDescriptor, isAt, openLog } from './file.ts';

const CHUNK_BYTES = 256 * 1024;
const MARK_BYTES = 256;
/** A named pipe that we also hold open for writing never ends, however its writers come and go. */
const PIPE_FLAGS = fs.constants.O_RDWR | fs.constants.O_NONBLOCK;

interface Handlers {
  onData: (chunk: Buffer) => void;
  /** There is no more to read for now. */
  onIdle: (isFile: boolean) => void;
  /** The tail has closed. With no error, the file was replaced or rewritten and can be opened again. */
  onEnd: (error: DiskError | null) => void;
}

export interface Tail {
  /** Looks for more, in case the watcher said nothing. */
  poll: () => void;
  close: () => void;
}

interface Opened {
  file: string;
  descriptor: number;
  isReplaced: () => boolean;
}

/** A socket waits for a pipe without tying up a thread, which would keep the process from exiting. */
function tailPipe({ file, descriptor, isReplaced }: Opened, { onData, onIdle, onEnd }: Handlers): Tail {
  const socket = new Socket({ fd: descriptor, readable: true, writable: false });
  const opened = setImmediate(onIdle, false);
  const close = (): void => {
    clearImmediate(opened);
    socket.destroy();
  };
  const end = (error: DiskError | null): void => {
    close();
    onEnd(error);
  };
  socket.on('data', (chunk: Buffer) => {
    onData(chunk);
    onIdle(false);
  });
  socket.on('end', () => end(new DiskError('absent', file, 'was closed by its writer')));
  socket.on('error', (error) => end(DiskError.from(error, file)));
  return { poll: () => (isReplaced() ? end(null) : undefined), close };
}

/** A watcher is only a hint: the poll carries on without one. */
function watch(file: string, onChange: () => void): fs.FSWatcher | null {
  try {
    return fs.watch(file, onChange).on('error', () => {});
  } catch {
    return null;
  }
}

function tailFile({ file, descriptor, isReplaced }: Opened, { onData, onIdle, onEnd }: Handlers): Tail {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const watcher = watch(file, poll);
  let position = 0;
  /** The bytes just before `position`. If they change, the file was cut or rewritten, whatever its size is now. */
  let mark = Buffer.alloc(0);
  let next: NodeJS.Immediate | undefined;
  let isClosed = false;

  function close(): void {
    isClosed = true;
    clearImmediate(next);
    watcher?.close();
    fs.closeSync(descriptor);
  }

  function end(error: DiskError | null): void {
    close();
    onEnd(error);
  }

  function readChunk(): void {
    next = undefined;
    let read: Buffer;
    try {
      read = buffer.subarray(0, fs.readSync(descriptor, buffer, 0, CHUNK_BYTES, position - mark.length));
    } catch (error) {
      return end(DiskError.from(error, file));
    }
    if (!read.subarray(0, mark.length).equals(mark)) return end(null);
    const chunk = read.subarray(mark.length);
    // A file that was moved away is read to its end before the new one is opened.
    if (chunk.length === 0) return isReplaced() ? end(null) : onIdle(true);
    position += chunk.length;
    mark = Buffer.from(read.subarray(-MARK_BYTES));
    onData(chunk);
    poll();
  }

  // One chunk at a time, so that a large file does not hold up the rest of the program.
  function poll(): void {
    if (!isClosed) next ??= setImmediate(readChunk);
  }

  poll();
  return { poll, close };
}

/** Delivers the bytes of a file or pipe from its start, and then as they come. Throws if it cannot be opened. */
export function tailLog(file: string, handlers: Handlers): Tail {
  const inherited = inheritedDescriptor(file);
  const descriptor = inherited ?? openLog(file, PIPE_FLAGS);
  const opened = { file, descriptor, isReplaced: () => inherited === null && !isAt(descriptor, file) };
  return fs.fstatSync(descriptor).isFile() ? tailFile(opened, handlers) : tailPipe(opened, handlers);
}
