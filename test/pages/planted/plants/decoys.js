// Coincidence is not cause: these put a cheap event near a real plant, or near nothing.

function withDecoy(prepareDecoy, preparePlant, combine) {
  return async (stage) => {
    const { decoy, run } = prepareDecoy(stage);
    const { fire, program } = await preparePlant(stage);
    return { program, decoy, fire: () => combine(run, fire(), stage.random) };
  };
}

/**
 * In the plant's first frame, before or after it. Beside GPU load the decoy has to come first:
 * behind that load, a call that waits would no longer be cheap.
 */
export function beside(prepareDecoy, preparePlant, { decoyFirst = false } = {}) {
  return withDecoy(prepareDecoy, preparePlant, function* (runDecoy, plant, random) {
    if (decoyFirst || random.coin()) {
      runDecoy();
    } else {
      const { value } = plant.next();
      runDecoy();
      yield value;
    }
    yield* plant;
  });
}

export function aFrameBefore(prepareDecoy, preparePlant) {
  return withDecoy(prepareDecoy, preparePlant, function* (runDecoy, plant) {
    runDecoy();
    yield;
    yield* plant;
  });
}

export function alone(prepareDecoy) {
  return (stage) => {
    const { decoy, run } = prepareDecoy(stage);
    return {
      decoy,
      *fire() {
        run();
        yield;
      },
    };
  };
}
