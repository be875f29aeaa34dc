import type { JSX } from 'preact';
import { DEFAULT_THRESHOLDS, type Thresholds } from '../../analysis/thresholds.ts';
import { contextLabel, counted } from '../../analysis/wording.ts';
import type { Capture } from '../../capture/capture.ts';
import { isOutline } from '../../capture/shared-sources.ts';
import { bareUrl } from '../../capture/url-details.ts';
import { formatSeconds, isLeftOut } from '../labels.ts';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';

function settingsText({ hitchMs, hitchRatio, loadingEndsAtMs }: Thresholds): string {
  const isChanged = hitchMs !== DEFAULT_THRESHOLDS.hitchMs || hitchRatio !== DEFAULT_THRESHOLDS.hitchRatio;
  const rule = `A frame longer than both ${hitchMs} ms and ${hitchRatio} times the usual one${isChanged ? ' (not the default)' : ''}.`;
  return loadingEndsAtMs === null
    ? rule
    : `${rule} Loading was set to end at ${formatSeconds(loadingEndsAtMs)}.`;
}

function leftOutText({ programs, textures }: Capture): string {
  const parts = [
    programs.some(({ links }) => isOutline(links[0]?.vertexSource ?? '')) && 'shader sources',
    textures.some(({ picture }) => picture && isLeftOut(picture)) && 'pictures',
  ];
  return parts.filter(Boolean).join(' and ');
}

/** What was recorded, where, and how it was judged. */
export function About(): JSX.Element {
  const { session } = usePanel();
  const { capture, context, document } = useScope();
  const rows = {
    // A capture that has not been shared still has the details, and this is printed.
    Page: bareUrl(document.url),
    Canvas: `${contextLabel(context)}; ${counted(context.framesDrawn, 'frame')} drawn`,
    Renderer: context.renderer,
    Browser: document.userAgent,
    'A hitch': settingsText(session.thresholds.value),
    'Left out': leftOutText(capture),
  };
  return (
    <dl class="facts about">
      {Object.entries(rows).flatMap(([term, text]) =>
        text ? [<dt key={term}>{term}</dt>, <dd key={`${term} text`}>{text}</dd>] : [],
      )}
    </dl>
  );
}
