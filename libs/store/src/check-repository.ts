import type { CheckRequest } from '@twinlake/contracts';
import type { PrismaClient } from './generated/client.js';
import { RequestQueue, type ClaimedRequest } from './request-queue.js';
import { ReviewRepository } from './review-repository.js';

const ASKED = 'asked ';

/** The verifier's work: the queue of checks, and beside it the reviews. */
export class CheckRepository extends RequestQueue<CheckRequest> {
  readonly reviews: ReviewRepository;

  constructor(prisma: PrismaClient) {
    super(prisma, 'check_requests');
    this.reviews = new ReviewRepository(prisma);
  }

  /** A person's request goes first, beside the detector's own. Asking twice adds nothing. */
  async ask(findingId: string, request: CheckRequest): Promise<void> {
    const body = JSON.stringify({ ...request, isAsked: true } satisfies CheckRequest);
    await this.prisma.$executeRaw`
      INSERT INTO check_requests (key, body, priority, not_before, claimed_until)
      VALUES (${ASKED + findingId}, ${body}, 1e300, 0, 0)
      ON CONFLICT (key) DO NOTHING`;
  }

  async isAsked(findingId: string): Promise<boolean> {
    return (await this.prisma.checkRequest.count({ where: { key: ASKED + findingId } })) > 0;
  }

  /** The detector never replaces a person's request, so its answer ends it. */
  override async release(
    claim: ClaimedRequest<CheckRequest>,
    holder: string,
    restMillis: number,
  ): Promise<void> {
    if (!claim.request.isAsked || restMillis === 0) return super.release(claim, holder, restMillis);
    await this.prisma.checkRequest.deleteMany({ where: { key: claim.key, holder } });
  }
}
