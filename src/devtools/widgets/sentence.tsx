import type { ComponentChild, JSX } from 'preact';
import type { CallSite } from '../../analysis/call-site.ts';
import { programName } from '../../analysis/program-names.ts';
import { useScope } from '../state/scope.ts';
import { ProgramLink, SiteLink, TextureLink } from './links.tsx';

/** Words to look for, and what to draw in their place. */
export type Phrase = [words: string, draw: (words: string) => ComponentChild];

interface SentenceProps {
  text: string;
  site: CallSite | undefined;
  programIndex?: number;
  textureIndex?: number;
  phrase?: Phrase;
}

function withPhrases(text: string, [phrase, ...others]: readonly Phrase[]): ComponentChild {
  if (!phrase) return text;
  const [words, draw] = phrase;
  const start = text.indexOf(words);
  if (start < 0) return withPhrases(text, others);
  return (
    <>
      {withPhrases(text.slice(0, start), others)}
      {draw(words)}
      {withPhrases(text.slice(start + words.length), others)}
    </>
  );
}

/** A sentence from the analysis, in which the program, the texture and the call site are links. */
export function Sentence({ text, site, programIndex, textureIndex, phrase }: SentenceProps): JSX.Element {
  const { capture } = useScope();
  const program = capture.programs[programIndex ?? -1];
  const texture = capture.textures[textureIndex ?? -1];
  const phrases = phrase ? [phrase] : [];
  if (program)
    phrases.push([programName(program), (words) => <ProgramLink program={program} text={words} />]);
  if (texture) {
    const size = `${texture.width} × ${texture.height} texture`;
    phrases.push([size, (words) => <TextureLink texture={texture} text={words} />]);
  }
  return (
    <span class="sentence">
      {withPhrases(text, phrases)}
      {site && (
        <>
          {' at '}
          <SiteLink site={site} />
        </>
      )}
      .
    </span>
  );
}
