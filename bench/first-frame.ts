import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { launchChromium } from '../scripts/editor/chromium';
import { startCodeServer, windowUrl } from '../scripts/editor/code-server';
import { EXAMPLES, ROOT, scratchFolder } from '../scripts/setup';
import { packageExtension } from '../scripts/vsix';
import { RERUN_KEY, runDuel } from '../test/e2e/support/showdown';
import { Workbench } from '../test/e2e/support/workbench';
import { compare, type Comparison, timeMs } from './sampling';

const BOTS = ['sloppy.js', 'sharpshooter.js'] as const;

/** Runs in every frame of the page, and says when a scene has been painted. */
const WATCH_FOR_SCENE = `{
  const look = () => (document.querySelector('[data-testid=scene]') ? requestAnimationFrame(() => console.debug('scene painted')) : setTimeout(look, 4));
  if (location.pathname.endsWith('fake.html')) look();
}`;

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
    await page.addInitScript(WATCH_FOR_SCENE);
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
      await page.waitForTimeout(1500);
      return timeMs(() =>
        Promise.all([
          page.waitForEvent('console', (message) => message.text() === 'scene painted'),
          page.keyboard.press(key),
        ]),
      );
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
