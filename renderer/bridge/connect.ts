import type { Push } from '../../shared/bridge.ts';
import { applyPatch } from '../../shared/patch.ts';
import { previewNotice, showSampleSettings } from '../store/previews.ts';
import { navigate, useWindow } from '../store/window.ts';
import { bridge } from './calls.ts';

function receive(push: Push): void {
  switch (push.type) {
    case 'state':
      return useWindow.setState({ state: push.state, disconnection: null });
    case 'patch':
      return useWindow.setState(({ state }) => ({ state: state && applyPatch(state, push.patch) }));
    case 'navigate':
      return navigate(push.route);
    case 'notice':
      return previewNotice(push.notice);
    case 'sample-settings':
      return showSampleSettings(push.pane);
  }
}

/** Feeds the stores for as long as the window is open. */
export function connect(): void {
  bridge.subscribe(receive);
}
