import { proofRows, proofSentences } from '../warmup/proof-text.ts';
import type { WarmupProof } from '../warmup/proof.ts';

export function warmupSection(proof: WarmupProof | null): string[] {
  if (!proof) return [];
  const rows = [
    ...(proof.before ? [{ label: '', before: 'Before', after: 'After' }] : []),
    ...proofRows(proof),
  ];
  const labelWidth = Math.max(...rows.map(({ label }) => label.length));
  const beforeWidth = Math.max(...rows.map(({ before }) => before?.length ?? 0));
  const table = rows.map(({ label, before, after }) =>
    [label.padEnd(labelWidth), ...(before === null ? [] : [before.padEnd(beforeWidth)]), after].join('  '),
  );
  return ['Warm-up', ...[...table, ...proofSentences(proof)].map((line) => `  ${line}`), ''];
}
