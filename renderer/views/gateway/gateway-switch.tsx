import type { ReactNode } from 'react';
import { act } from '../../bridge/calls.ts';
import { SwitchRow } from '../../components/group.tsx';
import { hasGateway } from '../../frame/views.ts';
import { useAppState } from '../../store/window.ts';

export function GatewaySwitch(): ReactNode {
  const state = useAppState();
  const lock = state.managed.gatewayLockedOff
    ? 'Your organisation keeps it off.'
    : !hasGateway(state) && 'Only the Grantwatch app can approve runs.';
  return (
    <SwitchRow
      label="Use the gateway"
      detail={
        lock || (state.gateway ? 'Turning it off ends every run.' : 'Lets an agent ask you for one kind of data.')
      }
      isOn={state.settings.gateway && !lock}
      disabled={Boolean(lock)}
      onChange={(gateway) => act('setPreferences', { gateway })}
    />
  );
}
