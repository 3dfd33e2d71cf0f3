import { Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Disconnection } from '../bridge/http-bridge.ts';
import { Empty } from '../components/messages.tsx';

const EXPLANATIONS: Record<Disconnection | 'crashed', { title: string; detail: string }> = {
  lost: {
    title: 'Grantwatch is not answering',
    detail: 'Nothing may be watching this Mac. This page keeps trying; if grantwatch ui has ended, start it again.',
  },
  refused: {
    title: 'This page needs its token',
    detail: 'Open the whole address that grantwatch ui printed. The token at its end is new at each start.',
  },
  crashed: {
    title: 'This window has failed',
    detail: 'The monitor runs apart from it. Close the window and open it again.',
  },
};

/** Takes the place of the whole window, so that nothing stale can be taken for the present. */
export function Disconnected({ why }: { why: keyof typeof EXPLANATIONS }): ReactNode {
  return (
    <main>
      <h1 className="spoken-only">Grantwatch</h1>
      <div role="alert" className="frame">
        <Empty icon={Unplug} {...EXPLANATIONS[why]} />
      </div>
    </main>
  );
}
