import { randomUUID } from 'node:crypto';
import { Module, type DynamicModule } from '@nestjs/common';
import { openChannels, removalTermsOf } from '@twinlake/channels';
import type { Settings } from '@twinlake/contracts';
import { Directory } from '@twinlake/routing';
import { Registry } from 'prom-client';
import { Lifetime } from '../lifetime.js';
import type { TellerContext } from './context.js';
import { TellerMetrics } from './teller-metrics.js';
import { USUAL_TELLER_POLICY } from './teller-policy.js';
import { Teller } from './teller.js';

/** Needs the `Database` from its host. With nobody to tell, it does nothing at all. */
@Module({})
export class TellingModule {
  static register(
    { notify, removal }: Pick<Settings, 'notify' | 'removal'>,
    store: TellerContext['store'],
    { cluster }: { cluster: boolean },
  ): DynamicModule {
    const directory = new Directory(notify);
    if (directory.isEmpty) return { module: TellingModule };
    const terms = removalTermsOf(removal);
    // The embedded database has one process, which need not wait out the lease that it had before a crash.
    const holder = cluster ? randomUUID() : 'embedded';
    const useFactory = (lifetime: Lifetime, registry: Registry): Teller => {
      const context = {
        ...terms,
        settings: notify,
        policy: USUAL_TELLER_POLICY,
        directory,
        channels: openChannels(notify, terms),
        store,
        metrics: new TellerMetrics(registry),
        now: Date.now,
      };
      return new Teller(holder, context, lifetime);
    };
    const teller = { provide: Teller, inject: [Lifetime, Registry], useFactory };
    return { module: TellingModule, providers: [Lifetime, teller] };
  }
}
