/** The events about a tier override. */
export const overrideEvents = [] as const;
