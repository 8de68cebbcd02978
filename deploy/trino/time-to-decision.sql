-- The hours from a finding's detection to a person's first decision on it, by that decision.
WITH detected AS (
  SELECT installation, finding_id, min(event_time) AS detected_at
  FROM iceberg.twinlake.finding_events
  WHERE event_type = 'detected'
  GROUP BY 1, 2
), decided AS (
  SELECT installation, finding_id, min(decided_at) AS decided_at, min_by(action, serial) AS action
  FROM iceberg.twinlake.decisions
  WHERE via <> 'twinlake'
  GROUP BY 1, 2
)
SELECT
  coalesce(action, 'none yet') AS decision,
  count(*) AS findings,
  approx_percentile(date_diff('millisecond', detected_at, decided_at) / 3.6e6, 0.5) AS median_hours,
  max(date_diff('millisecond', detected_at, decided_at) / 3.6e6) AS longest_hours
FROM detected LEFT JOIN decided USING (installation, finding_id)
GROUP BY 1
ORDER BY findings DESC, decision
