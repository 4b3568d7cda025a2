// Just enough of two debuggers' clients to see where a bot has stopped.
import { EventEmitter, once } from 'node:events';
import { connect } from 'node:net';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import WebSocket from 'ws';
import type { Attachment } from '../../src/bots/debug/debuggers';

export interface Breakpoint {
  file: string;
  line: number;
}

export interface DebugClient {
  /** Waits for the next stop, and gives it as `file:line`. */
  stopped(): Promise<string>;
  evaluate(expression: string): Promise<string>;
  resume(): Promise<unknown>;
}

/** Events are kept until they are asked for. */
class Inbox {
  private readonly arrivals = new EventEmitter();
  private readonly kept = new Map<string, unknown[]>();

  put(key: string, value: unknown) {
    this.kept.set(key, [...(this.kept.get(key) ?? []), value]);
    this.arrivals.emit(key);
  }

  async take(key: string) {
    if (!this.kept.get(key)?.length) await once(this.arrivals, key);
    // eslint-disable-next-line @typescript-eslint/no-explicit-any
    return this.kept.get(key).shift() as any;
  }
}

/** The Debug Adapter Protocol, as the editor speaks it to debugpy. */
async function attachDebugpy(attachment: Attachment, breakpoints: Breakpoint[]): Promise<DebugClient> {
  const socket = connect(attachment.connect as { host: string; port: number }).on('error', () => {});
  const inbox = new Inbox();
  let received = Buffer.alloc(0);
  socket.on('data', (chunk) => {
    received = Buffer.concat([received, chunk]);
    for (let head; (head = /^Content-Length: (\d+)\r\n\r\n/.exec(received.toString('latin1')));) {
      const end = head[0].length + Number(head[1]);
      if (received.length < end) return;
      const message = JSON.parse(received.toString('utf8', head[0].length, end));
      received = received.subarray(end);
      if (message.event === 'terminated') socket.destroy();
      inbox.put(message.event ?? `#${message.request_seq}`, message);
    }
  });
  let seq = 0;
  const request = async (command: string, args = {}) => {
    const text = JSON.stringify({ seq: ++seq, type: 'request', command, arguments: args });
    socket.write(`Content-Length: ${Buffer.byteLength(text)}\r\n\r\n${text}`);
    const { success, message, body } = await inbox.take(`#${seq}`);
    if (!success) throw new Error(`${command}: ${message}`);
    return body;
  };

  await request('initialize', { adapterID: 'debugpy', pathFormat: 'path', linesStartAt1: true });
  const attached = request('attach', attachment);
  await inbox.take('initialized');
  for (const { file, line } of breakpoints)
    await request('setBreakpoints', { source: { path: file }, breakpoints: [{ line }] });
  await request('configurationDone');
  await attached;
  let threadId: number, frameId: number;
  return {
    async stopped() {
      ({ threadId } = (await inbox.take('stopped')).body);
      const [top] = (await request('stackTrace', { threadId })).stackFrames;
      frameId = top.id;
      return `${basename(top.source.path)}:${top.line}`;
    },
    evaluate: async (expression) =>
      (await request('evaluate', { expression, frameId })).result.replace(/^'(.*)'$/, '$1'),
    // The bot may end before the answer is sent.
    resume: async () => void request('continue', { threadId }).catch(() => {}),
  };
}

/** Node's inspector protocol, which the editor's JavaScript debugger speaks. */
async function attachNode({ address, port }: Attachment, breakpoints: Breakpoint[]): Promise<DebugClient> {
  const [target] = await (await fetch(`http://${address}:${port}/json/list`)).json();
  const socket = new WebSocket(target.webSocketDebuggerUrl).on('error', () => {});
  const inbox = new Inbox();
  const urls = new Map<string, string>();
  socket.on('message', (data: Buffer) => {
    const { id, method, params, result } = JSON.parse(data.toString());
    if (method === 'Debugger.scriptParsed') urls.set(params.scriptId, params.url);
    else if (method === 'NodeRuntime.waitingForDisconnect') socket.close();
    else inbox.put(method ?? `#${id}`, params ?? result);
  });
  await once(socket, 'open');
  let id = 0;
  const request = (method: string, params = {}) => {
    socket.send(JSON.stringify({ id: ++id, method, params }));
    return inbox.take(`#${id}`);
  };

  await request('NodeRuntime.notifyWhenWaitingForDisconnect', { enabled: true });
  await request('Debugger.enable');
  for (const { file, line } of breakpoints)
    await request('Debugger.setBreakpointByUrl', { url: pathToFileURL(file).href, lineNumber: line - 1 });
  await request('Runtime.runIfWaitingForDebugger');
  // Node loses a resumption that comes before it has left that wait. No human is so quick.
  const stack = async () => (await request('Runtime.evaluate', { expression: 'Error().stack' })).result.value;
  let callFrameId: string;
  return {
    async stopped() {
      const [top] = (await inbox.take('Debugger.paused')).callFrames;
      ({ callFrameId } = top);
      while ((await stack()).includes('waitForDebugger')) await sleep(10);
      return `${basename(urls.get(top.location.scriptId))}:${top.location.lineNumber + 1}`;
    },
    evaluate: async (expression) =>
      String((await request('Debugger.evaluateOnCallFrame', { callFrameId, expression })).result.value),
    resume: async () => void request('Debugger.resume'),
  };
}

export function attach(attachment: Attachment, breakpoints: Breakpoint[] = []) {
  return (attachment.type === 'node' ? attachNode : attachDebugpy)(attachment, breakpoints);
}
