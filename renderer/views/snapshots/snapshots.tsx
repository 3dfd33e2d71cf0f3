import { Braces, FileText, FolderOpen, RadioTower, Table, type LucideIcon } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { EXPORT_FORMATS, type ExportFormat } from '../../../shared/model/export.ts';
import { exportSnapshot } from '../../actions.ts';
import { Button } from '../../components/controls.tsx';
import { Group, Row, SwitchRow } from '../../components/group.tsx';
import { Tile } from '../../components/marks.tsx';
import { Column, Page } from '../../components/page.tsx';
import { BLUE, GREY } from '../../looks.ts';
import { BlindNotice } from '../blind-notice.tsx';
import { Comparison } from './comparison.tsx';
import { closeFiles, openFiles, useOpened } from './opened.ts';
import { SnapshotFile } from './snapshot-file.tsx';

const EXPORTS: [format: ExportFormat, icon: LucideIcon, use: string][] = [
  ['json', Braces, 'Everything. It can be opened here, compared and checked against a policy.'],
  ['html', FileText, 'One page that a manager can read and print.'],
  ['csv', Table, 'One row for each grant.'],
  ['ocsf', RadioTower, 'One event on each line.'],
];

function OpenButton({ label }: { label: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button onClick={() => input.current?.click()}>{label}</Button>
      <input
        ref={input}
        type="file"
        accept=".json,application/json"
        multiple
        hidden
        onChange={({ target }) => {
          void openFiles(Array.from(target.files ?? []));
          target.value = '';
        }}
      />
    </>
  );
}

function Start(): ReactNode {
  const [redact, setRedact] = useState(false);
  return (
    <Page title="Snapshots">
      <BlindNotice detail="An export will say so, and will not list the grants that cannot be read." />
      <Column label="Snapshots">
        <Group title="Export this Mac" note="No export holds secrets, command lines or the contents of files.">
          {EXPORTS.map(([format, icon, use]) => (
            <Row
              key={format}
              icon={<Tile icon={icon} colour={GREY} />}
              title={EXPORT_FORMATS[format].label}
              detail={use}
            >
              <Button
                aria-label={`Export ${EXPORT_FORMATS[format].label}`}
                onClick={() => exportSnapshot(format, redact)}
              >
                Export…
              </Button>
            </Row>
          ))}
          <SwitchRow
            label="Redact"
            detail="Replace user names, the Mac’s name and its serial number."
            isOn={redact}
            onChange={setRedact}
          />
        </Group>
        <Group title="Open and compare">
          <Row
            icon={<Tile icon={FolderOpen} colour={BLUE} />}
            title="Look at one JSON snapshot, or compare two"
            detail="You can also drop the files on this window."
          >
            <OpenButton label="Open…" />
          </Row>
        </Group>
      </Column>
    </Page>
  );
}

export function Snapshots(): ReactNode {
  const [first, second] = useOpened((store) => store.files);
  if (!first) return <Start />;
  const tools = (
    <>
      {!second && <OpenButton label="Compare with…" />}
      <Button onClick={closeFiles}>Close</Button>
    </>
  );
  return (
    <Page title="Snapshots" tools={tools}>
      {second ? <Comparison files={[first, second]} /> : <SnapshotFile {...first} />}
    </Page>
  );
}
