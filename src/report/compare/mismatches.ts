/** How the two were not recorded alike, which can pass for a change in the app. */
import { overrideSummary } from '../../analysis/override.ts';
import { drawingContexts } from '../../analysis/run/run.ts';
import { counted } from '../../analysis/wording.ts';
import { addressOf, type Side } from './side.ts';
import type { Mismatch } from './types.ts';

/** Two runs of one route differ by less. */
const LENGTH_RATIO = 1.25;
const MAX_LISTED = 3;
/** The more particular first: Edge also calls itself Chrome, and Chrome Safari. */
const BROWSERS: readonly [name: string, version: RegExp][] = [
  ['Edge', /\bEdgA?\/(\d+)/],
  ['Samsung Internet', /\bSamsungBrowser\/(\d+)/],
  ['Firefox', /\bFirefox\/(\d+)/],
  ['headless Chrome', /\bHeadlessChrome\/(\d+)/],
  ['Chrome', /\bChrome\/(\d+)/],
  ['Safari', /\bVersion\/(\d+).*Safari/],
];
const SYSTEMS = /Android|iPhone|iPad|Windows|Mac OS|CrOS/;
const TIMES_DIFFER = 'Times may differ for that reason alone.';

function listed(texts: readonly string[], none: string): string {
  const distinct = [...new Set(texts)].filter(Boolean);
  const more = distinct.length > MAX_LISTED ? ` and ${distinct.length - MAX_LISTED} more` : '';
  return distinct.slice(0, MAX_LISTED).join('; ') + more || none;
}

function browserOf({ document }: Side): string {
  const userAgent = document?.userAgent ?? '';
  const [name, version] = BROWSERS.find(([, pattern]) => pattern.test(userAgent)) ?? [];
  if (!version) return userAgent || 'unknown';
  const system = SYSTEMS.exec(userAgent)?.[0] ?? /Linux/.exec(userAgent)?.[0];
  return `${name} ${version.exec(userAgent)![1]}${system ? ` on ${system}` : ''}`;
}

function deviceOf({ document }: Side): string {
  const signals = document?.device.signals;
  if (!signals) return 'unknown';
  const { cores, memoryGb, pixelRatio } = signals;
  return [
    cores && counted(cores, 'core'),
    memoryGb && `${memoryGb} GB`,
    pixelRatio && `pixel ratio ${pixelRatio}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** A folder is served on a new port each time, and a preview on a new host. */
function pathsOf({ run }: Side): string {
  const pages = run.documents.filter(({ realm }) => realm === 'page');
  const paths = pages.map((page) => addressOf(page).replace(/^\w+:\/\/[^/]*|index\.html$/g, ''));
  return listed(paths, 'unknown');
}

function canvasesOf({ run }: Side): string {
  const shown = run.contexts.filter(({ framesDrawn }) => framesDrawn > 1);
  return listed(shown.map(({ width, height }) => `${width} × ${height}`).sort(), 'none');
}

const CONDITIONS: readonly [Mismatch['id'], label: string, read: (side: Side) => string, effect: string][] = [
  ['page', 'Page', pathsOf, 'Any figure may differ for that reason alone.'],
  [
    'gpu',
    'GPU',
    ({ run }) =>
      listed(
        drawingContexts(run).map(({ renderer }) => renderer ?? ''),
        'unknown',
      ),
    'Times say more about the devices than about the app, and an engine may build other shaders.',
  ],
  [
    'device',
    'Device',
    deviceOf,
    'Times may differ for that reason alone, and the app may pick another quality.',
  ],
  ['browser', 'Browser', browserOf, TIMES_DIFFER],
  [
    'override',
    'Override',
    ({ run }) =>
      listed(
        run.documents.flatMap(
          ({ override }) =>
            override?.changes.map((change) => overrideSummary({ ...change, profile: override.profile })) ??
            [],
        ),
        'none',
      ),
    'It changes what the page is told, or how fast it runs.',
  ],
  ['canvas', 'Canvas size', canvasesOf, 'GPU time and the memory of render targets grow with the pixels.'],
  [
    'cache',
    'Reload cold',
    ({ document }) => (document?.isCold ? 'yes' : 'no'),
    'A program cache that is warm hides compile hitches.',
  ],
];

export function findMismatches(before: Side, after: Side): Mismatch[] {
  if (!before.document || !after.document) return [];
  const mismatches = CONDITIONS.map(([id, label, read, effect]) => ({
    id,
    label,
    before: read(before),
    after: read(after),
    effect,
  })).filter((each) => each.before !== each.after);
  const isAlike = (a: number, b: number): boolean => Math.max(a, b) <= LENGTH_RATIO * Math.min(a, b);
  // A route may be so many seconds or so many frames.
  if (
    isAlike(before.durationMs, after.durationMs) ||
    isAlike(before.document.frames.length, after.document.frames.length)
  )
    return mismatches;
  const length = ({ durationMs }: Side): string => `${(durationMs / 1000).toFixed(1)} s`;
  const effect =
    'If the shorter left out part of the route, it lacks that part’s hitches, programs and findings.';
  return [
    ...mismatches,
    { id: 'length', label: 'Length', before: length(before), after: length(after), effect },
  ];
}
