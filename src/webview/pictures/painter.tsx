// Any user's game: its own picture, else its position as text beside the latest turns.
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import '../../../media/styles/pictures.css';
import { printable } from '../../core/text';
import type { PictureFrame } from '../../replay/replay';
import type { Painter } from '../painter';
import { GameScene, msOfGameTurn, Summary } from './game-scene';
import { type Props, TextView } from './text-view';

/** An image runs no script and loads nothing, whatever its SVG holds. */
function Scene(props: Props): VNode {
  const { picture, caption } = props.after;
  const [broken, setBroken] = useState<string>();
  const [ratio, setRatio] = useState(1);
  // Half of a surrogate pair cannot be encoded.
  const address = useMemo(
    () => picture && `data:image/svg+xml,${encodeURIComponent(picture.replace(/\p{Surrogate}/gu, '\ufffd'))}`,
    [picture],
  );
  if (!address) return <TextView {...props} />;
  if (broken === picture)
    return <TextView {...props} note="This turn's picture is not well-formed SVG, so it cannot be shown." />;
  return (
    <div class="picture">
      <img
        src={address}
        alt={printable(caption) || 'The position'}
        style={{ '--ratio': ratio }}
        onLoad={({ currentTarget: { naturalWidth, naturalHeight } }) =>
          setRatio(naturalWidth / naturalHeight || 1)
        }
        onError={() => setBroken(picture)}
      />
    </div>
  );
}

export const picturePainter: Painter<PictureFrame> = { msPerTurn: 600, endingMs: 0, Scene };

export const gameViewPainter: Painter<PictureFrame> = {
  msPerTurn: 600,
  msOfTurn: msOfGameTurn,
  endingMs: 0,
  Scene: GameScene,
  inspector: { title: 'Summary', height: () => 0, Details: Summary },
};
