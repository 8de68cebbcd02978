-- How many findings opened and closed in each week. A finding may close and open again, as when a
-- check makes its keeper removable too. Within one week, that counts as neither.
WITH turns AS (
  SELECT
    date(date_trunc('week', event_time)) AS week,
    min_by(event_type, sequence) FILTER (WHERE event_type <> 'updated') AS first_turn,
    max_by(event_type, sequence) FILTER (WHERE event_type <> 'updated') AS last_turn
  FROM iceberg.twinlake.finding_events
  GROUP BY 1, installation, finding_id
)
SELECT
  week,
  count_if(first_turn = 'detected') AS opened,
  count_if(last_turn = 'resolved') AS closed
FROM turns
GROUP BY 1
ORDER BY 1
