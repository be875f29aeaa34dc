import type { JSX } from 'preact';
import type { Repeats } from '../../analysis/batching/repeats.ts';
import type { TargetWork } from '../../analysis/batching/targets.ts';
import {
  layerSentence,
  OBSTACLE_WORDS,
  redundantSentence,
  targetSentence,
} from '../../analysis/batching/words.ts';
import { engineOf } from '../../analysis/engines.ts';
import { counted, formatCount } from '../../analysis/wording.ts';
import { engineFix } from '../../findings/engine-fixes.ts';
import { type Card, Cards } from './cards.tsx';
import { useDrawsState } from './draws-state.ts';

const GROUP_LABELS = { bind: 'Bind', state: 'State change', uniform: 'Uniform write' };

function layersNote({ unavailable, isStill, staticLayers, afterCaching }: Repeats): string {
  if (unavailable) return `Unavailable, as are unchanged and unread render targets: ${unavailable}.`;
  if (isStill)
    return 'Nothing changed between the inspected frames, so a static layer can’t be told from a scene at rest. That takes an inspection while something moves. If the page often rests, draw only when something has changed.';
  if (staticLayers.length === 0)
    return 'None: no run of draws stayed the same while others in its pass changed.';
  const hasSaving = staticLayers.some(({ saved }) => saved > 0);
  return `Inferred from a few frames in a row.${hasSaving ? ` Caching alone would leave ${counted(afterCaching, 'draw')}. It is an alternative to the fixes, so the savings don’t add up.` : ''}`;
}

function RedundantCalls(): JSX.Element {
  const { redundantCalls, inspection } = useDrawsState().batching;
  const { methods } = redundantCalls;
  const advice =
    engineOf(inspection.context) === 'raw'
      ? engineFix('redundantCalls', inspection.context)
      : 'The engine makes these calls, and fewer draws bring fewer of them.';
  return (
    <section data-section="redundant">
      <h2 class="draws-section">Calls that change nothing</h2>
      <p class="note">
        {redundantSentence(redundantCalls)}. {methods.length > 0 && advice}
      </p>
      {methods.length > 0 && (
        <table class="draws-table">
          <thead>
            <tr>
              <th>Method</th>
              <th class="figure">Redundant</th>
              <th class="figure">Calls</th>
              <th>Kind</th>
            </tr>
          </thead>
          <tbody>
            {methods.map(({ method, redundant, count, group }) => (
              <tr key={method}>
                <th scope="row" class="code">
                  {method}
                </th>
                <td class="figure">{formatCount(redundant)}</td>
                <td class="figure">{formatCount(count)}</td>
                <td>{GROUP_LABELS[group]}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

export function RepeatsPane(): JSX.Element {
  const { repeats, inspection } = useDrawsState().batching;
  const { context } = inspection;
  const targetCard =
    (detail: string, fix: string) =>
    (work: TargetWork): Card => ({
      title: targetSentence(work),
      saved: work.draws.length,
      detail,
      fix,
      draws: work.draws,
      textures: work.texture ? [work.texture] : [],
    });
  return (
    <div class="scroller" tabIndex={0}>
      <Cards
        id="layers"
        title="Static layers"
        items={repeats.staticLayers}
        cardOf={(layer) => ({
          title: `${counted(layer.draws.length, 'draw')} that don’t change`,
          draws: layer.draws,
          ...(layer.obstacle
            ? { warning: 'hard to cache', detail: OBSTACLE_WORDS[layer.obstacle] }
            : {
                saved: layer.saved,
                detail: `${layerSentence(layer)}.`,
                fix: engineFix('cacheLayer', context),
              }),
        })}
      >
        {layersNote(repeats)}
      </Cards>
      <Cards
        id="unchanged"
        title="Render targets redrawn unchanged"
        items={repeats.unchangedTargets}
        cardOf={targetCard(
          'It got the same draws in every inspected frame.',
          engineFix('unchangedTarget', context),
        )}
      />
      <Cards
        id="unread"
        title="Render targets never read"
        items={repeats.unreadTargets}
        cardOf={targetCard(
          'Nothing sampled it, copied it or read it back in the inspected frames. A rarer read, such as on a click, would not have been seen.',
          engineFix('unreadTarget', context),
        )}
      />
      <RedundantCalls />
    </div>
  );
}
