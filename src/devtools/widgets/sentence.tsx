import type { ComponentChild, JSX } from 'preact';
import { drawName } from '../../analysis/batching/words.ts';
import type { CallSite } from '../../analysis/call-site.ts';
import { programName } from '../../analysis/program-names.ts';
import { textureName } from '../../analysis/textures/names.ts';
import { useScope } from '../state/scope.ts';
import { DrawLink, ProgramLink, SiteLink, TextureLink } from './links.tsx';

/** Words to look for, and what to draw in their place. */
export type Phrase = [words: string, draw: (words: string) => ComponentChild];

interface SentenceProps {
  text: string;
  site: CallSite | undefined;
  programIndex?: number;
  textureIndex?: number;
  drawIndex?: number;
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

/** A sentence from the analysis, in which the program, the texture, the draw and the call site are links. */
export function Sentence({
  text,
  site,
  programIndex,
  textureIndex,
  drawIndex,
  phrase,
}: SentenceProps): JSX.Element {
  const { capture } = useScope();
  const program = capture.programs[programIndex ?? -1];
  const texture = capture.textures[textureIndex ?? -1];
  const phrases = phrase ? [phrase] : [];
  if (program)
    phrases.push([programName(program), (words) => <ProgramLink program={program} text={words} />]);
  /** Links to what the sentence is about but doesn't name. */
  const asides: ComponentChild[] = [];
  const link = (names: [string, ...string[]], draw: Phrase[1]): void => {
    const name = names.find((each) => text.includes(each));
    if (name) phrases.push([name, draw]);
    else asides.push(<> ({draw(names[0])})</>);
  };
  if (texture) {
    link([textureName(texture), `${texture.width} × ${texture.height} texture`], (words) => (
      <TextureLink texture={texture} text={words} />
    ));
  }
  if (drawIndex !== undefined)
    link([drawName({ drawIndex })], (words) => <DrawLink drawIndex={drawIndex} text={words} />);
  return (
    <span class="sentence">
      {withPhrases(text, phrases)}
      {asides}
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
