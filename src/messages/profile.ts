import { RequestType } from 'vscode-languageserver-protocol';
import type { ProfileRequest } from '../jobs/profile';
import type { ProfileReport } from '../report/documents';
import type { Job } from './server';

export type { ProfileReport };

/** Extension → server. */
export const Profile = new RequestType<Job & ProfileRequest, ProfileReport, void>('showdown/profile');
