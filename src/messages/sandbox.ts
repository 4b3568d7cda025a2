import { RequestType } from 'vscode-languageserver-protocol';

/** Extension → server: why bots cannot be confined on its machine, and what to do. Null if they can. */
export const FindObstacle = new RequestType<object, string | null, void>('showdown/findObstacle');
