/**
 * A bug in the recorder must never throw into the page, and never vanish. Whatever the browser or the page calls
 * catches what the recorder's own code throws and passes it here, and the capture gets a note.
 */

/** A fault on a hot path comes back thousands of times a second. */
const MAX_FAULTS_NOTED = 10;
const MAX_TEXT_CHARS = 300;

let report: ((text: string) => void) | undefined;
let notedCount = 0;
/** Uses no built-in method, since a page's replacement for one may be what failed. */
let notedTexts: Record<string, unknown> = {};

export function reportFaultsTo(listener: (text: string) => void): void {
  report = listener;
  notedCount = 0;
  notedTexts = {};
}

export function noteFault(error: unknown): void {
  try {
    const text = String(error);
    if (notedCount >= MAX_FAULTS_NOTED || notedTexts[text] === true) return;
    notedTexts[text] = true;
    notedCount++;
    report?.(text.length > MAX_TEXT_CHARS ? text.slice(0, MAX_TEXT_CHARS) : text);
  } catch {
    // There is nobody left to tell.
  }
}

/** Undefined if `work` fails. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    return void noteFault(error);
  }
}

/** For a listener, an observer, a timer or a frame callback. */
export function guarded<Argument = void>(
  callback: (argument: Argument) => void,
): (argument: Argument) => void {
  return (argument) => {
    try {
      callback(argument);
    } catch (error) {
      noteFault(error);
    }
  };
}

type Call = (this: unknown, ...args: unknown[]) => unknown;

/**
 * Lets `hook` make the page's call, with `args` or others. If the hook fails, the page gets what the browser's function gives for
 * `args`, which is called at most once. What that function throws is the page's to catch.
 */
export function callThrough(
  native: Call,
  receiver: unknown,
  args: unknown[],
  hook: (call: (passed?: unknown[]) => unknown) => unknown,
): unknown {
  let stage = 'uncalled' as 'uncalled' | 'thrown' | 'returned';
  let result: unknown;
  try {
    return hook((passed = args) => {
      stage = 'thrown';
      result = native.apply(receiver, passed);
      stage = 'returned';
      return result;
    });
  } catch (error) {
    if (stage === 'thrown') throw error;
    noteFault(error);
  }
  return stage === 'returned' ? result : native.apply(receiver, args);
}
