import { expect, it } from 'vitest';
import { paired } from '../testing/columns.js';

it.each([
  ['customerid', 'customer_id', 'spelling'],
  ['customer id', 'customer-id', 'spelling'],
  ['descrição', 'descricao', 'spelling'],
  ['address_city', 'address.city', 'spelling'],
  ['custmer_id', 'customer_id', 'spelling'],
  ['reigon', 'region', 'spelling'],
  ['quantaty', 'quantity', 'spelling'],
  ['adress', 'address', 'spelling'],
  ['client_id', 'customer_id', 'synonym'],
  ['id_cliente', 'customer_id', 'synonym'],
  ['idcliente', 'clientid', 'synonym'],
  ['data_de_criação', 'created_at', 'synonym'],
  ['widgetqty', 'widget_quantity', 'synonym'],
  ['ativo', 'is_active', 'synonym'],
  ['gizm_cnt', 'gizmodo_count', 'synonym'],
  ['etiquetas', 'tags', 'synonym'],
  ['cep', 'postal_code', 'synonym'],
  ['wdgt_amt_2', 'widget_amount_2', 'synonym'],
])('%s is %s, by %s, both ways', (a, b, source) => {
  expect([paired(a, b), paired(b, a)]).toEqual([`${b} ${source}`, `${a} ${source}`]);
});

it.each([
  ['created_at', 'deleted_at'],
  ['created_at', 'updated_at'],
  ['q1', 'q2'],
  ['usd_to_brl', 'brl_to_usd'],
  ['cost_per_order', 'order_per_cost'],
  ['custo_por_pedido', 'pedido_por_custo'],
  ['to_currency_from_usd', 'from_currency_to_usd'],
  ['revenue_2023', 'revenue_2024'],
  ['a1_2', 'a12'],
  ['pos_x', 'pos_y'],
  ['position_x', 'positiony'],
  ['price_a', 'price_b'],
  ['min_price', 'max_price'],
  ['start_date', 'end_date'],
  ['state', 'stage'],
  ['county', 'country'],
  ['count', 'county'],
  ['paid', 'unpaid'],
  ['is_paid', 'is_not_paid'],
  ['lat', 'latency'],
  ['amount_usd', 'amount_usdc'],
  ['customer_id', 'customer_name'],
  ['order_id', 'id'],
  ['-', '+'],
  ['client_id:string', 'customer_id:bigint'],
  ['created_date:date', 'created_at:timestamp(6)'],
])('%s is not %s', (a, b) => {
  expect([paired(a, b), paired(b, a)]).toEqual([null, null]);
});

it('takes types by their kind, and compares none where names are equal', () => {
  expect(paired('qty:INT64,a:string', 'quantity:decimal(10),a:int')).toBe(
    'quantity synonym,a null',
  );
});

it('is one to one, and guesses nothing that has a rival', () => {
  expect(paired('client_id,cust_id', 'customer_id,other')).toBeNull();
  expect(paired('cust_id', 'customer_id,client_id')).toBeNull();
  expect(paired('cust_id,clientid', 'customer_id,client_id')).toBe(
    'customer_id synonym,client_id spelling',
  );
});

it('sees past a label on the columns of one side, but not of both', () => {
  const labelled = (label: string) => ['city', 'zip', 'street'].map((name) => label + name).join();
  const plain = 'city spelling,zip spelling,street spelling';
  expect(paired(labelled('stg_'), labelled(''))).toBe(plain);
  expect(paired(labelled(''), labelled('src_'))).toBe(plain.replace(/\w+ /g, 'src_$&'));
  expect(paired(labelled('stg'), labelled(''))).toBe(plain);
  expect(paired('a_old,b_old.c,d_old', 'a,b.c,d')).toBe('a spelling,b.c spelling,d spelling');
  expect(paired(labelled('billing_'), labelled('shipping_'))).toBeNull();
  expect(paired('previous_city', 'city')).toBeNull();
});

it('takes configured phrases, with or without the starter set', () => {
  const synonyms = [['GMV', 'gross merchandise value']];
  expect(paired('gmv_total', 'total_gross_merchandise_value', { synonyms })).toMatch(/synonym/);
  expect(paired('qty', 'quantity', { synonyms })).toMatch(/synonym/);
  expect(paired('qtd', 'quantity', { synonyms, starterSet: false })).toBeNull();
});

it('pairs thousands of columns by their letters alone', () => {
  const many = (glue: string) =>
    Array.from({ length: 3000 }, (_, n) => `metric${glue}x${n}`).join();
  expect(paired(many(''), many('_')).split(',')).toHaveLength(3000);
});
