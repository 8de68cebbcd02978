import { Search } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';

const PAUSE_MILLIS = 200;
/** The most that the server's searches take. */
const LONGEST = 1000;

interface SearchBoxProps {
  label: string;
  value: string;
  /** Called once the typing pauses. */
  onSearch: (words: string) => void;
}

export function SearchBox({ label, value, onSearch }: SearchBoxProps): ReactNode {
  const [typed, setTyped] = useState(value);
  const [sent, setSent] = useState(value);
  const [given, setGiven] = useState(value);
  if (value !== given) {
    setGiven(value);
    // Only a change from elsewhere, such as the Back button, may overwrite what is being typed.
    if (value !== sent) {
      setTyped(value);
      setSent(value);
    }
  }
  const send = useEffectEvent(() => {
    if (typed === sent) return;
    setSent(typed);
    onSearch(typed);
  });
  useEffect(() => {
    const pause = setTimeout(send, PAUSE_MILLIS);
    return () => {
      clearTimeout(pause);
    };
  }, [typed]);

  return (
    <span className="search">
      <Search size={15} />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={LONGEST}
        spellCheck={false}
        value={typed}
        onChange={({ target }) => {
          setTyped(target.value);
        }}
      />
    </span>
  );
}
