/** Draws a comparison from its data alone, in the panel and in the HTML file. */
import type { ComponentChildren, JSX } from 'preact';
import { CAUSES } from '../../analysis/hitch.ts';
import { sum } from '../../analysis/statistics.ts';
import { formatCount } from '../../analysis/wording.ts';
import type {
  ComparedFigure,
  ComparedFinding,
  ComparedProgram,
  Comparison,
} from '../../report/compare/types.ts';
import {
  captureText,
  CHANGE_WORDS,
  differenceText,
  FIGURE_HEADINGS,
  findingAside,
  groundsText,
  METHOD,
  programAside,
  sectionsOf,
  STATUS_WORDS,
  valueText,
} from '../../report/compare/words.ts';
import { CauseBadge } from '../widgets/cause-badge.tsx';
import { WithCode } from '../widgets/with-code.tsx';

/** More are folded away. */
const MAX_PROGRAMS_OPEN = 12;

/** The two values to scale, before above after. */
function Bars({ figure: { before, after } }: { figure: ComparedFigure }): JSX.Element | null {
  if (before === null || after === null || before + after <= 0) return null;
  const width = (value: number): string => `${((100 * value) / Math.max(before, after)).toFixed(1)}%`;
  return (
    <svg aria-hidden="true">
      <rect y="1" height="4" width={width(before)} />
      <rect y="7" height="4" width={width(after)} />
    </svg>
  );
}

function FigureRow({ figure }: { figure: ComparedFigure }): JSX.Element {
  const cause = CAUSES.find((each) => each === figure.id);
  const grounds = groundsText(figure);
  return (
    <tr data-figure={figure.id} data-change={figure.change}>
      <th scope="row">
        {cause && (
          <span aria-hidden="true">
            <CauseBadge cause={cause} />
          </span>
        )}
        {figure.label}
      </th>
      <td class="figure">{valueText(figure, figure.before)}</td>
      <td class="figure">{valueText(figure, figure.after)}</td>
      <td class="figure">{differenceText(figure)}</td>
      <td>
        <div class="verdict-cell">
          <span class="bars">
            <Bars figure={figure} />
          </span>
          <span>
            <span class="change">{CHANGE_WORDS[figure.change]}</span>{' '}
            <span class="subtle">{grounds && `(${grounds})`}</span>
          </span>
        </div>
      </td>
    </tr>
  );
}

function Figures({ comparison }: { comparison: Comparison }): JSX.Element {
  return (
    <table>
      <thead>
        <tr>
          <td />
          {FIGURE_HEADINGS.map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      {sectionsOf(comparison).map(({ id, title, figures }) => (
        <tbody key={id}>
          <tr>
            <th scope="rowgroup" colSpan={FIGURE_HEADINGS.length + 1}>
              {title}
            </th>
          </tr>
          {figures.map((figure) => (
            <FigureRow key={figure.id} figure={figure} />
          ))}
        </tbody>
      ))}
    </table>
  );
}

function FindingRow({ finding }: { finding: ComparedFinding }): JSX.Element {
  const { title, fix, saving } = (finding.after ?? finding.before)!;
  const aside = findingAside(finding);
  return (
    <details
      class="compared-finding"
      data-finding={finding.id}
      data-status={finding.status}
      open={finding.status === 'new'}
    >
      <summary>
        <span class="status">{STATUS_WORDS[finding.status]}</span> {title}{' '}
        <span class="subtle">({aside})</span>
      </summary>
      <p>
        <b>Fix:</b> <WithCode text={fix} />
      </p>
      <p>
        <b>Saving:</b> {saving}
      </p>
    </details>
  );
}

function Programs({ kind, programs }: { kind: string; programs: ComparedProgram[] }): JSX.Element | null {
  if (programs.length === 0) return null;
  return (
    <details data-programs={kind} open={programs.length <= MAX_PROGRAMS_OPEN}>
      <summary>
        {formatCount(sum(programs, ({ count }) => count))} {kind}
      </summary>
      <ul>
        {programs.map((program, index) => (
          <li key={index}>
            {program.name} <span class="subtle">{programAside(program).replace(/.+/s, '($&)')}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}

function Part({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function ComparisonSheet({ comparison }: { comparison: Comparison }): JSX.Element {
  const { summary, before, after, mismatches, findings, programs, notes } = comparison;
  return (
    <div class="comparison">
      <p class="comparison-summary">{summary}</p>
      <dl>
        <dt>Before</dt>
        <dd>{captureText(before)}</dd>
        <dt>After</dt>
        <dd>{captureText(after)}</dd>
      </dl>
      {mismatches.map((each) => (
        <p key={each.id} class="mismatch" data-mismatch={each.id}>
          <b>{each.label} differs:</b> {each.before} → {each.after}. {each.effect}
        </p>
      ))}
      <Figures comparison={comparison} />
      <Part title="Findings">
        {findings.length === 0 && <p class="subtle">Neither capture has findings.</p>}
        {findings.map((finding, index) => (
          <FindingRow key={`${finding.id} ${finding.status} ${index}`} finding={finding} />
        ))}
      </Part>
      <Part title="Programs">
        {programs.added.length + programs.removed.length === 0 && (
          <p class="subtle">None were added or removed.</p>
        )}
        <Programs kind="added" programs={programs.added} />
        <Programs kind="removed" programs={programs.removed} />
      </Part>
      <Part title="Notes">
        {[...notes, METHOD].map((note) => (
          <p key={note} class="subtle">
            {note}
          </p>
        ))}
      </Part>
    </div>
  );
}
