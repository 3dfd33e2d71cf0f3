import type { ReactNode } from 'react';
import './page.css';

interface PageProps {
  title: string;
  /** Controls at the end of the toolbar. */
  tools?: ReactNode;
  children: ReactNode;
}

export function Page({ title, tools, children }: PageProps): ReactNode {
  return (
    <>
      <div className="toolbar">
        <h1>{title}</h1>
        {tools}
      </div>
      {children}
    </>
  );
}

/** A column of groups that scrolls. It can take the focus, so that keys scroll it even where it has no control. */
export function Column({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
    <section className="scroller" aria-label={label} tabIndex={0}>
      <div className="column">{children}</div>
    </section>
  );
}

/** A list, and beside it the details of what is selected. */
export function Split({ children }: { children: ReactNode }): ReactNode {
  return <div className="split">{children}</div>;
}
