import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { Attachment, Entry } from '../../messages/debug';
import { Entrance, type Message } from './entrance';

/** The JavaScript debugger attaches through a child session, which has a configuration of its own. */
function rootOf(session: vscode.DebugSession): vscode.DebugSession {
  return session.parentSession ? rootOf(session.parentSession) : session;
}

interface Listener {
  /** A session is being ended while its bot still runs. */
  onQuit: () => void;
  /** A bot that is held may go on. */
  onAttached: () => void;
  onStopped: () => void;
}

/** The editor's debug sessions for one run's bots. */
export class Sessions implements vscode.Disposable {
  private readonly id = randomUUID();
  private readonly open = new Set<vscode.DebugSession>();
  /** Those whose bots have ended by themselves. A match goes on without them. */
  private readonly over = new Set<vscode.DebugSession>();
  private readonly listeners: vscode.Disposable;

  constructor({ onQuit, onAttached, onStopped }: Listener) {
    const quit = (root: vscode.DebugSession): void => {
      if (!this.over.has(root)) onQuit();
    };
    this.listeners = vscode.Disposable.from(
      vscode.debug.registerDebugAdapterTrackerFactory('*', {
        createDebugAdapterTracker: (session) => {
          const root = rootOf(session);
          if (root.configuration.showdownRun !== this.id) return undefined;
          this.open.add(root);
          const entry = session.configuration.showdownEntry as Entry | undefined;
          const entrance = entry && new Entrance(session, entry, onAttached);
          return {
            onWillReceiveMessage(message: Message) {
              entrance?.seeRequest(message);
              // A bot runs on as soon as its debugger lets go, so the end of the session would be too late.
              if (['disconnect', 'terminate', 'restart'].includes(message.command ?? '')) quit(root);
            },
            onDidSendMessage: (message: Message) => {
              entrance?.seeAnswer(message);
              if (message.event === 'terminated') this.over.add(root);
              if (message.event === 'stopped') onStopped();
            },
          };
        },
      }),
      vscode.debug.onDidTerminateDebugSession((session) => {
        if (this.open.delete(session)) quit(session);
      }),
    );
  }

  /** False if the editor could not, which it has then explained. */
  async attach(attachments: readonly Attachment[]): Promise<boolean> {
    // The user's own bot is first, and the session that starts last has the toolbar.
    for (const attachment of attachments.toReversed()) {
      const configuration = { ...attachment, showdownRun: this.id };
      if (!(await vscode.debug.startDebugging(undefined, configuration))) return false;
    }
    return true;
  }

  dispose(): void {
    this.listeners.dispose();
    for (const session of this.open) void vscode.debug.stopDebugging(session);
  }
}
