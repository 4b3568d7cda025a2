import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import * as vscode from 'vscode';
import {
  CloseAction,
  ErrorAction,
  LanguageClient,
  LSPErrorCodes,
  type RequestParam,
  type RequestType,
  ResponseError,
  RevealOutputChannelOn,
  TransportKind,
} from 'vscode-languageclient/node';
import { MAX_JOBS } from '../core/game';
import { UserError } from '../core/result';
import type { ServerOptions } from '../messages/diagnostics';
import {
  type Job,
  Notice,
  type Preferences,
  Progress,
  REFUSED,
  REFUSED_WITH_DIAGNOSTICS,
} from '../messages/server';
import { isFile } from '../storage/files';
import { ConfigProblems } from './config-problems';
import { inert, RefusalWithAction } from './notify';
import { chosenPython } from './python';

async function preferences(): Promise<Preferences> {
  const settings = vscode.workspace.getConfiguration('showdown');
  const scale = settings.get<unknown>('timeScale');
  const memory = settings.get<unknown>('memoryLimit');
  const jobs = settings.get<unknown>('jobs');
  return {
    jobs: typeof jobs === 'number' && jobs >= 1 ? Math.min(Math.floor(jobs), MAX_JOBS) : undefined,
    cold: settings.get<unknown>('coldStarts') === true,
    sandbox: settings.get<unknown>('sandbox') === false ? false : undefined,
    tools: { python: settings.get<string>('pythonPath'), editorPython: await chosenPython() },
    timeScale: typeof scale === 'number' && scale > 0 ? Math.min(scale, 100) : 1,
    memoryMiB: typeof memory === 'number' && memory >= 1 ? memory : undefined,
  };
}

/** Opens the page whose value counts. A remote window's User page lacks a machine's settings. */
function settingsCommand(setting: string): string {
  if (vscode.workspace.getConfiguration().inspect(setting)?.workspaceValue !== undefined)
    return 'workbench.action.openWorkspaceSettings';
  return vscode.env.remoteName ? 'workbench.action.openRemoteSettings' : 'workbench.action.openSettings';
}

/** A refusal's button leads to what would mend it: the setting that it names, or its diagnostics. */
function refusalOf({ code, message }: ResponseError<unknown>): UserError {
  const setting = /\bsetting (showdown\.\w+)/.exec(message)?.[1];
  if (setting)
    return new RefusalWithAction(message, 'Open Setting', settingsCommand(setting), [{ query: setting }]);
  if (code === REFUSED) return new UserError(message);
  return new RefusalWithAction(message, 'Show Problems', 'workbench.actions.view.problems');
}

/** The language server, which does all that involves a bot. It starts on first use, and again after it dies. */
export class Engine {
  private running: Promise<LanguageClient> | undefined;
  private output: vscode.LogOutputChannel | undefined;
  private job: vscode.CancellationTokenSource | undefined;
  private jobEnded: Promise<unknown> = Promise.resolve();
  private readonly jobStarts = new vscode.EventEmitter<void>();
  private readonly configProblems = new ConfigProblems();
  /** Fires once a job has saved the user's files. */
  readonly onJobStart = this.jobStarts.event;

  private readonly starts = new vscode.EventEmitter<void>();
  readonly onStart = this.starts.event;
  private readonly options: ServerOptions;
  private files: vscode.FileSystemWatcher | undefined;

  /** `folder` is where the workspace's matches are kept. */
  constructor(
    private readonly context: vscode.ExtensionContext,
    folder: string,
  ) {
    this.options = { problemsFile: join(folder, 'problems.json') };
    context.subscriptions.push(this.jobStarts, this.starts, this.configProblems, {
      dispose: () => void this.files?.dispose(),
    });
  }

  get isRunning(): boolean {
    return this.running !== undefined;
  }

  /** Starts the server if it left diagnostics behind, which it then publishes again. No bot runs. */
  restoreProblems(): void {
    if (vscode.workspace.isTrusted && isFile(this.options.problemsFile)) this.client().catch(console.error);
  }

