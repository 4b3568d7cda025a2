import { extname, resolve } from 'node:path';
import * as vscode from 'vscode';
import { messageOf } from '../core/result';
import { SOURCE } from '../messages/actions';
import { BundleAgain, type Written } from '../messages/bundle';
import { DescribeBot } from '../messages/server';
import { CONFIG_NAME } from '../storage/config-file';
import { inert } from './notify';
import { recalled } from './pick/bots';
import type { Services } from './services';

const SETTING = 'bundleOnSave';

/** One pair of the setting, in the workspace folder `cwd`. */
interface Entry {
  bot: string;
  out: string;
  cwd: string;
}

interface State {
  diagnostics: vscode.DiagnosticCollection;
  /** Of its last bundle, if that was written. */
  inputs?: string[];
  running?: vscode.CancellationTokenSource;
}

function entriesOf(folder: vscode.WorkspaceFolder): Entry[] {
  const pairs = vscode.workspace.getConfiguration('showdown', folder).get<object | null>(SETTING) ?? {};
  return Object.entries(pairs).flatMap(([bot, out]) =>
    typeof out === 'string' ? { bot, out, cwd: folder.uri.fsPath } : [],
  );
}

/** Writes a bot's bundle again when a file of it is saved. It never asks or notifies: a failure is a diagnostic. */
export class BundleOnSave implements vscode.Disposable {
  private readonly status = vscode.window.createStatusBarItem('bundle', vscode.StatusBarAlignment.Left);
  private readonly states = new Map<string, State>();
  private readonly listeners = vscode.Disposable.from(
    vscode.workspace.onDidSaveTextDocument(({ uri }) => this.saved(uri)),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration(`showdown.${SETTING}`) && this.forget(),
    ),
  );

  constructor(private readonly services: Services) {
    this.status.name = 'Showdown: Bundle on Save';
    this.status.command = 'workbench.actions.view.problems';
  }

  dispose(): void {
    this.forget();
    this.listeners.dispose();
    this.status.dispose();
  }

  private forget(): void {
    for (const { diagnostics, running } of this.states.values()) {
      running?.cancel();
      diagnostics.dispose();
    }
    this.states.clear();
    this.status.hide();
  }

  private saved(uri: vscode.Uri): void {
    if (!vscode.workspace.isTrusted || uri.scheme !== 'file') return;
    const path = uri.fsPath;
    for (const entry of (vscode.workspace.workspaceFolders ?? []).flatMap(entriesOf)) {
      const out = resolve(entry.cwd, entry.out);
      const state = this.states.get(out) ?? {
        diagnostics: vscode.languages.createDiagnosticCollection('showdown-bundle'),
      };
      this.states.set(out, state);
      // A new file of one of its kinds may have joined it.
      const mayMatter = state.inputs?.some((input) => extname(input) === extname(path)) ?? true;
      if (path !== out && (mayMatter || path.endsWith(CONFIG_NAME))) void this.write(entry, state, path);
    }
  }

  private async write(entry: Entry, state: State, saved: string): Promise<void> {
    const { engine, memory, matches } = this.services;
    state.running?.cancel();
    const { token } = (state.running = new vscode.CancellationTokenSource());
    this.show(
      'loading~spin',
      `Bundling ${entry.bot}`,
      'Showdown is making one file of it, and checking that.',
    );
    let written: Written;
    try {
      // It would compete with the clocks of a match.
      await engine.idle();
      const bot = recalled(
        memory,
        await engine.request(DescribeBot, { text: entry.bot, cwd: entry.cwd }, token),
      );
      const game = bot.basis === 'doubtful' ? undefined : bot.game;
      const request = { bot: bot.ref, game, out: resolve(entry.cwd, entry.out), replays: matches.folder };
      written = await engine.runQuietly(BundleAgain, request, token);
    } catch (error) {
      written = { summary: '', inputs: [], problems: [{ message: messageOf(error) }] };
    }
    if (token.isCancellationRequested) return;
    const { summary, inputs, problems } = written;
    state.inputs = problems.length > 0 ? undefined : inputs;
    state.diagnostics.clear();
    state.diagnostics.set(
      problems.map(
        ({ message, location: { file, line, column, endColumn } = { file: saved, line: 1, column: 1 } }) => {
          const range = new vscode.Range(line - 1, column - 1, line - 1, (endColumn ?? 1000) - 1);
          const diagnostic = new vscode.Diagnostic(range, `${entry.out} was not written. ${message}`);
          return [vscode.Uri.file(file), [Object.assign(diagnostic, { source: SOURCE })]];
        },
      ),
    );
    if (problems[0]) this.show('error', `${entry.out} is out of date`, problems[0].message);
    else this.show(written.hasWarnings ? 'warning' : 'pass', `${entry.out} is up to date`, summary);
  }

  private show(icon: string, text: string, tooltip: string): void {
    this.status.text = `$(${icon}) ${inert(text)}`;
    this.status.tooltip = inert(tooltip);
    this.status.show();
  }
}
