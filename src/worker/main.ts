import { servePotato } from './potato';
import { listen } from './serve';

servePotato();
listen();
