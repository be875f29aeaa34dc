/**
 * A `keydown` handler from a table of `event.key` values, with letters in lower case.
 * A key in the table goes no further, or DevTools would act on it too.
 */
export function onKeys(
  actions: Partial<Record<string, (event: KeyboardEvent) => void>>,
): (event: KeyboardEvent) => void {
  return (event) => {
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    action(event);
  };
}
