import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { pixelRatioReaction, REACTION_MS } from '../../analysis/override.ts';
import { BATCH_INTERVAL_MS } from '../../content/page-events.ts';
import { DEFAULT_RAMP_SECONDS, RANGES, type Slowdowns, unlessBlank } from '../../tiers/override.ts';
import { DEFAULT_TIER_TABLE, type Tier, TIERS } from '../../tiers/tiers.ts';
import { usePanel } from '../state/panel-state.ts';
import { ToolButton } from '../widgets/buttons.tsx';
import { OptionalChoice, OptionalNumber } from './field.tsx';

export function SlowdownSettings(): JSX.Element {
  const { override, session } = usePanel();
  const slowdowns = session.override.value.slowdowns ?? {};
  const { thermal } = slowdowns;
  const change = (parts: Slowdowns): void =>
    override.change({ slowdowns: unlessBlank({ ...slowdowns, ...parts }) });
  return (
    <section aria-label="Slowdowns">
      <h3>Slowdowns</h3>
      <OptionalNumber
        label="CPU throttling"
        unit="× each frame’s script"
        unset="off"
        range={RANGES.cpuFactor}
        value={slowdowns.cpuFactor}
        onChange={(cpuFactor) => change({ cpuFactor })}
      />
      <OptionalNumber
        label="Pixel cost"
        unit="ms a megapixel"
        unset="off"
        range={RANGES.msPerMegapixel}
        value={slowdowns.msPerMegapixel}
        onChange={(msPerMegapixel) => change({ msPerMegapixel })}
      />
      <OptionalNumber
        label="Thermal ramp"
        unit="× script and pixel cost"
        unset="off"
        range={RANGES.thermalFactor}
        value={thermal?.factor}
        onChange={(factor) =>
          change({
            thermal: factor === undefined ? undefined : { seconds: DEFAULT_RAMP_SECONDS, ...thermal, factor },
          })
        }
      />
      {thermal && (
        <OptionalNumber
          label="Reached after"
          unit="s"
          unset={String(DEFAULT_RAMP_SECONDS)}
          range={RANGES.thermalSeconds}
          value={thermal.seconds}
          onChange={(seconds = DEFAULT_RAMP_SECONDS) => change({ thermal: { ...thermal, seconds } })}
        />
      )}
      <p class="subtle">
        These keep the page’s thread busy after each frame. Loading, workers and the GPU run at full speed.
      </p>
    </section>
  );
}

/** Says so once a resize would have reached the panel. */
function NoReaction(): JSX.Element | null {
  const panel = usePanel();
  const [isOverdue, setOverdue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setOverdue(true), REACTION_MS + BATCH_INTERVAL_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!isOverdue) return null;
  return (
    <p class="override-warning" role="status">
      The page didn’t resize its canvas. It may read the pixel ratio only as it starts, or not at all.{' '}
      <ToolButton title="Reload the page, with the settings as they are" onClick={() => panel.reload()}>
        Reload
      </ToolButton>
    </p>
  );
}

export function LiveSettings(): JSX.Element {
  const { session, scope, snapshot } = usePanel();
  const live = session.override.value.live ?? {};
  void snapshot.value;
  const reaction = scope.value && pixelRatioReaction(scope.value.context.document);
  const setTier = (tier: Tier | undefined): void => {
    const settings = tier && DEFAULT_TIER_TABLE[tier];
    void session.setLiveQuality({
      tier,
      pixelRatioCap: settings?.pixelRatioCap,
      anisotropyCap: settings?.anisotropy,
    });
  };
  return (
    <section aria-label="Live settings">
      <h3>Live settings</h3>
      <OptionalChoice
        label="Tier"
        unset="the app’s own"
        choices={TIERS}
        value={live.tier}
        onChange={setTier}
      />
      <OptionalNumber
        label="Pixel ratio cap"
        unset="off"
        range={RANGES.pixelRatioCap}
        value={live.pixelRatioCap}
        onChange={(pixelRatioCap) => void session.setLiveQuality({ ...live, pixelRatioCap })}
      />
      <OptionalNumber
        label="Anisotropy cap"
        unset="off"
        range={RANGES.anisotropyCap}
        value={live.anisotropyCap}
        onChange={(anisotropyCap) => void session.setLiveQuality({ ...live, anisotropyCap })}
      />
      {reaction?.hasResized === false && <NoReaction key={reaction.atMs} />}
      <p class="subtle">
        The caps need no change to the page. The tier itself reaches apps that import{' '}
        <code>hitchscope/tier</code>.
      </p>
    </section>
  );
}
