// Preloaded into each measured process. At its exit it adds a line with its peak resident kibibytes.
process.on('exit', () => {
  const line = `${process.resourceUsage().maxRSS}\n`;
  process.getBuiltinModule('node:fs').appendFileSync(process.env.PEAK_MEMORY_FILE, line);
});
