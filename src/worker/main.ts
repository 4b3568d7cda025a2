import { listen } from './serve';

listen();
