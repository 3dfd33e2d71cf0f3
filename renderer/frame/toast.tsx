import { X } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { Button } from '../components/controls.tsx';
import { Row } from '../components/group.tsx';
import { ToneIcon } from '../components/marks.tsx';
import { useWindow } from '../store/window.ts';

const SHOWN_MS = 5000;

const dismiss = (): void => useWindow.setState({ toast: null });

/** How an action went. A failure stays until it is dismissed. */
export function Toast(): ReactNode {
  const toast = useWindow((store) => store.toast);
  useEffect(() => {
    const timer = toast && toast.tone !== 'bad' ? setTimeout(dismiss, SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [toast]);
  return (
    <output className="toast">
      {toast && (
        <Row icon={<ToneIcon tone={toast.tone} />} title={toast.text}>
          <Button look="icon" aria-label="Dismiss" onClick={dismiss}>
            <X size={14} />
          </Button>
        </Row>
      )}
    </output>
  );
}
