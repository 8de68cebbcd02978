import { isScoped, type Coverage, type EngineSettings, type Funnel } from '@twinlake/contracts';
import type { Survey } from '@twinlake/contracts/console';

export function surveyOf(
  lake: { funnel(): Funnel; coverage(): Coverage },
  settings: EngineSettings,
): Survey {
  return {
    preset: settings.preset,
    isScoped: isScoped(settings),
    funnel: lake.funnel(),
    coverage: lake.coverage(),
    countedAt: new Date().toISOString(),
  };
}
