/** A comparison as one HTML file, with no script and nothing to fetch. */
import { renderToString } from 'preact-render-to-string';
import type { Comparison } from '../../report/compare/types.ts';
import { escapeControls } from '../../report/terminal.ts';
import themeCss from '../theme.css?inline';
import widgetsCss from '../widgets/widgets.css?inline';
import compareCss from './compare.css?inline';
import { ComparisonSheet } from './comparison-sheet.tsx';

const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";
const DARK_COLOURS = /\[data-theme=['"]?dark['"]?\]\s*(\{[^}]*\})/;

function pageCss(): string {
  return `${themeCss}${widgetsCss}${compareCss}
@media screen and (prefers-color-scheme: dark) { .panel ${DARK_COLOURS.exec(themeCss)?.[1] ?? '{}'} }
.panel { position: static; display: block; min-height: 100vh; print-color-adjust: exact; }
h1, .comparison { max-width: 920px; margin: 0 auto; }
h1 { padding: 16px 8px 0; font-size: 18px; font-weight: 500; }`;
}

export function comparisonAsHtml(comparison: Comparison): string {
  const title = <title>{`${comparison.before.name} → ${comparison.after.name}`}</title>;
  const body = (
    <main class="panel">
      <h1>Hitchscope comparison</h1>
      <ComparisonSheet comparison={comparison} />
    </main>
  );
  // The file may be printed to a terminal.
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width">
${escapeControls(renderToString(title))}
<link rel="icon" href="data:,">
<style>${pageCss()}</style>
${escapeControls(renderToString(body))}
`;
}
