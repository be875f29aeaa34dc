import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { REASONS, reasonsIn } from '../../analysis/batching/reasons.ts';
import { sizeWords, stateWords, targetName } from '../../analysis/batching/state-words.ts';
import { capitalised, changedUniforms, drawName, reasonLabels } from '../../analysis/batching/words.ts';
import { callSites } from '../../analysis/call-site.ts';
import { counted, formatCount, formatMs } from '../../analysis/wording.ts';
import type { Draw, Target } from '../../capture/inspection.ts';
import { StackTerm } from '../overview/call-stack.tsx';
import { useScope } from '../state/scope.ts';
import { ProgramLink, TextureLink } from '../widgets/links.tsx';
import { ShowMe } from './draw-actions.tsx';
import { type PassRow, type Row, useDrawsState } from './draws-state.ts';

/** A 4 × 4 matrix. */
const MAX_NUMBERS_SHOWN = 16;
const MAX_UNIFORMS_SHOWN = 40;

export function drawsIn(row: Row): readonly Draw[] {
  return row.kind === 'draw' ? [row] : 'draws' in row ? row.draws : [];
}

function Term({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

function TargetTerm({ name, target }: { name: string; target: Target }): JSX.Element {
  const textures = target.attachments.flatMap(({ texture }) => texture ?? []);
  return (
    <Term name={name}>
      <span class="link-list">
        {textures.length === 0 && <span>{capitalised(targetName(target))}</span>}
        {textures.map((texture, at) => (
          <TextureLink key={at} texture={texture} />
        ))}
        <span class="subtle">{target.hasDepth ? 'with' : 'without'} a depth buffer</span>
      </span>
    </Term>
  );
}

function PassTerms({ pass }: { pass: PassRow }): JSX.Element {
  const time = useDrawsState().batching.passTimes[pass.index]!;
  const runs = pass.items.filter(({ kind }) => kind === 'run' || kind === 'draw').length;
  return (
    <>
      <TargetTerm name="Target" target={pass.target} />
      <Term name="Draws">
        {formatCount(pass.draws.length)}, in {counted(runs, 'run')}
      </Term>
      <Term name="GPU time">
        {time.gpuMs === null
          ? `Unavailable: ${time.reason}`
          : `${formatMs(time.gpuMs)}, timed in a neighbouring frame`}
      </Term>
    </>
  );
}

function valueWords(numbers: readonly number[] = []): string {
  const shown = numbers.slice(0, MAX_NUMBERS_SHOWN).map((number) => Number(number.toPrecision(4)));
  return shown.join(', ') + (numbers.length > shown.length ? ', …' : '');
}

/** For one draw, those that differ from its program's last draw. For a run, those that differ within it. */
function UniformsTerm({ draws }: { draws: readonly Draw[] }): JSX.Element {
  const { batching } = useDrawsState();
  const first = draws[0]!;
  const isRun = draws.length > 1;
  const names = useMemo(() => {
    if (isRun) return [...new Set(draws.flatMap((draw) => changedUniforms(first, draw)))];
    const before = batching.draws.findLast(
      ({ program, index }) => index < first.index && program === first.program,
    );
    return before ? changedUniforms(before, first) : first.uniformNames.filter((_, at) => first.values[at]);
  }, [first, isRun]);
  return (
    <Term name="Changes">
      {names.length === 0 && <span class="subtle">No uniform value</span>}
      {names.slice(0, MAX_UNIFORMS_SHOWN).map((name) => (
        <div key={name} class="code">
          {name}{' '}
          {!isRun && <span class="subtle">{valueWords(first.values[first.uniformNames.indexOf(name)])}</span>}
        </div>
      ))}
      {names.length > MAX_UNIFORMS_SHOWN && `and ${formatCount(names.length - MAX_UNIFORMS_SHOWN)} more`}
    </Term>
  );
}

function DrawTerms({ draws }: { draws: readonly Draw[] }): JSX.Element {
  const { reasonBits } = useDrawsState().batching;
  // Source maps arrive after the stack does.
  void useScope().capture;
  const first = draws[0]!;
  const reasons = reasonsIn(reasonBits[first.drawIndex]!);
  const withinBits = draws.reduce(
    (bits, draw) => (draw === first ? 0 : bits | reasonBits[draw.drawIndex]!),
    0,
  );
  const bound = first.textures.filter(({ texture }) => texture);
  return (
    <>
      <Term name="Differs in">
        {reasons.length === 0 && <span class="subtle">It is the frame’s first draw</span>}
        {reasons.map((reason) => (
          <div key={reason}>
            {REASONS[reason].label}. <span class="subtle">{REASONS[reason].advice}.</span>
          </div>
        ))}
      </Term>
      {draws.length > 1 ? (
        <Term name="Within it">{capitalised(reasonLabels(withinBits))}</Term>
      ) : (
        <Term name="Call">
          <span class="code">{first.method}</span>, {sizeWords(first)}
        </Term>
      )}
      <Term name="Program">{first.program ? <ProgramLink program={first.program} /> : 'Unknown'}</Term>
      <Term name="Textures">
        {bound.length === 0 && <span class="subtle">None</span>}
        {bound.map(({ name, texture }) => (
          <div key={name}>
            <span class="code">{name}</span> <TextureLink texture={texture!} />
          </div>
        ))}
      </Term>
      <Term name="State">{capitalised(stateWords(first))}</Term>
      <UniformsTerm draws={draws} />
      {first.blocks.length > 0 && (
        <Term name="Blocks">{first.blocks.map(({ name }) => name).join(', ')}</Term>
      )}
      {first.stack ? (
        <StackTerm sites={callSites(first.stack)} />
      ) : (
        <Term name="Stack">
          Unavailable: an inspection takes only so many, at changes of program or target
        </Term>
      )}
    </>
  );
}

function Terms({ row }: { row: Row }): JSX.Element {
  if (row.kind === 'pass') return <PassTerms pass={row} />;
  if (row.kind === 'run' || row.kind === 'draw') return <DrawTerms draws={drawsIn(row)} />;
  if (row.kind === 'clear') return <TargetTerm name="Target" target={row.target} />;
  if (row.kind === 'textureWrite') {
    return (
      <Term name="Texture">
        <TextureLink texture={row.texture} />
      </Term>
    );
  }
  return (
    <>
      <TargetTerm name="From" target={row.source} />
      {row.target && <TargetTerm name="To" target={row.target} />}
    </>
  );
}

export function RowDetails({ row, title }: { row: Row; title: string }): JSX.Element {
  const draws = drawsIn(row);
  const runTitle = `Run of ${counted(draws.length, 'draw')}`;
  return (
    <section class="split-details">
      <div class="bar details-title">
        <h3>{row.kind === 'draw' ? capitalised(drawName(row)) : row.kind === 'run' ? runTitle : title}</h3>
        {draws.length > 0 && <ShowMe draws={draws} />}
      </div>
      <div class="scroller" tabIndex={0}>
        <dl class="facts">
          <Terms row={row} />
        </dl>
      </div>
    </section>
  );
}
