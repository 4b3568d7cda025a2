import { GAMES } from '../games';
import { serveBatches } from './batch';
import { servePotato } from './potato';
import { listen } from './serve';

servePotato();
serveBatches(GAMES);
listen();
