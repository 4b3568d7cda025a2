// Importing this file adds root hooks that close each test's window, and the editor after the last test.
import { cpSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Settings } from '../../../scripts/editor/profile';
import { EXAMPLES, scratchFolder } from '../../../scripts/setup';
import { packagedExtension } from '../../../scripts/vsix';
import { type Editor, type EditorWindow, startEditor } from './editor';
import { PATIENCE_MS } from './eventually';
import { Workbench } from './workbench';

export interface Workspace {
  /** Start from a copy of examples/. */
  examples?: boolean;
  /** Contents by relative path. */
  files?: Record<string, string | Uint8Array>;
  /** That of another window, in place of a new one. */
  folder?: string;
  settings?: Settings;
  /** For the editor, which is then started apart. */
  env?: Record<string, string>;
  /** Open in Restricted Mode. */
  untrusted?: boolean;
  /** Keep all of the editor's own extensions, such as git and TypeScript's language service. It opens more slowly. */
  allExtensions?: boolean;
}

const SETTINGS: Settings = {
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.quickOpen.closeOnFocusLost': false,
  'workbench.reduceMotion': 'on',
  'security.workspace.trust.startupPrompt': 'never',
  'files.autoSave': 'off',
  // A busy machine must not make a bot late.
  'showdown.timeScale': 100,
  // A blinking cursor has the page painted twice a second.
  'editor.cursorBlinking': 'solid',
  'editor.minimap.enabled': false,
  // What a test types is what the file gets.
  'editor.quickSuggestions': { other: 'off', comments: 'off', strings: 'off' },
  'editor.autoClosingBrackets': 'never',
  'editor.autoClosingQuotes': 'never',
  'editor.autoIndent': 'none',
  // Every squiggle is then ours.
  'javascript.validate.enable': false,
  'typescript.validate.enable': false,
  // Loading a whole project would only compete with the bots.
  'typescript.tsserver.useSyntaxServer': 'always',
  // A modal editor, such as Settings, would shut out the palette.
  'workbench.editor.useModal': 'off',
  // Native menus and dialogs are out of a page's reach.
  'window.titleBarStyle': 'custom',
  'window.menuStyle': 'custom',
  'window.dialogStyle': 'custom',
  'files.simpleDialog.enable': true,
};

let screenshots: string | undefined;
const editors = new Map<string, Promise<Editor>>();
const windows: EditorWindow[] = [];
const shared: EditorWindow[] = [];

function makeFolder({ examples, files = {} }: Workspace): string {
  const folder = join(scratchFolder('e2e'), 'my bots');
  mkdirSync(folder);
  if (examples) cpSync(EXAMPLES, folder, { recursive: true });
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

async function open(workspace: Workspace, keptIn: EditorWindow[]): Promise<Workbench> {
  const { untrusted = false, allExtensions = false, settings, env = {} } = workspace;
  const options = { vsix: packagedExtension(), workspaceTrust: untrusted, lean: !allExtensions, env };
  const key = JSON.stringify(options);
  if (!editors.has(key)) editors.set(key, startEditor(options));
  const editor = await editors.get(key)!;
  const folder = workspace.folder ?? makeFolder(workspace);
  const window = await editor.open(folder, { ...SETTINGS, ...settings });
  keptIn.push(window);
  const workbench = new Workbench(window.page, folder, window.pid);
  await workbench.ready();
  return workbench;
}

async function close(kept: EditorWindow[]): Promise<void> {
  for (const window of kept.splice(0)) await window.close();
}

/** Opens a window on a throwaway folder, for the length of the current test. */
export function openWorkbench(workspace: Workspace = {}): Promise<Workbench> {
  return open(workspace, windows);
}

/**
 * One window for the tests of the enclosing `describe`. Each gets it with no editor or notification open; files and
 * diagnostics stay as the test before left them. After a failure, the next test gets a new window.
 */
export function shareWorkbench(workspace: Workspace = {}): () => Promise<Workbench> {
  let workbench: Workbench;
  after(() => close(shared));
  return async () => {
    if (shared.length === 0) workbench = await open(workspace, shared);
    else await workbench.tidy();
    return workbench;
  };
}

// The first test also waits for the package and the editor. Each step has a shorter limit of its own.
beforeEach(function () {
  this.currentTest.timeout(6 * PATIENCE_MS);
});

afterEach(async function () {
  const failed = this.currentTest.state === 'failed';
  try {
    const window = windows.at(-1) ?? shared.at(-1);
    if (failed && window) {
      screenshots ??= mkdtempSync(join(tmpdir(), 'showdown-failures-'));
      const path = join(screenshots, `${this.currentTest.title.replace(/\W+/g, '-').slice(0, 80)}.png`);
      await window.page.screenshot({ path });
      console.log(`      Screenshot: ${path}`);
    }
  } finally {
    await close(windows);
    if (failed) await close(shared);
  }
});

after(async () => {
  for (const started of await Promise.allSettled(editors.values())) {
    if (started.status === 'fulfilled') await started.value.stop();
  }
});
