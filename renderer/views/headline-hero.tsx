import type { ReactNode } from 'react';
import { Tile } from '../components/marks.tsx';
import { Hero } from '../components/messages.tsx';
import { HEADLINE_LOOKS } from '../looks.ts';
import { useHeadline } from '../store/derived.ts';

/** The state of this Mac in one sentence, which VoiceOver reads out when it changes. */
export function HeadlineHero({ detail }: { detail: string }): ReactNode {
  const { tone, text } = useHeadline();
  return (
    <div aria-live="polite">
      <Hero tile={<Tile {...HEADLINE_LOOKS[tone]} size={48} />} title={text} detail={detail} />
    </div>
  );
}
