import { useState, type ReactNode } from 'react';
import type { CatalogueSource } from '../../../shared/gateway/catalogue.ts';
import { TIERS } from '../../../shared/knowledge/places.ts';
import { call } from '../../bridge/calls.ts';
import { PopUp, TextField } from '../../components/controls.tsx';
import { Group, Row } from '../../components/group.tsx';
import { Sheet } from '../../components/sheet.tsx';
import { useAppState } from '../../store/window.ts';
import { sourceName, TIER_LABELS } from './source-looks.ts';

const NEW_SOURCE: CatalogueSource = { id: '', kind: 'folder', tier: 'personal', path: '', owner: null, reviewBy: null };
const KINDS = [
  ['folder', 'Folder of documents'],
  ['credential', 'Credential in a file'],
] as const;

/** Edits `source`, or adds one. */
export function SourceSheet({ source }: { source?: CatalogueSource }): ReactNode {
  const { gateway } = useAppState();
  const [{ id, kind, tier, path, owner, reviewBy }, setDraft] = useState(source ?? NEW_SOURCE);
  const draft = { id, kind, tier, path, owner, reviewBy };
  const change = (part: Partial<CatalogueSource>): void => setDraft({ ...draft, ...part });
  // Saving under a name that is taken would replace that source without a word.
  const isTaken = !source && gateway?.catalogue.some((other) => other.id === id.trim().toLowerCase()) === true;
  return (
    <Sheet
      title={source ? `Edit ${sourceName(source)}` : 'Add a source'}
      detail="A run can read it only if it asks for this tier and you approve."
      confirm={{ label: 'Save', disabled: id === '' || path === '' || isTaken, run: () => call('saveSource', draft) }}
    >
      <Group>
        {!source && (
          <Row title="Name" detail={isTaken && 'That name is taken.'}>
            <TextField label="Name" placeholder="project-notes" value={id} onChange={(text) => change({ id: text })} />
          </Row>
        )}
        {path !== null && (
          <>
            <Row title="Kind">
              <PopUp label="Kind" options={KINDS} value={kind} onChange={(choice) => change({ kind: choice })} />
            </Row>
            <Row title="Path">
              <TextField
                label="Path"
                placeholder="~/Documents/Notes"
                value={path}
                onChange={(text) => change({ path: text })}
              />
            </Row>
          </>
        )}
        <Row title="Tier">
          <PopUp
            label="Tier"
            options={TIERS.map((each) => [each, TIER_LABELS[each].label])}
            value={tier}
            onChange={(choice) => change({ tier: choice })}
          />
        </Row>
        <Row title="Owner">
          <TextField
            label="Owner"
            placeholder="Optional"
            value={owner ?? ''}
            onChange={(text) => change({ owner: text || null })}
          />
        </Row>
        <Row title="Review by">
          <TextField
            label="Review by"
            type="date"
            value={reviewBy ?? ''}
            onChange={(text) => change({ reviewBy: text || null })}
          />
        </Row>
      </Group>
    </Sheet>
  );
}
