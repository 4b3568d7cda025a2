import { assets } from '../assets.js';
import { paint } from '../config.js';

export class Drawer {
  static requirements = { PIXI: 'PIXI6' };
  static playerColors = ['#ff0000', '#0000ff'];

  init(canvas, width, height) {
    this.canvas = Object.assign(canvas, { width, height });
    const request = new globalThis.XMLHttpRequest();
    request.open('GET', assets.sprites[0]);
    request.onload = () => (this.loaded = JSON.parse(request.response).meta && globalThis.PIXI ? 1 : 0);
    request.send();
  }

  initFrames(views, agents) {
    this.frames = views.map(([, data]) => JSON.parse(data));
    this.names = agents.map(({ name }) => name);
  }

  getOptions() {
    const set = (value) => (this.isDebugging = value);
    return [
      { title: 'DEBUG MODE', values: { ON: true, OFF: false }, get: () => this.isDebugging === true, set },
    ];
  }

  getFrameDuration(frame) {
    return frame === 1 ? 60_000 : 100;
  }

  update(frame) {
    paint(this.canvas, this.names, this.frames[frame]);
    this.canvas.className = this.isDebugging ? 'debugging' : '';
  }
}
