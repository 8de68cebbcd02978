export { CrawlError } from './catalog.js';
export { crawl } from './crawl.js';
