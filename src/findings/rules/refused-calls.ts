import { type Engine, engineOf } from '../../analysis/engines.ts';
import { refusalText } from '../../analysis/override.ts';
import { counted } from '../../analysis/wording.ts';
import type { Context } from '../../capture/model.ts';
import type { RefusedCall } from '../../capture/override-reader.ts';
import type { Rule } from '../finding.ts';

const MAX_LISTED = 10;

/** Where each engine keeps the largest texture. */
const SIZE_LIMIT_NAMES: Partial<Record<Engine, string>> = {
  three: 'renderer.capabilities.maxTextureSize',
  babylon: 'engine.getCaps().maxTextureSize',
  playcanvas: 'app.graphicsDevice.maxTextureSize',
  pixi: 'renderer.gl.getParameter(renderer.gl.MAX_TEXTURE_SIZE)',
  phaser: 'renderer.getMaxTextureSize()',
};

function isSamplerCount({ method }: RefusedCall): boolean {
  return method === 'linkProgram';
}

function remedy(context: Context, refusal: RefusedCall): string {
  const { limit } = refusal;
  if (limit === 'highp')
    return 'Ask for `mediump` in fragment shaders, or put `highp` inside `#ifdef GL_FRAGMENT_PRECISION_HIGH`.';
  if (limit === 'MAX_TEXTURE_SIZE')
    return `Read \`${SIZE_LIMIT_NAMES[engineOf(context)] ?? 'gl.getParameter(gl.MAX_TEXTURE_SIZE)'}\`, and load a smaller image or split it where it doesn’t fit.`;
  if (isSamplerCount(refusal))
    return 'Give that material fewer maps and shadow-casting lights, or pack several maps into one texture’s channels.';
  return `Read \`gl.getParameter(gl.${limit})\` at the start, and stay within it.`;
}

export const refusedCalls: Rule = {
  id: 'refused-calls',
  judge({ context }) {
    const { profile, refusals = [] } = context.document.override ?? {};
    const own = refusals.filter((refusal) => refusal.context === context);
    if (!profile || own.length === 0) return null;
    return {
      severity: 'high',
      title: `${counted(own.length, 'call')} that the “${profile.name}” device would refuse`,
      detail:
        'The page was told this device’s limits, and went past them. On the real device the call fails, and what depends on it is black or missing.',
      evidence: own
        .slice(0, MAX_LISTED)
        .map((refusal) => ({ text: refusalText(refusal), stackIndex: refusal.stack?.index })),
      savingMs: null,
      saving: 'no time, but a right picture on that device',
      fix: [...new Set(own.map((refusal) => remedy(context, refusal)))].join(' '),
      // Which stage reads a sampler is read from the shader's text.
      basis: own.every(isSamplerCount) ? 'inferred' : 'measured',
    };
  },
};
