import { describe, expect, it } from 'vitest';
import { paired } from '../testing/columns.js';

const pairsIn = (text: string): string[][] =>
  text
    .trim()
    .split(/\s+/)
    .map((pair) => pair.split('='));
const bothWays = (a: string, b: string): boolean[] => [
  paired(a, b) !== null,
  paired(b, a) !== null,
];

describe.each([
  [
    'a word for the kind of value',
    `vl_desconto=discount nm_cidade=city ds_status=status cd_pais=country nr_telefone=phone
     sg_uf=state qt_parcelas=installments telefone=phone_number tax_amount=tax vldesconto=discount
     str_widget=widget fl_ativo=is_active dt_nascimento=birth_date country_code=pais`,
  ],
  [
    'abbreviations',
    `trnsctn_dt=transaction_date tgs=tags recvd_at=received_at cancld_flg=is_cancelled
     subscrip_id=subscription_id whse_id=warehouse_id str_id=id_loja dlvry_fee=taxa_entrega
     mfr_nm=manufacturer_name apprvl_sts=approval_status`,
  ],
  [
    'plurals and genders',
    `categories=category addresses=endereco qtd_itens=item_quantity valores=amounts
     cupons=coupons observacoes=notes cancelada=is_cancelled batches=batch canais=channels`,
  ],
  [
    'words that the languages share',
    `densidade=density data_calibracao=calibration_date nivel_tolerancia=tolerance_level
     id_instrumento=instrument_id dosagem=dosage diametro=diameter id_operador=operator_id
     fecha_creacion=created_at protocolo=protocol tipo_acessorio=accessory_type`,
  ],
  [
    'everyday words',
    `nivel_bateria=battery_level id_paciente=patient_id data_admissao=hire_date depot_id=warehouse_id
     valor_aluguel=rent_amount numero_voo=flight_number data_pagamento=paid_at
     tempo_espera=wait_time criado_por=created_by foi_pago=is_paid codigo_postal=zip_code remarks=notes rating=score`,
  ],
])('%s', (_, text) => {
  it.each(pairsIn(text))('%s is %s', (a, b) => {
    expect(bothWays(a, b)).toEqual([true, true]);
  });
});

it.each(
  pairsIn(`
    dt_criacao=deleted_at vl_q1=q2 nm_cliente=cd_cliente country_code=country_name order_count=order
    qt_pedido=order vl_bruto=net_amount employer_id=employee_id payer=payee product=production
    contract_id=contractor_id casa=case import_date=export_date exporter=export vl=nm
    customer=customer_id max_amount=amount discount=discount_rate login_at=logout_at
    activated_at=deactivated_at dosage=age planet=plane`),
)('%s is not %s', (a, b) => {
  expect(bothWays(a, b)).toEqual([false, false]);
});

it('prefers the whole name to one that lacks a word', () => {
  expect(paired('cd_pais', 'country,country_code')).toBe('country_code synonym');
  expect(paired('pais', 'country_name,country_code')).toBeNull();
});

describe('a label on every column', () => {
  const labelled = (form: string): string =>
    ['city', 'cost', 'carrier'].map((name) => form.replace('*', name)).join();

  it.each([
    ['stg_orders_*', '*'],
    ['src_src_*', '*'],
    ['stg*', '*'],
    ['stg_*', 'raw_*'],
    ['*_src', 'dw_*'],
  ])('%s is %s', (a, b) => {
    expect(bothWays(labelled(a), labelled(b))).toEqual([true, true]);
  });

  it.each([
    ['billing_*', 'shipping_*'],
    ['src_*', 'dst_*'],
    ['old_*', 'new_*'],
    ['q1_*', 'q2_*'],
    ['*_2023', '*'],
    ['stg_billing_*', 'stg_shipping_*'],
  ])('%s is not %s', (a, b) => {
    expect(bothWays(labelled(a), labelled(b))).toEqual([false, false]);
  });
});