  /** Every request passes through here, so in an untrusted workspace no bot can run. */
  async request<P, R>(
    type: RequestType<P, R, void>,
    params: P,
    token?: vscode.CancellationToken,
  ): Promise<R> {
    const running = this.client();
    try {
      return await (await running).sendRequest(type, params as RequestParam<P>, token);
    } catch (error) {
      if (!(error instanceof ResponseError)) throw error;
      if (error.code === REFUSED || error.code === REFUSED_WITH_DIAGNOSTICS) throw refusalOf(error);
      // The server's death has a message of its own.
      await new Promise((resolve) => setTimeout(resolve));
      if (error.code === LSPErrorCodes.RequestCancelled || this.running !== running)
        throw new vscode.CancellationError();
      throw error;
    }
  }

  /** For what only a running server needs to know, such as to end something. */
  tellIfRunning<P>(type: RequestType<P, unknown, void>, params: P): void {
    if (this.running) this.request(type, params).catch(() => undefined);
  }

  /** A request that runs bots: on the saved files, with progress and a Cancel button, in place of any earlier one. */
  async runJob<P extends Job, R>(
    title: string,
    type: RequestType<P, R, void>,
    params: Omit<P, keyof Job>,
  ): Promise<R> {
    const starting = this.client();
    this.job?.cancel();
    const job = (this.job = new vscode.CancellationTokenSource());
    const options = {
      title: inert(title),
      location: vscode.ProgressLocation.Notification,
      cancellable: true,
    };
    const running = vscode.window.withProgress(options, async (progress, token) => {
      token.onCancellationRequested(() => job.cancel());
      const [client] = await Promise.all([starting, vscode.workspace.saveAll(false)]);
      this.jobStarts.fire();
      const id = randomUUID();
      let shown = 0;
      const listener = client.onProgress(Progress, id, ({ message, share }) => {
        progress.report({
          message: inert(message),
          increment: share === undefined ? undefined : (share - shown) * 100,
        });
        shown = share ?? shown;
      });
      try {
        return await this.request(
          type,
          { ...params, preferences: await preferences(), progress: id } as P,
          job.token,
        );
      } finally {
        listener.dispose();
      }
    });
    this.jobEnded = Promise.allSettled([running]);
    return running;
  }

  /** Waits for the running job, if there is one. */
  async idle(): Promise<void> {
    await this.jobEnded;
  }

  /** The same request as a job's, but it shows nothing, saves nothing and cancels nothing. */
  async runQuietly<P extends Job, R>(
    type: RequestType<P, R, void>,
    params: Omit<P, keyof Job>,
    token: vscode.CancellationToken,
  ): Promise<R> {
    return this.request(
      type,
      { ...params, preferences: await preferences(), progress: randomUUID() } as P,
      token,
    );
  }

  async stop(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    await (await running)?.stop();
  }

  private client(): Promise<LanguageClient> {
    if (!vscode.workspace.isTrusted) {
      const message =
        'Bots are programs, so Showdown runs them only in a workspace that you trust. Replays still open.';
      throw new RefusalWithAction(message, 'Manage Workspace Trust', 'workbench.trust.manage');
    }
    return (this.running ??= this.start());
  }

  private async start(): Promise<LanguageClient> {
    this.output ??= vscode.window.createOutputChannel('Showdown', { log: true });
    const module = this.context.asAbsolutePath('dist/server.js');
    const closed = (): { action: CloseAction; handled: boolean } => {
      this.running = undefined;
      void vscode.window.showErrorMessage(
        "Showdown's engine stopped unexpectedly. It starts afresh on your next run.",
      );
      return { action: CloseAction.DoNotRestart, handled: true };
    };
    const client = new LanguageClient(
      'showdown',
      'Showdown',
      { module, transport: TransportKind.ipc },
      {
        documentSelector: [{ scheme: 'file' }],
        initializationOptions: this.options,
        synchronize: { fileEvents: (this.files ??= vscode.workspace.createFileSystemWatcher('**/*')) },
        middleware: { handleDiagnostics: (...args) => this.configProblems.handle(...args) },
        outputChannel: this.output,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        diagnosticCollectionName: 'showdown',
        errorHandler: { error: () => ({ action: ErrorAction.Continue, handled: true }), closed },
      },
    );
    client.onNotification(Notice, (message) => void vscode.window.showWarningMessage(inert(message), 'OK'));
    await client.start().catch((error: unknown) => {
      this.running = undefined;
      throw error;
    });
    this.starts.fire();
    return client;
  }
}
