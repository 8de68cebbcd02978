import { lazy, Suspense, type ReactNode } from 'react';
import { CrashGuard } from '../shell/crash-guard.js';
import type { CanvasProps } from './lineage-canvas.js';
import { Loading } from './loaded.js';

// The graph and layout libraries are half of the console's code, and most views need neither.
const Canvas = lazy(async () => ({ default: (await import('./lineage-canvas.js')).LineageCanvas }));

export function LineageGraph(props: CanvasProps): ReactNode {
  return (
    <CrashGuard>
      <Suspense fallback={<Loading what="the graph" />}>
        <Canvas {...props} />
      </Suspense>
    </CrashGuard>
  );
}
