// A batch's results, on their way out of the editor.
import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import { slugOf } from '../../core/text';
import { ExportSite, ExportStandings } from '../../messages/batch';
import type { TuningSummary } from '../../messages/batch-panel';
import type { StoredRequest } from '../../storage/batch-store';
import { isFile } from '../../storage/files';
import { SITE_MARK } from '../../storage/outputs';
import type { Engine } from '../engine';
import { answered, inert, offer } from '../notify';
import { pathOnDisk } from '../real-files';

const LAST_SITE = 'last site';
const MAX_SITES = 20;

function askPlace(
  { game, about }: StoredRequest,
  ending: string,
  options: vscode.SaveDialogOptions,
): Promise<vscode.Uri> {
  const home = vscode.workspace.workspaceFolders?.[0]?.uri;
  const defaultUri = home && vscode.Uri.joinPath(home, `${slugOf(about?.title ?? game)}-${ending}`);
  return answered(vscode.window.showSaveDialog({ ...options, defaultUri }));
}

export async function exportCsv(engine: Engine, folder: string, request: StoredRequest): Promise<void> {
  const uri = await askPlace(request, 'standings.csv', { title: 'Export CSV', filters: { CSV: ['csv'] } });
  await engine.request(ExportStandings, { folder, path: pathOnDisk(uri) });
  offer(`The standings are in ${vscode.workspace.asRelativePath(uri)}.`, {
    Open: () => vscode.window.showTextDocument(uri),
  });
}

/** A dialog for saving cannot name a folder that exists, so earlier sites are offered first. */
async function askSiteFolder(request: StoredRequest, last: string | undefined): Promise<string> {
  const marks = await vscode.workspace.findFiles(`**/${SITE_MARK}`, undefined, MAX_SITES);
  const sites = [
    ...new Set([...(last === undefined ? [] : [last]), ...marks.map(({ fsPath }) => dirname(fsPath))]),
  ];
  const earlier = sites
    .filter((site) => isFile(join(site, SITE_MARK)))
    .map((site) => ({
      label: `$(sync) Update ${inert(vscode.workspace.asRelativePath(site))}`,
      description: 'its pages are replaced',
      site,
    }));
  const items = [...earlier, { label: '$(new-folder) New Folder…', site: undefined }];
  const options = { title: 'Export Site', placeHolder: 'Choose where the site goes' };
  const chosen = earlier.length > 0 ? await answered(vscode.window.showQuickPick(items, options)) : undefined;
  return (
    chosen?.site ?? pathOnDisk(await askPlace(request, 'site', { title: 'Export Site: name a new folder' }))
  );
}

export async function exportSite(
  engine: Engine,
  state: vscode.Memento,
  folder: string,
  request: StoredRequest,
): Promise<void> {
  const path = await askSiteFolder(request, state.get(LAST_SITE));
  const home = vscode.Uri.file(await engine.runJob('Writing the site', ExportSite, { folder, path }));
  void state.update(LAST_SITE, path);
  const actions =
    vscode.env.remoteName === undefined
      ? { 'Open in Browser': () => vscode.env.openExternal(home) }
      : undefined;
  offer(`The site begins at ${vscode.workspace.asRelativePath(home)}. It works offline.`, actions);
}

/** As an entry of showdown.json has them. */
export async function copyValues({ params }: TuningSummary): Promise<void> {
  const env = params.map(({ name, value }) => `"${name}": "${value}"`).join(', ');
  await vscode.env.clipboard.writeText(`"env": { ${env} }`);
  offer('The values are copied. Paste them into the bot’s entry in showdown.json.');
}
