import { engineOf } from '../../analysis/engines.ts';
import type { Hitch } from '../../analysis/hitch.ts';
import { linkName } from '../../analysis/program-names.ts';
import type { Link } from '../../capture/model.ts';
import { between } from '../../capture/timeline.ts';
import { engineFix } from '../engine-fixes.ts';
import type { Facts } from '../finding.ts';
import { hitchRule } from '../hitch-rule.ts';

/** An engine that loads its shader code on demand links about three frames after it begins. */
const LINK_FOLLOWS_MS = 50;

const PROFILE_FIX =
  'Record the same moment in the Performance panel to see which function is slow. Then spread its work over several frames, or move it to a worker.';

/** The script was too long to be put down to this link, yet an engine's first material of a kind can take as long. */
function linkBeside({ context }: Facts, { startMs, durationMs, shares }: Hitch): Link | undefined {
  if (engineOf(context) === 'raw' || shares[0]!.how !== 'script') return undefined;
  return between(context.document.links, startMs, startMs + durationMs + LINK_FOLLOWS_MS).find(
    ({ program }) => program.context === context,
  );
}

export const scriptHitches = hitchRule({
  id: 'script-hitches',
  cause: 'script',
  from: 'slow script',
  detail: 'The time went to JavaScript, or to garbage collection during it, and not to WebGL.',
  aside(facts, hitch) {
    const link = linkBeside(facts, hitch);
    return link ? ` (some of it may be the engine preparing ${linkName(link)})` : '';
  },
  fix(facts, worst) {
    const link = linkBeside(facts, worst);
    if (!link) return PROFILE_FIX;
    const warming = engineFix('compile', facts.context, link.program);
    return `A program was built at that moment, so rule that out first. ${warming} If the hitch stays: ${PROFILE_FIX.replace('R', 'r')}`;
  },
});
