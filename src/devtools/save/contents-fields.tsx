import type { JSX } from 'preact';
import { counted, formatBytes } from '../../analysis/wording.ts';
import type { ContentsSummary } from '../../capture/contents-summary.ts';
import type { Contents } from '../../capture/sharing.ts';

interface ContentsFieldsProps {
  summary: ContentsSummary;
  contents: Contents;
  onChange: (contents: Contents) => void;
}

/** Says what a saved file will hold, and lets the parts that can be left out be so. */
export function ContentsFields({ summary, contents, onChange }: ContentsFieldsProps): JSX.Element {
  const { totalBytes, shaderSources, pictures, urlDetails } = summary;
  const pictureKinds = [
    pictures.hasScreenshot && 'a screenshot',
    pictures.count > 0 && counted(pictures.count, 'texture'),
  ].filter(Boolean);
  const parts = [
    {
      key: 'hasShaderSources',
      label: 'Shader sources',
      amount: shaderSources.count > 0 && counted(shaderSources.count, 'shader'),
      bytes: shaderSources.bytes,
      title: 'Without them, only names, options and uniforms remain, and no warm-up script can be made',
    },
    {
      key: 'hasPictures',
      label: 'Pictures',
      amount: pictureKinds.join(' and '),
      bytes: pictures.bytes,
      title: 'Without them, the outlines of what is filled and sampled in each texture remain',
    },
    {
      key: 'hasUrlDetails',
      label: 'Logins, queries and fragments of URLs',
      amount: urlDetails.count > 0 && `in ${counted(urlDetails.count, 'place')}`,
      bytes: null,
      title: 'They often hold tokens, so they are left out unless you tick this',
    },
  ] as const;
  return (
    <fieldset class="save-contents">
      <legend>
        Inside are frame times, the device, page and script addresses, call stacks, the names of programs and
        textures, and the values in an inspected frame
      </legend>
      {parts.map(({ key, label, amount, bytes, title }) => (
        <label key={key} title={title}>
          <input
            type="checkbox"
            name={key}
            disabled={!amount}
            checked={Boolean(amount) && contents[key]}
            onChange={({ currentTarget }) => onChange({ ...contents, [key]: currentTarget.checked })}
          />
          <span>
            {label} <span class="subtle">({amount || 'none'})</span>
          </span>
          {amount && bytes !== null && <span class="figure">{formatBytes(bytes)}</span>}
        </label>
      ))}
      <p class="subtle figure">With everything, compressed: {formatBytes(totalBytes)}</p>
    </fieldset>
  );
}
