import type { JSX } from 'preact';
import { describedContext } from '../../analysis/device/facts.ts';
import { limitRows } from '../../analysis/device/signals.ts';
import type { Precision } from '../../capture/device.ts';
import { useScope } from '../state/scope.ts';
import { EmptyState } from '../widgets/empty-state.tsx';
import { IfLive } from '../widgets/if-live.tsx';
import { SignalTable } from './signal-table.tsx';

const FORMAT_NAMES: Record<string, string> = {
  HIGH_FLOAT: 'highp float',
  MEDIUM_FLOAT: 'mediump float',
  LOW_FLOAT: 'lowp float',
  HIGH_INT: 'highp int',
  MEDIUM_INT: 'mediump int',
  LOW_INT: 'lowp int',
};

function NoWebGl(): JSX.Element {
  return (
    <EmptyState title="No WebGL context to describe">
      <p>
        Limits and extensions belong to a context. This page has made none, and Hitchscope makes none of its
        own.
      </p>
    </EmptyState>
  );
}

function PrecisionCell({ answer }: { answer: Precision | undefined }): JSX.Element {
  if (!answer?.range) return <td>missing</td>;
  return (
    <td>
      {answer.bits > 0 && `${answer.bits} bits, `}up to 2<sup>{answer.range}</sup>
    </td>
  );
}

export function ContextPane(): JSX.Element {
  const scope = useScope();
  const context = describedContext(scope.document, scope.context);
  if (!context?.capabilities) return <NoWebGl />;
  const { precision, attributes } = context.capabilities;
  return (
    <div class="scroller device-pane" tabIndex={0}>
      <SignalTable title="Hard limit" rows={limitRows(context)} />
      <table class="device-table" data-table="precision">
        <thead>
          <tr>
            <th scope="col">Precision</th>
            <th scope="col">Vertex shaders</th>
            <th scope="col">Fragment shaders</th>
          </tr>
        </thead>
        <tbody>
          {Object.entries(FORMAT_NAMES).map(([format, name]) => (
            <tr key={format}>
              <th scope="row">{name}</th>
              {['VERTEX', 'FRAGMENT'].map((stage) => (
                <PrecisionCell
                  key={stage}
                  answer={precision.find((each) => each.stage === stage && each.format === format)}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <table class="device-table" data-table="attributes">
        <thead>
          <tr>
            <th scope="col">Context attribute</th>
            <th scope="col">As granted</th>
          </tr>
        </thead>
        <tbody>
          {Object.entries(attributes).map(([name, value]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{String(value)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function ExtensionList({
  id,
  title,
  names,
}: {
  id: string;
  title: string;
  names: readonly string[];
}): JSX.Element {
  return (
    <section data-extensions={id}>
      <h3>
        {title}: {names.length}
      </h3>
      <ul class="extension-list code">
        {names.toSorted().map((name) => (
          <li key={name}>{name}</li>
        ))}
      </ul>
    </section>
  );
}

export function ExtensionsPane(): JSX.Element {
  const scope = useScope();
  const context = describedContext(scope.document, scope.context);
  if (!context?.capabilities) return <NoWebGl />;
  // `getExtension` takes a name in any case.
  const enabled = new Set(context.extensions.map((name) => name.toLowerCase()));
  const others = context.capabilities.offeredExtensions.filter((name) => !enabled.has(name.toLowerCase()));
  return (
    <div class="scroller device-pane" tabIndex={0}>
      {context.isPreexisting && (
        <p class="subtle">
          Those that the page enabled before recording began are unknown. <IfLive>Reload to see them.</IfLive>
        </p>
      )}
      <ExtensionList id="enabled" title="Enabled by the page" names={context.extensions} />
      <ExtensionList id="offered" title="Also on offer" names={others} />
    </div>
  );
}
