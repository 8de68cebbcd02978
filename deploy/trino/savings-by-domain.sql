-- What each domain could save a month, and what it saves by copies that are gone.
WITH latest AS (
  SELECT *, row_number() OVER (PARTITION BY installation, finding_id ORDER BY sequence DESC) AS place
  FROM iceberg.twinlake.finding_events
)
SELECT
  coalesce(domain, 'none') AS domain,
  count_if(resolution IS NULL) AS open_findings,
  coalesce(sum(monthly_saving) FILTER (WHERE resolution IS NULL), 0) AS possible,
  coalesce(sum(monthly_saving) FILTER (WHERE resolution IS NULL AND confidence = 'verified'), 0) AS proved,
  count_if(resolution = 'dropped') AS dropped_copies,
  coalesce(sum(monthly_saving) FILTER (WHERE resolution = 'dropped'), 0) AS saved
FROM latest
WHERE place = 1
GROUP BY 1
ORDER BY possible DESC, domain
