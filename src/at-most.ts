/** For what waits on a page or a browser, which may be stuck. Undefined if the time runs out first. */
export function atMost<Result>(limitMs: number, work: Promise<Result>): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), limitMs);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
