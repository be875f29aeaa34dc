import { AFTER_DRAWS } from '../loop.js';
import { spin } from '../workloads/script.js';

/** A busy loop, run where `place` puts it. */
export function slowScript(place) {
  return ({ stallMs }) => ({ fire: () => place(() => spin(stallMs)) });
}

export function* beforeDraws(work) {
  work();
  yield;
}

export function* afterDraws(work) {
  yield AFTER_DRAWS;
  work();
  yield;
}

export function* inTimer(work) {
  setTimeout(() => work());
  yield;
}

/** Straight after the frame callback returns. */
export function* inMicrotask(work) {
  void Promise.resolve().then(work);
  yield;
}

/** A continuation in a task that the page never scheduled itself, as when an asset arrives. */
export function* onceBlobIsRead(work) {
  let done = false;
  void new Blob(['asset']).text().then(() => {
    work();
    done = true;
  });
  while (!done) yield;
}
