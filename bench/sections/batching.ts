import type { Section } from '../support/section.ts';

export const batching: Section = async () => [];
