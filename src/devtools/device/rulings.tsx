import type { JSX } from 'preact';
import { API_NAMES } from '../../analysis/wording.ts';
import { BACK_END_RULES, backEnd } from '../../tiers/back-end.ts';
import type { DeviceFacts, DeviceRule, Ruling } from '../../tiers/device-facts.ts';
import { STARTING_TIER_RULES, startingTier } from '../../tiers/starting-tier.ts';

interface RulingProps {
  id: string;
  title: string;
  choice: string;
  ruling: Ruling<unknown>;
  rules: readonly DeviceRule<unknown>[];
  isInferred: boolean;
}

function RulingCard({ id, title, choice, ruling, rules, isInferred }: RulingProps): JSX.Element {
  return (
    <section class="ruling" data-ruling={id}>
      <h3>
        {title}: {choice}
        {isInferred && <span class="tag">inferred</span>}
      </h3>
      <p>{ruling.reason}</p>
      <details>
        <summary title="Show all the rules. The first that applies decides.">
          {rules.find((rule) => rule.id === ruling.rule)?.text}
        </summary>
        <ol>
          {rules.map((rule) => (
            <li key={rule.id} aria-current={rule.id === ruling.rule}>
              {rule.text}
            </li>
          ))}
        </ol>
      </details>
    </section>
  );
}

export function Rulings({ facts, isInferred }: { facts: DeviceFacts; isInferred: boolean }): JSX.Element {
  const [tier, api] = [startingTier(facts), backEnd(facts)];
  return (
    <div class="rulings">
      <RulingCard
        id="tier"
        title="Starting tier"
        choice={tier.choice}
        ruling={tier}
        rules={STARTING_TIER_RULES}
        isInferred={isInferred && facts.maxTextureSize === null && tier.rule !== 'preference'}
      />
      <RulingCard
        id="back-end"
        title="Back end"
        choice={API_NAMES[api.choice]}
        ruling={api}
        rules={BACK_END_RULES}
        isInferred={isInferred}
      />
    </div>
  );
}
