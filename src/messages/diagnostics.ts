// What the extension and the server say about diagnostics, beyond the protocol's own.
import { RequestType } from 'vscode-languageserver-protocol';
import type { SourceLocation } from '../core/violation';
import type { Rename } from '../storage/renames';

/** The server's `initializationOptions`. */
export interface ServerOptions {
  /** Where diagnostics outlive the server. The file exists only while there are some. */
  problemsFile: string;
}

export interface PlaceQuestion {
  location: SourceLocation;
  code: string;
  /** The path of the match that it comes from. */
  replay?: string;
}

/** Extension → server: where a violation's place in source is now, after the user's edits. */
export const FollowPlace = new RequestType<PlaceQuestion, SourceLocation, void>('showdown/followPlace');

/** Extension → server: the user has renamed or moved these in the editor. */
export const FollowRenames = new RequestType<{ renames: Rename[] }, void, void>('showdown/followRenames');
