import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from 'puppeteer-core';
import sirv from 'sirv';
import { expect } from 'vitest';

export const DEVICE_PAGE = '/test/pages/override/index.html';
export const SCENE_PAGE = '/test/pages/override/scene.html';

/** Serves the project, and keeps each path's latest request headers. */
export async function serveProject() {
  const headers = new Map<string, IncomingHttpHeaders>();
  const serveFile = sirv('.', { dev: true });
  const server = createServer((request, response) => {
    headers.set(request.url!, request.headers);
    response.setHeader('Accept-CH', 'Sec-CH-UA-Model, Sec-CH-Device-Memory');
    serveFile(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    headers,
    close: () => server.close().closeAllConnections(),
  };
}

export async function answersOf(page: Page): Promise<any> {
  return (await page.waitForFunction('window.answers', { polling: 50 })).jsonValue();
}

const phone = {
  isCoarse: true,
  hasTouch: true,
  system: 'Android',
  platform: 'Linux armv81',
  hints: 'Android true',
};

/** What each profile changes in the real device's answers, written out from the profile table. */
function expectedDevice(name: string, real: any) {
  const gl = (api: string, changes: object) => ({ ...real[api], ...changes });
  const phoneGl = (api: string, renderer: string, maxTextureSize: number, units: number) =>
    gl(api, { renderer, maxTextureSize, units, listsS3tc: false, givesS3tc: false });
  const desktop = { renderer: expect.stringContaining('GeForce RTX 3070') };
  const changes: Record<string, object> = {
    low: {
      ...phone,
      cores: 4,
      memoryGb: 2,
      pixelRatio: 2,
      webgl: phoneGl('webgl', 'Mali-T720', 4096, 8),
      webgl2: phoneGl('webgl2', 'Mali-T720', 4096, 16),
    },
    medium: {
      ...phone,
      cores: 8,
      memoryGb: 8,
      pixelRatio: 3,
      webgl: phoneGl('webgl', 'Adreno (TM) 618', 8192, 16),
      webgl2: phoneGl('webgl2', 'Adreno (TM) 618', 8192, 16),
    },
    high: {
      cores: 16,
      memoryGb: 8,
      pixelRatio: 2,
      system: 'Windows',
      platform: 'Win32',
      hints: 'Windows false',
      webgl: gl('webgl', desktop),
      webgl2: gl('webgl2', desktop),
    },
    'mali-400': {
      ...phone,
      cores: 4,
      memoryGb: 1,
      pixelRatio: 1.5,
      webgl: { ...phoneGl('webgl', 'Mali-400 MP', 4096, 8), hasHighp: false },
      webgl2: null,
    },
    'webgl1-only': { webgl2: null },
    'no-webgl': { webgl: null, webgl2: null },
    'reduced-motion': { reducedMotion: true },
    'reduced-data': { reducedData: true },
  };
  return { ...real, ...changes[name]! };
}

const DETECTED: Record<string, object> = {
  low: { type: 'BENCHMARK', gpu: 'arm mali-t720', isMobile: true, tier: 0 },
  medium: { type: 'BENCHMARK', gpu: 'adreno 618', isMobile: true },
  high: { type: 'BENCHMARK', gpu: 'nvidia geforce rtx 3070', isMobile: false, tier: 3 },
  'mali-400': { type: 'BLOCKLISTED', gpu: 'mali-4', isMobile: true },
  'no-webgl': { type: 'WEBGL_UNSUPPORTED' },
};

/** `real` are the same page's answers with nothing forced. */
export function expectProfile(name: string, answers: any, real: any): void {
  const device = expectedDevice(name, real.first);
  expect(device).not.toEqual(real.first);
  expect(answers.firstCores).toBe(device.cores);
  expect(answers.first).toEqual(device);
  expect(answers.framed).toEqual([device, device]);
  expect(answers.three).toEqual({
    maxTextureSize: device.webgl2?.maxTextureSize,
    maxTextures: device.webgl2?.units,
  });
  expect(answers.detected).toMatchObject(DETECTED[name] ?? real.detected);
  expect(answers.isStyledForPhone).toBe(device.isCoarse);
}
