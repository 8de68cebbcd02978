export { CHANNEL_NAMES, type Address, type ChannelName } from './address.js';
export { Directory, type Party, type Recipient, type Route } from './directory.js';
export { OwnerNames } from './owner-names.js';
export * from './gather.js';
export { preview, type Preview } from './preview.js';
export * from './reports.js';
export { webhookIdentity } from './webhook-identity.js';
