import { comparisonAsHtml } from '../devtools/compare/comparison-page.tsx';
import { comparisonAsMarkdown, comparisonAsText } from '../report/compare/text.ts';
import type { Comparison, ComparisonFormat } from '../report/compare/types.ts';
import { reportAsJson } from '../report/json.ts';

const WRITERS = {
  text: comparisonAsText,
  json: reportAsJson,
  md: comparisonAsMarkdown,
  html: comparisonAsHtml,
};

export function comparisonAs(format: ComparisonFormat, comparison: Comparison): string {
  return WRITERS[format](comparison);
}
