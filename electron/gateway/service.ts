import type { CatalogueSource } from '../../shared/gateway/catalogue.ts';
import type { GatewayState } from '../../shared/gateway/model.ts';
import type { Mac } from '../mac/mac.ts';

export interface GatewayOptions {
  mac: Mac;
  /** A path on this machine. The caller holds its lock. */
  dataFolder: string;
  /** Touch ID. `reason` completes "Grantwatch is trying to …". */
  confirmPresence: (reason: string) => Promise<boolean>;
  /** The state or the audit has changed. */
  onChange: () => void;
}

/** Methods throw `InputError` with a message for the person. */
export interface Gateway {
  state: () => GatewayState;
  /** The only way to approve a run. If presence is not confirmed, the run stays pending. */
  decide: (runId: string, approve: boolean) => Promise<void>;
  stopRun: (runId: string) => void;
  /** Adds a source or replaces the one with its id. */
  saveSource: (source: CatalogueSource) => void;
  /** Messages and Safari go back to their defaults. */
  removeSource: (id: string) => void;
  /** Ends every run. */
  close: () => Promise<void>;
}
