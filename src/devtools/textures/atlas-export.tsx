import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { exportSheets, texturesIn } from './atlas-files.ts';
import type { Sheets } from '../../analysis/atlas/sheets.ts';
import type { Texture } from '../../capture/texture.ts';
import { messageOf } from '../../message-of.ts';
import type { Session } from '../session/session.ts';
import { download } from '../save/download.ts';
import { usePanel } from '../state/panel-state.ts';
import { PrimaryButton } from '../widgets/buttons.tsx';

const CHECK_MS = 100;
/** With no picture arriving for this long, the page is taken to have gone. */
const PATIENCE_MS = 15_000;
/** Chromium drops the downloads that follow the tenth within a second. */
const DOWNLOAD_INTERVAL_MS = 150;

function delay(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** An inspection has only thumbnails of large textures. */
async function readFullPictures(session: Session, textures: Texture[]): Promise<void> {
  let missing = textures.filter(({ picture, isDeleted }) => !picture?.isFullSize && !isDeleted);
  const context = missing[0]?.context;
  if (!context) return;
  const textureIds = missing.map(({ id }) => id);
  session.askInspector({
    type: 'readPictures',
    documentId: context.document.id,
    contextId: context.id,
    textureIds,
  });
  for (let waitedMs = 0; missing.length > 0 && waitedMs < PATIENCE_MS; waitedMs += CHECK_MS) {
    await delay(CHECK_MS);
    const left = missing.filter(({ picture, noPictureReason }) => !picture?.isFullSize && !noPictureReason);
    if (left.length < missing.length) waitedMs = 0;
    missing = left;
  }
}

export function ExportButton(props: { sheets: Sheets; paddingPx: number; children: string }): JSX.Element {
  const { session } = usePanel();
  const [status, setStatus] = useState<{ text: string; isBusy?: boolean; isError?: boolean }>({ text: '' });
  const hasPixels = texturesIn(props.sheets).every(({ picture }) => picture?.isFullSize);
  if (!session.isLive && !hasPixels) {
    return (
      <p class="atlas-export subtle">
        Exporting takes the running page, as this capture doesn’t have these textures at full size.
      </p>
    );
  }
  async function run(): Promise<void> {
    setStatus({ text: 'Reading the textures…', isBusy: true });
    try {
      const textures = texturesIn(props.sheets);
      await readFullPictures(session, textures);
      const files = await exportSheets(props.sheets, props.paddingPx);
      for (const file of files) {
        download(file.name, file);
        await delay(DOWNLOAD_INTERVAL_MS);
      }
      const notes = new Set(textures.flatMap(({ picture }) => picture?.note || []));
      const inexact =
        notes.size > 0 ? ` Some pixels differ from the texture’s: ${[...notes].join('; ')}` : '';
      setStatus({ text: `Exported ${files.map(({ name }) => name).join(', ')}.${inexact}` });
    } catch (error) {
      setStatus({ text: messageOf(error), isError: true });
    }
  }
  return (
    <p class="atlas-export">
      <PrimaryButton onClick={() => void (status.isBusy || run())}>{props.children}</PrimaryButton>
      <span role="status" class={status.isError ? 'atlas-error' : 'subtle'}>
        {status.text}
      </span>
    </p>
  );
}
