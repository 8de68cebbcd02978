import { EventLog, type GeneratedLake, NAMESPACE, type Table } from './event-log.js';
import { Random } from './random.js';

export interface DemoLake extends GeneratedLake {
  /** An event, short enough to paste, that copies one more table. */
  oneMoreCopy: object;
}

const HOUR = 3_600_000;

const COLUMNS = {
  payments: 'payment_id order_id customer_id method amount fee currency status paid_at',
  refunds: 'refund_id payment_id amount reason status refunded_at',
  orders: 'order_id customer_id store_id country status item_count total_amount placed_at',
  items: 'order_id line_id product_id unit_count unit_price discount_amount',
  customers: 'customer_id full_name email phone city country segment signed_up_at',
  deliveries: 'delivery_id order_id courier_id distance_km picked_up_at delivered_at',
  couriers: 'courier_id vehicle city rating_score hired_at',
  campaigns: 'campaign_id channel budget_amount started_at ended_at',
  revenue: 'day store_id order_count gross_amount discount_amount net_amount',
};

/** A small medallion lake of a delivery business, built in the hour before `nowMillis`. */
export function demoLake(nowMillis: number): DemoLake {
  // Seeded by the time, so that a second demo on one data folder has runs of its own.
  const random = new Random(nowMillis);
  const log = new EventLog(random, nowMillis - HOUR);
  const builder = new DemoBuilder(log);
  const silver = builder.intendedTables();
  builder.duplicates(silver);
  builder.lookalikes(silver);

  const fields = silver.couriers.columns.map((name) => ({ name }));
  const oneMoreCopy = {
    eventType: 'COMPLETE',
    eventTime: new Date(nowMillis).toISOString(),
    run: { runId: random.uuid() },
    job: { namespace: 'notebook', name: 'copy_couriers' },
    inputs: [{ namespace: NAMESPACE, name: silver.couriers.name }],
    outputs: [
      {
        namespace: NAMESPACE,
        name: 'logistics_silver.my_couriers',
        facets: { schema: { fields } },
      },
    ],
  };
  return { events: log.events, planted: builder.planted, oneMoreCopy };
}

type Silver = Record<'payments' | 'orders' | 'items' | 'customers' | 'couriers', Table>;

class DemoBuilder {
  readonly planted: GeneratedLake['planted'] = [];

  constructor(private readonly log: EventLog) {}

  /** Bronze to silver to gold. Many of these repeat their source's columns, on purpose. */
  intendedTables(): Silver {
    const payments = this.promote('fintech', 'payments', COLUMNS.payments, 48_200_000);
    const refunds = this.promote('fintech', 'refunds', COLUMNS.refunds, 910_000);
    const orders = this.promote('sales', 'orders', COLUMNS.orders, 51_700_000);
    const items = this.promote('sales', 'order_items', COLUMNS.items, 163_000_000);
    const customers = this.promote('crm', 'customers', COLUMNS.customers, 6_400_000);
    const couriers = this.promote('logistics', 'couriers', COLUMNS.couriers, 84_000);
    const campaigns = this.promote('marketing', 'campaigns', COLUMNS.campaigns, 3_100);

    this.build('crm_gold.customers', COLUMNS.customers, customers.rows, [customers]);
    this.build('fintech_gold.refund_rates', 'day method refund_rate', 7_300, [payments, refunds]);
    this.build('marketing_gold.returns', 'campaign_id day order_count return_rate', 92_000, [
      campaigns,
      orders,
    ]);
    return { payments, orders, items, customers, couriers };
  }

  duplicates({ payments, orders, items, customers }: Silver): void {
    // A plain copy, which a job has come to depend on.
    const copy = this.build('fintech_silver.payments_copy', COLUMNS.payments, payments.rows, [
      payments,
    ]);
    this.log.read('fraud_model_training', [copy]);
    this.plant(copy, payments);

    // Another team's selection of columns.
    const contactColumns = 'customer_id full_name email phone city country';
    this.plant(
      this.build('marketing_silver.contacts', contactColumns, customers.rows, [customers]),
      customers,
    );

    // A copy made through a view, which itself stores nothing.
    const view = { ...orders, name: 'sales_silver.orders_view', view: true };
    this.log.write(view, [orders]);
    this.plant(
      this.build('finance_silver.orders_export', COLUMNS.orders, orders.rows, [view]),
      orders,
    );

    // A copy under other column names, which its SQL gives away.
    const renamed =
      'order_id invoice_line_id article_id piece_count list_price rebate_amount'.split(' ');
    const list = items.columns.map((name, place) => `${name} AS ${renamed[place] ?? name}`);
    const lines = {
      ...items,
      name: 'finance_silver.invoice_lines',
      owner: 'team:finance',
      domain: 'finance',
      columns: renamed,
      sql: `INSERT OVERWRITE TABLE finance_silver.invoice_lines SELECT ${list.join(', ')} FROM ${items.name}`,
    };
    this.log.write(lines, [items]);
    this.plant(lines, items);

    // Two teams build one report from the same sources.
    const revenue = this.build('sales_gold.daily_revenue', COLUMNS.revenue, 2_900_000, [
      orders,
      items,
    ]);
    this.log.read('revenue_dashboard', [revenue]);
    this.plant(
      this.build('finance_gold.store_revenue', COLUMNS.revenue, revenue.rows, [orders, items]),
      revenue,
    );

    // A step that is stored although the next one keeps all of its columns.
    const base = this.promote('logistics', 'deliveries', COLUMNS.deliveries, 47_900_000);
    const enriched = `${COLUMNS.deliveries} city delay_score`;
    this.plant(
      base,
      this.build('logistics_silver.deliveries_enriched', enriched, base.rows, [base]),
    );
  }

  /** Things that look like duplicates, and are not. */
  lookalikes({ payments, orders, items, customers }: Silver): void {
    // One table, which Spark names by its path.
    const location = { namespace: 's3://lake', name: 'warehouse/sales_silver.db/order_items' };
    this.log.write({ ...items, location }, [{ ...items, name: 'sales_bronze.order_items' }]);

    this.log.write({ ...customers, name: 'crm_silver.customers_backup' }, [customers], 'FAIL');

    this.log.drop(
      this.build('fintech_silver.payments_old', COLUMNS.payments, payments.rows, [payments]),
    );

    // One template, with other rows in each table.
    const funnel = 'day visit_count basket_count checkout_count';
    for (const country of ['ar', 'br', 'cl', 'co', 'mx', 'pe']) {
      this.build(`sales_gold.funnel_${country}`, funnel, 1_460, [orders]);
    }
  }

  /** Lands a table in bronze and copies it to silver, which it returns. */
  private promote(domain: string, name: string, columns: string, rows: number): Table {
    const bronze = this.build(`${domain}_bronze.${name}`, `${columns} ingested_at`, rows, []);
    return this.build(`${domain}_silver.${name}`, columns, rows, [bronze]);
  }

  private build(name: string, columns: string, rows: number, sources: Table[]): Table {
    const domain = name.slice(0, name.indexOf('_'));
    const table = { name, columns: columns.split(' '), owner: `team:${domain}`, domain, rows };
    this.log.write(table, sources);
    return table;
  }

  private plant(table: Table, keeper: Table): void {
    this.planted.push({ table: table.name, keeper: keeper.name });
  }
}
