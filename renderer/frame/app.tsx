import type { ReactNode } from 'react';
import { MenuBar } from '../preview/menu-bar.tsx';
import { Notices } from '../preview/notices.tsx';
import { SampleSettings } from '../preview/sample-settings.tsx';
import { useAppState, useWindow } from '../store/window.ts';
import { useSnapshotDrops } from '../views/snapshots/opened.ts';
import './app.css';
import { CurrentView } from './current-view.tsx';
import { Disconnected } from './disconnected.tsx';
import { useShortcuts } from './shortcuts.ts';
import { Sidebar } from './sidebar.tsx';

function Frame(): ReactNode {
  const isBrowser = useAppState().environment.shell === 'browser';
  const sheet = useWindow((store) => store.sheet);
  useShortcuts();
  useSnapshotDrops();
  return (
    <>
      {isBrowser && <MenuBar />}
      <div className="frame">
        <Sidebar />
        <CurrentView />
        {isBrowser && <Notices />}
        <SampleSettings />
      </div>
      {sheet}
    </>
  );
}

export function App(): ReactNode {
  const disconnection = useWindow((store) => store.disconnection);
  const hasState = useWindow((store) => store.state !== null);
  if (disconnection !== null) return <Disconnected why={disconnection} />;
  return hasState && <Frame />;
}
