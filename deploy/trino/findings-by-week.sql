-- How many findings opened and closed in each week.
SELECT
  date(date_trunc('week', event_time)) AS week,
  count_if(event_type = 'detected') AS opened,
  count_if(event_type = 'resolved') AS closed
FROM iceberg.twinlake.finding_events
GROUP BY 1
ORDER BY 1
