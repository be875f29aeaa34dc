// What stage.js gives to functions that tests evaluate in the page.
declare function makeStage(api?: string): any;
declare function paintSheet(side: number, hue?: number): HTMLCanvasElement;
declare function decodePng(png: string): Promise<number[]>;
