// `?case=NAME` runs one of cases.js, which returns what it saw. That must not depend on a warm-up.
// `&api=webgl` takes WebGL 1, and `&antialias` a multisampled canvas.
import { CASES } from './cases.js';

window.seen = CASES[new URLSearchParams(location.search).get('case')]();
