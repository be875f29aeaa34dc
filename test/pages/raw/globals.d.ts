// What scene.js gives to functions that tests evaluate in the page.
declare function makeScene(api?: string, canvas?: HTMLCanvasElement | OffscreenCanvas): any;
declare function nextFrame(): Promise<number>;
declare function sleep(durationMs: number): Promise<void>;
declare function block(durationMs: number): void;
declare function playFrames(count: number, onFrame: (frame: number) => void): Promise<void>;
