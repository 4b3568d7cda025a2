// Takes a compiled bot from where the debugger finds it, deep in a library's read, to the user's own next statement.
import { EventEmitter, on } from 'node:events';
import type * as vscode from 'vscode';
import type { Entry } from '../../messages/debug';
import { realPath } from '../../storage/files';

const MAX_STEPS = 100;

/** The parts of the Debug Adapter Protocol that are used here. */
export interface Message {
  type?: string;
  command?: string;
  event?: string;
  arguments?: { breakpoints?: object[] };
  body?: { threadId?: number; stackFrames?: Frame[] };
}

interface Frame {
  name: string;
  line: number;
  source?: { path?: string };
}

/** It must be shown every message of its session, before the editor is. */
export class Entrance {
  private readonly events = new EventEmitter();
  private readonly stops = on(this.events, 'stopped') as AsyncIterator<Message['body'][], never>;
  /** The editor would open a library's source at each step on the way. */
  private isHiding = true;
  /** As the adapter last gave them. In a remote window, an answer comes back with addresses in place of its paths. */
  private frames: Frame[] = [];
  private untold: object | undefined;
  private functionBreakpoints: object[] = [];

  constructor(
    private readonly session: vscode.DebugSession,
    private readonly entry: Entry,
    /** Lets the bot have its input. */
    private readonly release: () => void,
  ) {}

  seeRequest({ command, arguments: given }: Message): void {
    if (command === 'setFunctionBreakpoints') this.functionBreakpoints = given?.breakpoints ?? [];
  }

  seeAnswer(message: Message): void {
    if (message.type === 'response' && message.command === 'configurationDone') void this.enter();
    if (message.command === 'stackTrace' && this.untold) {
      Object.assign(message, { type: 'event', event: 'stopped', command: undefined, body: this.untold });
      this.untold = undefined;
    }
    if (message.command === 'stackTrace' && this.isHiding)
      this.frames = structuredClone(message.body?.stackFrames ?? []);
    if (message.event !== 'stopped' || !this.isHiding) return;
    message.event = 'showdownStep';
    this.events.emit('stopped', message.body);
  }

  /** A debugger that refuses a step still has the bot, and the user's breakpoints. */
  private async enter(): Promise<void> {
    try {
      await this.walk();
    } catch {
      this.isHiding = false;
      this.release();
      await this.ask('continue', { threadId: (await this.threads())[0] }).catch(() => undefined);
    }
  }

  private async walk(): Promise<void> {
    const { type, stopOnEntry } = this.session.configuration;
    // Only gdb stops without being asked to.
    if (type !== 'showdown' && stopOnEntry !== true)
      await this.ask('pause', { threadId: (await this.threads())[0] });
    let threadId = await this.nextStop();
    if (this.entry.stop === 'never') {
      this.isHiding = false;
      this.release();
      await this.ask('continue', { threadId });
      return;
    }
    if (this.entry.stop === 'start') threadId = await this.runToMain(threadId);
    else threadId = (await this.readingThread()) ?? threadId;
    this.release();
    const reading = (await this.framesOf(threadId)).find((frame) => this.isOwn(frame));
    let top = (await this.framesOf(threadId))[0];
    const wasOwn = this.isOwn(top);
    for (let steps = 0; steps < MAX_STEPS && !this.isOwn(top); steps++) {
      await this.ask('stepOut', { threadId });
      await this.nextStop();
      top = (await this.framesOf(threadId))[0];
    }
    this.isHiding = false;
    if (!wasOwn && top?.line === reading?.line) return this.ask('next', { threadId });
    // It stands where it should, which the editor has not heard. An answer that nobody needs becomes that news.
    this.untold = { threadId, reason: 'step', allThreadsStopped: true };
    this.ask('stackTrace', { threadId, levels: 1 }).catch(() => undefined);
  }

  private async runToMain(threadId: number): Promise<number> {
    const users = this.functionBreakpoints;
    await this.ask('setFunctionBreakpoints', { breakpoints: this.entry.mains.map((name) => ({ name })) });
    this.release();
    do {
      await this.ask('continue', { threadId });
      threadId = await this.nextStop();
    } while (!this.isOwn((await this.framesOf(threadId))[0]));
    await this.ask('setFunctionBreakpoints', { breakpoints: users });
    return threadId;
  }

  /** Else any that is in the user's code. */
  private async readingThread(): Promise<number | undefined> {
    let busy: number | undefined;
    for (const thread of await this.threads()) {
      const frames = await this.framesOf(thread).catch(() => []);
      const own = frames.findIndex((frame) => this.isOwn(frame));
      if (own >= 0 && frames.slice(0, own).some(({ name }) => /(?<!th)read/i.test(name))) return thread;
      if (own >= 0) busy ??= thread;
    }
    return busy;
  }

  private isOwn(frame: Frame | undefined): boolean {
    const path = frame?.source?.path;
    return path !== undefined && this.entry.files.includes(realPath(path));
  }

  private async nextStop(): Promise<number> {
    const [body] = (await this.stops.next()).value;
    return body?.threadId ?? (await this.threads())[0]!;
  }

  private async threads(): Promise<number[]> {
    const { threads } = await this.ask<{ threads: { id: number }[] }>('threads').catch(() => ({
      threads: [],
    }));
    return threads.map(({ id }) => id);
  }

  private async framesOf(threadId: number): Promise<Frame[]> {
    await this.ask('stackTrace', { threadId, levels: MAX_STEPS });
    return this.frames;
  }

  private async ask<Answer>(command: string, args: object = {}): Promise<Answer> {
    return (await this.session.customRequest(command, args)) as Answer;
  }
}
