import type { ReactNode } from 'react';
import { openFdaPane } from '../actions.ts';
import { Button } from '../components/controls.tsx';
import { Callout } from '../components/messages.tsx';
import { lostAccessInRebuild } from '../own-access.ts';
import { useAppState } from '../store/window.ts';

export function LostAccessNotice(): ReactNode {
  return (
    lostAccessInRebuild(useAppState()) && (
      <Callout
        tone="warn"
        title="This build seems to have lost its Full Disk Access"
        detail="It is signed ad hoc, so macOS takes each rebuild for a new program, while the old switch still looks on. Remove Grantwatch from the list with the minus button, then add it again."
      >
        <Button onClick={openFdaPane}>Open Settings</Button>
      </Callout>
    )
  );
}
