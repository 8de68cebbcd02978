export { NotifierModule } from './notifier-module.js';
export { SlackModule } from './slack/slack-module.js';
export { SLACK_ROUTES } from './slack/slack-routes.js';
export { TellingModule } from './telling/telling-module.js';
export { appendHistory, historyChore } from './history/append-history.js';
export { Teller } from './telling/teller.js';
export { WebhookChannel } from './webhooks/webhook-channel.js';
export { putFile } from './history/put-file.js';
