import type { S3Client } from '@aws-sdk/client-s3';
import type { S3Settings } from '@twinlake/contracts';

/** The SDK takes long to load, and so it is loaded only here. */
export async function openS3Client(settings: S3Settings): Promise<S3Client> {
  return (await import('./s3-client.js')).s3Client(settings);
}
