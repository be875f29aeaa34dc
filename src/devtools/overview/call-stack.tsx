import type { JSX } from 'preact';
import type { CallSite } from '../../analysis/call-site.ts';
import { counted } from '../../analysis/wording.ts';
import { SiteLink } from '../widgets/links.tsx';

/** Neighbours that are all the app's, or all a library's. */
function runsOf(sites: readonly CallSite[]): CallSite[][] {
  const runs: CallSite[][] = [];
  for (const site of sites) {
    const run = runs.at(-1);
    if (run && run[0]!.isLibrary === site.isLibrary) run.push(site);
    else runs.push([site]);
  }
  return runs;
}

function Lines({ sites }: { sites: readonly CallSite[] }): JSX.Element {
  return (
    <>
      {sites.map((site, index) => (
        <div key={index} class="stack-line">
          {site.functionName || '(anonymous)'} <span class="subtle">@</span> <SiteLink site={site} />
        </div>
      ))}
    </>
  );
}

/** Innermost first, with the calls inside libraries folded. */
function CallStack({ sites }: { sites: readonly CallSite[] }): JSX.Element {
  return (
    <div class="call-stack">
      {runsOf(sites).map((run, index) =>
        run[0]!.isLibrary ? (
          <details key={index}>
            <summary>{counted(run.length, 'call')} in library code</summary>
            <Lines sites={run} />
          </details>
        ) : (
          <Lines key={index} sites={run} />
        ),
      )}
    </div>
  );
}

/** A row of a description list; nothing where there is no stack. */
export function StackTerm({ sites }: { sites: readonly CallSite[] }): JSX.Element | null {
  if (sites.length === 0) return null;
  return (
    <>
      <dt>Stack</dt>
      <dd>
        <CallStack sites={sites} />
      </dd>
    </>
  );
}
