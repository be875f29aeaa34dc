import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bareSource, whyInexact } from '../src/capture/shared-sources.ts';
import { linesToShare } from '../src/capture/sharing.ts';
import { bareStack, bareText, bareUrl, Lookalikes } from '../src/capture/url-details.ts';
import { steady, syntheticBatch } from './support/synthetic.ts';

test.each([
  ['https://me:SECRET@a.test:8080/x/y.png?k=SECRET#SECRET', 'https://a.test:8080/x/y.png'],
  ['https://SECRET@[::1]:80/', 'https://[::1]:80/'],
  ['https://me:SECR', 'https://…'],
  [`https://${'SECRET'.repeat(80)}`, 'https://…'],
  ['https://me:SE#CR/ET@a.test/x?SECRET', 'https://a.test/x'],
  ['blob:https://a.test/1-2#SECRET', 'blob:https://a.test/1-2'],
  ['data:image/svg+xml,<svg>SECRET</svg>', 'data:image/svg+xml…'],
  ['data:image/png…', 'data:image/png…'],
  ['webpack://@scope/app/./my file.vue?SECRET SECRET', 'webpack://@scope/app/./my file.vue'],
  ['../src/a.ts?t=SECRET', '../src/a.ts'],
  ['https://proxy.test/https://me:SECRET@a.test/x', 'https://proxy.test/https://a.test/x'],
  [
    'https://proxy.test/https%3A%2F%2Fme%3ASECRET%40a.test%2Fx%3FSECRET',
    'https://proxy.test/https%3A%2F%2Fa.test%2Fx',
  ],
  ['https://unpkg.com/three@0.1.0/three.js', 'https://unpkg.com/three@0.1.0/three.js'],
])('a URL: %#', (url, bare) => expect(bareUrl(url)).toBe(bare));

test.each([
  ['load (https://me:SECRET@a.test/x?k={"a":"SECRET"}), twice', 'load (https://a.test/x), twice'],
  ['IMG[src="/a.png?SECRET"].onload', 'IMG[src="/a.png"].onload'],
  ['IMG[src=data:image/png;base64,SECRET].onload', 'IMG[src=data:image/png…].onload'],
  ['IMG[src="a b.png?k=1 SECRET', 'IMG[src="a b.png'],
  ['drew data:image/svg+xml;utf8,<svg> SECRET </svg>', 'drew data:image/svg+xml…'],
  ['atlas.json#SECRET and atlas?SECRET', 'atlas.json and atlas'],
  ['/login?next=https://SECRET.test/', '/login'],
  ['route #/user/SECRET', 'route '],
  ['//me:SECRET@a.test/x me:SECRET@a.test/x', '//a.test/x a.test/x'],
  ...[
    'IMG#logo.onload',
    'Ready? C# #1',
    "ERROR: 0:3: '?:' : wrong operands",
    'icon@2x.png',
    'Material.001#2',
  ].map((text) => [text, text]),
  ['fetch https://api.test/s?q=red car&token=SECRET done', 'fetch https://api.test/s done'],
])('a name: %s', (text, bare) => expect(bareText(text)).toBe(bare));

test.each([
  ['    at A.#draw (https://me:S@a.test/a.js?k=(S):5#S:10:20)', '    at A.#draw (https://a.test/a.js:10:20)'],
  ['    at async https://a.test/?S:1:2', '    at async https://a.test/:1:2'],
  ['    at ./a.vue?k=S (webpack:///./a b.vue?S S:3:4)', '    at ./a.vue (webpack:///./a b.vue:3:4)'],
  [
    '    at eval (eval at f (https://a.test/a.js?S:1:2), <anonymous>:3:4)',
    '    at eval (eval at f (https://a.test/a.js:1:2), <anonymous>:3:4)',
  ],
  [
    '    at f (https://a.test/a.wasm?S:wasm-function[12]:0x1a2b)',
    '    at f (https://a.test/a.wasm:wasm-function[12]:0x1a2b)',
  ],
  ['    at data:text/javascript,function (){ S }:1:9', '    at data:text/javascript…:1:9'],
  ['draw@https://me:S@a.test/a.js?S:10:20', 'draw@https://a.test/a.js:10:20'],
  ['@https://a.test/a.js?S line 2 > eval:1:2', '@https://a.test/a.js line 2 > eval:1:2'],
  ['https://me:S@a.test/a.js?S:1:2', 'https://a.test/a.js:1:2'],
])('a stack keeps its lines and columns: %#', (frame, bare) => {
  expect(bareStack(`Error\n${frame}\n${frame}`)).toBe(`Error\n${bare}\n${bare}`);
});

test('a shader loses the details of its URLs and none of its code', () => {
  const code = '#define A a?b:c\nfloat x = p.x>0.?a:b; //#define B c.x?d:e\n';
  const lookalikes = new Lookalikes();
  expect(bareSource(code, lookalikes)).toBe(code);
  expect(whyInexact(code)).toBeUndefined();
  const [first, second] = ['S1', 'S2'].map((secret) =>
    bareSource(`#line 1 "a.glsl?${secret}"\n/* https://a.test/?${secret}*/${code}`, lookalikes),
  );
  expect(first).toContain(`#line 1 "a.glsl"\n/* https://a.test/*/${code}`);
  expect(second).not.toBe(first);
  expect(whyInexact(first!)).toContain('URLs');
  expect(bareSource(first!, new Lookalikes())).toBe(first);
});

test('no detail survives in any field, known or not, however it is escaped', () => {
  const detail = fc.stringMatching(/^[\w!$&'()*+,;=:@/?%.~-]{0,12}$/).map((noise) => `k=${noise}SECRET`);
  const url = fc
    .tuple(
      fc.constantFrom(
        'https://a.test/',
        'https://me:SECRET@a.test/x.js',
        'blob:http://a/1',
        'x/y.png',
        'app:///x',
      ),
      fc.constantFrom('?', '#'),
      detail,
    )
    .map((parts) => parts.join(''));
  const property = fc.property(url, fc.constantFrom('', 'see ', '(', 'src="'), (text, lead) => {
    const future = { nested: [{ [text]: [lead + text] }], iconUrl: text };
    const line = JSON.stringify({ ...syntheticBatch(steady(1)), future });
    for (const written of [line, line.replaceAll('?', '\\u003f').replaceAll('#', '\\u0023')])
      expect(linesToShare([written]).join()).not.toContain('SECRET');
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
