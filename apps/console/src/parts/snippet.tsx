import { useState, type ReactNode } from 'react';

/** Code to take away. Without HTTPS a browser has no clipboard, and so the button is left out. */
export function Snippet({ text }: { text: string }): ReactNode {
  const [outcome, setOutcome] = useState<{ text: string; label: string } | null>(null);
  const copy = async (): Promise<void> => {
    const [written] = await Promise.allSettled([navigator.clipboard.writeText(text)]);
    setOutcome({ text, label: written.status === 'fulfilled' ? 'Copied' : 'Not copied' });
  };
  return (
    <div className="snippet">
      <pre tabIndex={0}>{text}</pre>
      {isSecureContext && (
        <button className="small" aria-live="polite" onClick={() => void copy()}>
          {outcome?.text === text ? outcome.label : 'Copy'}
        </button>
      )}
    </div>
  );
}
