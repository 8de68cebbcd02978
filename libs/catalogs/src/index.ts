export { CrawlError } from './catalog.js';
export { crawl, tryCatalog } from './crawl.js';
