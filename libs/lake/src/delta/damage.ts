import { LakeError } from '../lake-error.js';

export function damagedLog(how: string): LakeError {
  return new LakeError('corrupt', `The Delta log is damaged: ${how}`);
}
