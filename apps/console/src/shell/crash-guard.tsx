import { Note } from '@twinlake/panels';
import { Component, type ReactNode } from 'react';

/** Keeps the rest of the console usable if its children throw. */
export class CrashGuard extends Component<{ children: ReactNode }, { hasCrashed: boolean }> {
  override state = { hasCrashed: false };

  static getDerivedStateFromError(): { hasCrashed: boolean } {
    return { hasCrashed: true };
  }

  override render(): ReactNode {
    if (!this.state.hasCrashed) return this.props.children;
    return (
      <Note tone="bad">
        This could not be shown. If the server was upgraded, reloading the page mends that.
      </Note>
    );
  }
}
