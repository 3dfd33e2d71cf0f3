import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button, Switch, type SwitchProps } from './controls.tsx';
import './group.css';
import { plain } from './plain.ts';

interface GroupProps {
  title?: string;
  /** A small control beside the title. */
  action?: ReactNode;
  /** A sentence under the group. */
  note?: ReactNode;
  children: ReactNode;
}

/** An inset list, as in System Settings. */
export function Group({ title, action, note, children }: GroupProps): ReactNode {
  return (
    <section className="group">
      {title && (
        <div className="group-title">
          <h2>{plain(title)}</h2>
          {action}
        </div>
      )}
      <div className="card">{children}</div>
      {note && <p className="group-note">{plain(note)}</p>}
    </section>
  );
}

interface RowProps {
  icon?: ReactNode;
  title: ReactNode;
  detail?: ReactNode;
  /** What stands at the end of the row. */
  children?: ReactNode;
}

/** What every row is made of. `isTerse` cuts each text to one line. */
export function RowContent({ icon, title, detail, children, isTerse }: RowProps & { isTerse?: boolean }): ReactNode {
  const lines = isTerse ? 'one-line' : '';
  return (
    <>
      {icon}
      <span className="row-text">
        <span className={`row-title ${lines}`}>{plain(title)}</span>
        {detail && <span className={`row-detail ${lines}`}>{plain(detail)}</span>}
      </span>
      {children && <span className="row-end">{children}</span>}
    </>
  );
}

export function Row(props: RowProps): ReactNode {
  return (
    <div className="row">
      <RowContent {...props} />
    </div>
  );
}

export function LinkRow({ onClick, ...props }: RowProps & { onClick: () => void }): ReactNode {
  return (
    <button type="button" className="row" onClick={onClick}>
      <RowContent {...props} />
      <ChevronRight size={14} className="chevron" />
    </button>
  );
}

export function SwitchRow({ detail, ...props }: SwitchProps & Pick<RowProps, 'detail'>): ReactNode {
  return (
    <Row title={props.label} detail={detail}>
      <Switch {...props} />
    </Row>
  );
}

interface DisclosureProps extends RowProps {
  end?: ReactNode;
  startsOpen?: boolean;
}

/** A row that opens to show its children. */
export function Disclosure({ end, startsOpen, children, ...props }: DisclosureProps): ReactNode {
  return (
    <details className="disclosure" open={startsOpen}>
      <summary className="row">
        <RowContent {...props}>{end}</RowContent>
        <ChevronRight size={14} className="chevron" />
      </summary>
      {children}
    </details>
  );
}

/** Labels and values. One without a value is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts)
        .filter(([, value]) => Boolean(value))
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{plain(value)}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Code({ children }: { children: string }): ReactNode {
  return <code>{plain(children)}</code>;
}

const MORE_AT_ONCE = 200;

interface FirstFewProps<Item> {
  items: readonly Item[];
  limit: number;
  children: (item: Item, index: number) => ReactNode;
}

/** Rows of a list that may be long: the first few, and more on request. */
export function FirstFew<Item>({ items, limit, children }: FirstFewProps<Item>): ReactNode {
  const [shown, setShown] = useState(limit);
  const hidden = items.length - shown;
  return (
    <>
      {items.slice(0, shown).map(children)}
      {hidden > 0 && (
        <div className="row">
          <Button look="link" onClick={() => setShown(shown + MORE_AT_ONCE)}>
            {hidden > MORE_AT_ONCE ? `Show ${MORE_AT_ONCE} of ${hidden} more` : `Show ${hidden} more`}
          </Button>
        </div>
      )}
    </>
  );
}
