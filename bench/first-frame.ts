import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { launchChromium } from '../scripts/editor/chromium';
import { startCodeServer, windowUrl } from '../scripts/editor/code-server';
import { EXAMPLES, ROOT, scratchFolder } from '../scripts/setup';
import { packageExtension } from '../scripts/vsix';
import { RERUN_KEY, runDuel } from '../test/e2e/support/showdown';
import { Workbench } from '../test/e2e/support/workbench';
import { compare, type Comparison, timeMs } from './sampling';

const BOTS = ['sloppy.js', 'sharpshooter.js'] as const;

/** Polls by hand, as a locator's own waiting backs off to half a second. */
async function sceneShown(page: Page): Promise<void> {
  for (const deadline = Date.now() + 20_000; Date.now() < deadline; await page.waitForTimeout(10)) {
    for (const frame of page.frames().slice(1)) {
      // A webview's frames come and go as it loads.
      if (
        await frame
          .getByTestId('scene')
          .isVisible()
          .catch(() => false)
      )
        return;
    }
  }
  throw new Error('No scene was shown.');
}

/** Milliseconds from a key to the first frame of a new panel, with the server already running. */
export async function measureFirstFrame(): Promise<Comparison> {
  const folder = scratchFolder('bench');
  cpSync(join(EXAMPLES, 'duel'), folder, { recursive: true });
  const server = await startCodeServer({
    vsix: packageExtension(scratchFolder('vsix')),
    workspaceTrust: false,
  });
  const browser = await launchChromium();
  try {
    server.profile.writeSettings({
      'workbench.quickOpen.closeOnFocusLost': false,
      'workbench.reduceMotion': 'on',
    });
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(
      windowUrl(server, folder, {
        extensionDevelopmentPath: `vscode-remote://${server.url.host}${join(__dirname, 'empty-webview')}`,
      }),
    );
    const workbench = new Workbench(page, folder, server.pid);
    await workbench.ready();
    await runDuel(workbench, ...BOTS);
    await workbench.panel.shows('Sloppy Joe');

    const toFirstFrame = async (key: string): Promise<number> => {
      await workbench.tidy();
      await page.waitForTimeout(800);
      return timeMs(() => page.keyboard.press(key).then(() => sceneShown(page)));
    };
    const onCommandLine = (): Promise<number> =>
      timeMs(() =>
        execFileSync(process.execPath, [join(ROOT, 'dist', 'cli.js'), BOTS[0], '-vs-', BOTS[1]], {
          cwd: folder,
        }),
      );
    return await compare(
      7,
      () => toFirstFrame(RERUN_KEY),
      async () => (await toFirstFrame('Control+Alt+E')) + (await onCommandLine()),
    );
  } finally {
    await browser.close();
    server.stop();
  }
}
