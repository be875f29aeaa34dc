import type { Section } from '../support/section.ts';

export const inspection: Section = async () => [];
