/** The little that we use of the `spectorjs` package, which has no types. */
declare module 'spectorjs' {
  export interface SpectorCommand {
    name: string;
    /** Its result view takes this as HTML. */
    text: string;
    startTime: number;
    commandEndTime: number;
    stackTrace: string[];
  }

  export interface SpectorCapture {
    commands: SpectorCommand[];
  }

  export interface Spector {
    capturingContext?: { currentCapture: SpectorCapture };
    onCapture: { add(listener: (capture: SpectorCapture) => void): void };
    startCapture(context: object, commandCount: number, isQuick: boolean): void;
    stopCapture(): void;
  }

  interface ResultView {
    resultViewMenuComponent: { onCloseClicked: { add(listener: () => void): void } };
    display(): void;
    addCapture(capture: SpectorCapture): void;
  }

  const library: {
    Spector: new () => Spector;
    EmbeddedFrontend: { ResultView: new (root: Element) => ResultView };
  };
  export default library;
}

/** Made by build-plugin.ts. */
declare module 'virtual:scoped-spectorjs' {
  import type library from 'spectorjs';

  /** Runs the library with these in place of the globals of the same names. */
  export default function load(globals: {
    window: object;
    document: object;
    setTimeout: () => void;
    clearTimeout: () => void;
  }): typeof library;
}
