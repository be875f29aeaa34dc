import { type Art, fillOval, fillPath, paint, withColors } from '../art.ts';

export interface Species {
  art: Art;
  /** 1 swims right, -1 left. */
  heading: number;
}

/** The outlines below fit this box. */
const [DESIGN_WIDTH, DESIGN_HEIGHT] = [32, 20];
const FINS = 'M11 10 L1 3 Q4 10 1 17Z M12 6 Q15 -2 23 4Z M14 15 Q15 21 21 16Z';
const BODY = 'M7 10 C14 0 27 2 31 10 C27 18 14 20 7 10Z';
const STRIPES = 'M13 0 q3 10 0 20 h2.5 q3 -10 0 -20Z M19 0 q3 10 0 20 h2.5 q3 -10 0 -20Z';

function species(hue: number, scale: number, heading: number, stripeColor: string): Species {
  const [widthPx, heightPx] = [Math.ceil(DESIGN_WIDTH * scale), Math.ceil(DESIGN_HEIGHT * scale)];
  const art = paint(widthPx, heightPx, (brush) => {
    brush.setTransform(scale * heading, 0, 0, scale, heading < 0 ? widthPx : 0, 0);
    fillPath(brush, `hsl(${hue + 15} 90% 62% / 0.75)`, FINS);
    const shading = brush.createLinearGradient(0, 3, 0, 17);
    fillPath(
      brush,
      withColors(shading, `hsl(${hue} 85% 44%)`, `hsl(${hue} 95% 60%)`, `hsl(${hue} 90% 84%)`),
      BODY,
    );
    brush.clip(new Path2D(BODY));
    fillPath(brush, stripeColor, STRIPES);
    fillOval(brush, '#fff', 26, 8.5, 2);
    fillOval(brush, '#10142a', 26.4, 8.5, 1.2);
  });
  return { art, heading };
}

export function paintSpecies(): Species[] {
  return [
    species(20, 1.1, 1, '#fffe'),
    species(48, 1, -1, '#1238'),
    species(165, 0.7, 1, '#fff4'),
    species(195, 0.6, -1, '#fff0'),
    species(265, 0.8, 1, '#fe86'),
    species(335, 0.9, -1, '#fff5'),
  ];
}
