// A map with an inline style, which asks for nothing over the network. Serve the project's root.
import { Map as MapLibre } from '../../../node_modules/maplibre-gl/dist/maplibre-gl.mjs';

const corners = [1, 9, 9, 1, 1].map((x, at) => [x, at === 2 || at === 3 ? 9 : 1]);
const source = (type, coordinates) => ({
  type: 'geojson',
  data: { type: 'Feature', properties: { kind: 'park' }, geometry: { type, coordinates } },
});

const map = new MapLibre({
  container: 'map',
  center: [5, 5],
  zoom: 1,
  attributionControl: false,
  style: {
    version: 8,
    sources: { area: source('Polygon', [corners]), spots: source('MultiPoint', corners) },
    layers: [
      { id: 'paper', type: 'background', paint: { 'background-color': '#eee' } },
      { id: 'park', type: 'fill', source: 'area', paint: { 'fill-color': 'green' } },
      { id: 'fence', type: 'line', source: 'area' },
      { id: 'path', type: 'line', source: 'area', paint: { 'line-dasharray': [2, 2] } },
      { id: 'gates', type: 'circle', source: 'spots' },
    ],
  },
});

/** A custom layer, which the page draws by itself: many copies of one point. */
function confetti() {
  let program;
  return {
    id: 'confetti',
    type: 'custom',
    onAdd(_, gl) {
      program = gl.createProgram();
      for (const [type, text] of [
        [
          gl.VERTEX_SHADER,
          'uniform float x; void main() { gl_PointSize = 1.0; gl_Position = vec4(x, 0, 0, 1); }',
        ],
        [gl.FRAGMENT_SHADER, 'uniform lowp vec4 tint; void main() { gl_FragColor = tint; }'],
      ]) {
        const shader = gl.createShader(type);
        gl.shaderSource(shader, text);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
      }
      gl.linkProgram(program);
    },
    render(gl) {
      gl.useProgram(program);
      const x = gl.getUniformLocation(program, 'x');
      for (let copy = 0; copy < 80; copy++) {
        gl.uniform1f(x, copy / 80);
        gl.drawArrays(gl.POINTS, 0, 1);
      }
    },
  };
}

window.turn = async (frames) => {
  for (let frame = 0; frame < frames; frame++) {
    map.setBearing(map.getBearing() + 0.2);
    await map.once('render');
  }
};

window.loaded = map.once('load').then(() => void map.addLayer(confetti()));

window.followRoute = async () => {
  await window.loaded;
  await window.turn(35);
  map.setPaintProperty('gates', 'circle-color', ['match', ['get', 'kind'], 'park', 'red', 'blue']);
  map.addLayer({
    id: 'hall',
    type: 'fill-extrusion',
    source: 'area',
    paint: { 'fill-extrusion-height': 9e4 },
  });
  await map.once('idle');
  await window.turn(12);
  map.triggerRepaint();
  await map.once('idle');
};
