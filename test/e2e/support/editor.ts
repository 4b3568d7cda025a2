import { type Page, _electron } from 'playwright-core';
import { launchChromium } from '../../../scripts/editor/chromium';
import { type CodeServerOptions, startCodeServer, windowUrl } from '../../../scripts/editor/code-server';
import { editorEnvironment } from '../../../scripts/editor/desktop';
import { Profile, type Settings } from '../../../scripts/editor/profile';
import { runQuietly } from '../../../scripts/setup';
import { resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import { PATIENCE_MS } from './eventually';

export interface EditorWindow {
  page: Page;
  /** A process that we started, and of which the extension host descends. */
  pid: number;
  close(): Promise<void>;
}

/** A real editor, with the package installed in a throwaway profile. */
export interface Editor {
  open(folder: string, settings: Settings): Promise<EditorWindow>;
  stop(): Promise<void>;
}

export type EditorOptions = Required<Pick<CodeServerOptions, 'vsix' | 'workspaceTrust' | 'lean' | 'env'>>;

const VIEWPORT = { width: 1440, height: 900 };

/** One server for all windows. They share a browser context, whose cache makes each open quicker. */
async function inBrowser(options: EditorOptions): Promise<Editor> {
  const server = await startCodeServer(options);
  const browser = await launchChromium();
  const context = await browser.newContext({
    viewport: VIEWPORT,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  return {
    async open(folder, settings) {
      server.profile.writeSettings(settings);
      const page = await context.newPage();
      page.on('dialog', (dialog) => void dialog.accept());
      await page.goto(windowUrl(server, folder), { timeout: 3 * PATIENCE_MS });
      const close = async () => {
        // Leaving the page ends its extension host; merely closing it leaves the host waiting for a reconnection.
        await page.goto('about:blank');
        await page.close();
      };
      return { page, pid: server.pid, close };
    },
    async stop() {
      await browser.close();
      server.stop();
    },
  };
}

function onDesktop(executablePath: string, { vsix, workspaceTrust, env: given }: EditorOptions): Editor {
  const profile = new Profile();
  const env = { ...editorEnvironment(), ...given };
  const cli = resolveCliPathFromVSCodeExecutablePath(executablePath);
  runQuietly('Installing the extension', [cli, ...profile.flags, '--install-extension', vsix], { env });
  const flags = [
    '--no-sandbox',
    '--disable-gpu-sandbox',
    '--skip-welcome',
    '--skip-release-notes',
    '--new-window',
  ];
  if (!workspaceTrust) flags.push('--disable-workspace-trust');
  return {
    async open(folder, settings) {
      profile.writeSettings(settings);
      const app = await _electron.launch({ executablePath, env, args: [...flags, ...profile.flags, folder] });
      const page = await app.firstWindow();
      await page.setViewportSize(VIEWPORT);
      return { page, pid: app.process().pid!, close: () => app.close() };
    },
    stop: async () => {},
  };
}

/** `npm test` sets SHOWDOWN_DESKTOP when it has a desktop editor. */
export async function startEditor(options: EditorOptions): Promise<Editor> {
  const desktop = process.env.SHOWDOWN_DESKTOP;
  return desktop ? onDesktop(desktop, options) : inBrowser(options);
}
