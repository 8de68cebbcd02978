import { TRADE_WORDS } from './trade-words.js';

/**
 * English and Portuguese words that mean the same in a column's name, with their usual abbreviations.
 * A word may be in several groups, and that does not join the groups.
 */
export const STARTER_SET: readonly (readonly string[])[] = `
  id identifier identificador key chave code codigo cod cd
  customer cust cst client cli clt cliente buyer comprador
  user usr usuario
  account acct acc conta
  order ord pedido ped
  purchase compra order
  package pkg parcel pacote
  line linha
  page pagina
  plan plano
  branch filial agencia
  bank banco
  vehicle veiculo
  warehouse armazem deposito
  installment parcela
  credit credito
  debit debito
  commission comissao
  salary salario
  profit lucro
  margin margem
  limit limite
  error erro
  attempt tentativa
  visit visita
  click clique
  platform plataforma
  segment segmento
  model modelo
  sale venda vnd
  product prod prd produto item
  payment pay pmt pymt pagamento pgto pagto pag
  invoice inv fatura
  refund reembolso estorno
  transaction txn trx trans tx transacao
  merchant seller vendor vendedor lojista
  supplier vendor fornecedor forn
  store shop loja
  restaurant rest restaurante
  courier driver entregador motorista
  employee emp funcionario colaborador
  company empresa
  department dept departamento depto
  organization organisation org organizacao
  delivery dlv entrega
  shipping shipment envio frete
  trip ride viagem corrida
  cart basket carrinho
  coupon voucher cupom
  campaign cmp campanha
  channel chnl canal
  session sess sessao
  event evt evento
  device dispositivo
  card cartao
  subscription assinatura
  contract contrato
  stock inventory estoque
  amount amt value val valor vlr vl montante quantia
  quantity qty quant quantidade qtd qtde qt units
  count cnt contagem
  number num nbr no nr numero nro
  price prc preco
  cost custo
  total tot
  sum soma
  average avg mean media medio
  minimum min minimo minima lowest
  maximum max maximo maxima highest
  percent percentage pct perc percentual porcentagem
  discount disc desconto
  tax imposto
  fee taxa tarifa
  rate ratio taxa percent pct aliquota
  tip gorjeta
  balance bal saldo
  revenue receita faturamento sale
  currency ccy curr moeda
  gross bruto bruta
  net liquido liquida
  unit unitario unidade
  score scr pontuacao pontos nota
  rating avaliacao nota
  weight wt peso
  height altura
  width largura
  length len comprimento
  size tamanho
  distance dist distancia
  duration dur duracao
  date dt data day dia fecha
  at date dt data em on ts timestamp time hora datetime dttm dh datahora fecha
  time hour hr hora horario
  week wk semana
  month mth mes
  quarter qtr trimestre
  year yr ano
  created create creation crt criado criada criacao cadastro
  updated update upd modified changed atualizado atualizada atualizacao alteracao
  deleted deletion del removed excluido excluida exclusao
  cancelled canceled cancellation cancelado cancelamento
  paid pago paga
  delivered delivery entregue entrega
  shipped sent enviado envio
  received recebido recebimento
  expires expiry expiration expiracao validade
  opened open aberto abertura
  closed close fechado fechamento
  start begin started inicio inicial ini
  end ended finish fim final termino
  birth nascimento nasc
  due vencimento
  first primeiro primeira
  last ultimo ultima
  previous prev anterior
  current curr atual
  name nm nome
  description desc descr descricao ds dsc detail
  note notes comment comments observacao obs comentario
  title titulo
  text txt texto
  message msg mensagem
  reason motivo
  type typ kind tipo tp
  category cat categ categoria class classe
  group grp grupo
  level lvl nivel
  status sts stat state situacao estado
  active enabled ativo ativa
  available disponivel
  valid valido valida
  verified verificado verificada
  approved aprovado aprovada
  new novo nova
  source src origin origem fonte
  destination dest dst target destino
  method metodo forma meio type
  version ver versao
  reference ref referencia
  sequence seq sequencia
  priority prioridade
  tag label etiqueta rotulo
  attribute attr atributo property propriedade
  detail detalhe
  address addr endereco location
  street rua logradouro
  city cidade municipio
  county condado
  state estado uf
  country ctry pais
  region rgn reg regiao area
  zone zona
  zip zipcode postcode postalcode postalcd codigopostal cep
  location loc local localizacao
  latitude lat
  longitude lon lng long
  phone telephone tel telefone fone
  email mail
  document doc documento
  gender sexo genero
  age idade
  language lang idioma
  brand marca
  color colour cor
  consumer consumidor customer
  member membro associado
  owner dono proprietario titular
  manager mgr gerente gestor
  agent agente atendente
  partner parceiro
  carrier transportadora
  sender remetente
  recipient receiver destinatario
  author autor
  contact contato
  person pessoa
  team equipe
  role papel cargo funcao
  profile perfil
  ticket chamado
  booking reservation reserva
  request req solicitacao requisicao
  response resp resposta
  result outcome resultado
  offer oferta
  promotion promo promocao
  bonus bonificacao
  reward recompensa premio
  points pts pontos
  loyalty fidelidade
  wallet carteira
  loan emprestimo
  interest juros
  penalty fine multa
  charge cobranca
  billing bill faturamento cobranca
  receipt recibo comprovante
  expense despesa gasto
  income renda receita
  budget orcamento
  exchange fx cambio
  insurance seguro
  policy apolice politica
  claim sinistro
  risk risco
  fraud fraude
  return devolucao retorno
  pickup coleta retirada
  dropoff entrega
  route rota
  tracking rastreio rastreamento
  batch lot lote
  box caixa
  volume vol
  depth profundidade
  speed velocity velocidade
  temperature temp temperatura
  capacity capacidade
  frequency freq frequencia
  period periodo
  interval intervalo
  delay atraso
  wait waiting espera
  deadline prazo
  schedule scheduled agendado agendamento
  shift turno
  minute minutes mins minuto
  second seconds sec secs segundo
  timezone tz fuso
  estimated est expected estimado estimada previsto prevista previsao
  confirmed confirmation confirmado confirmada confirmacao
  completed complete completion finished concluido concluida conclusao finalizado
  processed processing processado processamento
  registered registration signup cadastrado cadastro registro
  published publicado publicacao
  issued issue emitido emissao
  accepted aceito aceita
  rejected declined rejeitado recusado
  refunded reembolsado estornado
  returned devolvido devolvida
  blocked locked bloqueado bloqueada
  pending pendente
  failed failure falha
  success successful sucesso
  arrival arrived chegada
  departure departed partida saida
  input inbound entrada
  output outbound saida
  login access acesso
  view impression visualizacao
  search query busca pesquisa
  review feedback avaliacao
  question pergunta
  answer resposta
  subject assunto
  content body conteudo
  summary resumo
  information info informacao informacoes
  metadata meta metadados
  setting config configuration configuracao
  parameter param parametro
  option opt opcao opcoes
  feature recurso caracteristica
  dimension dim dimensao dimensoes
  measure metric medida metrica
  index idx indice
  position pos posicao rank
  step stage phase etapa fase
  tier band faixa nivel
  mode modo modalidade
  format fmt formato
  file arquivo
  image img picture photo imagem foto
  url link
  system sys sistema
  application app aplicativo aplicacao
  browser navegador
  network rede
  service svc servico
  project proj projeto
  task tarefa
  action acao
  operation op operacao
  record row registro
  history hist historico
  list lista
  menu cardapio
  dish prato
  cuisine culinaria cozinha
  gift presente brinde
  free gratis gratuito gratuita
  default padrao
  primary main principal
  internal interno interna
  external ext externo externa
  public publico publica
  private privado privada
  test teste
  original orig
  next proximo proxima
  old antigo antiga
  daily diario diaria
  weekly semanal
  monthly mensal
  annual yearly anual
  recurring recorrente
  full completo completa
  surname lastname familyname sobrenome
  firstname givenname primeironome
  nickname apelido
  birthday birthdate dateofbirth dob datanascimento
  mobile cell cellphone celular
  neighborhood neighbourhood district bairro distrito
  province provincia
  market mercado
  sector setor
  building predio edificio
  floor andar
  room sala quarto
  plate placa
  manufacturer maker fabricante
  barcode ean
  score rating
  count quantity qty qtd qtde qt
  count number num nbr
  note remark remarks memo
  reason cause causa razao
  country nation
  region territory territorio
  status situation st
  percent pc
  approved approval aprovacao
  sent enviada
  requested solicitado
  ordered order
  purchased purchase
  paid payment pagamento pgto
  updated modificacao modificado
  created inserted inclusao
  time duration tempo
  code cod codigo number
  login logon signin
  language lang locale
  by por
  in em
  os operatingsystem sistemaoperacional
  email emailaddress
  seen visto
  loaded load carga
  effective vigencia
  parent pai
  child filho
  name nombre
  amount monto importe
  quantity cantidad
  price precio
  city ciudad
  address direccion
  phone telefono
  email correo
  discount descuento
  created creacion creado
  updated actualizacion actualizado
  ${TRADE_WORDS.trim()}
`
  .trim()
  .split('\n')
  .map((line) => line.trim().split(' '));

/** Before a name, these say only what kind of value it holds: `vl_desconto` is `desconto`. */
export const KIND_PREFIXES: ReadonlySet<string> = new Set(
  'vl vlr valor ds dsc nm nome cd cod codigo nr nro num numero dt dh sg tp txt str int dec'.split(
    ' ',
  ),
);

/** The same after a name. `id` is not one, as `customer` may as well be the customer's name. */
export const KIND_SUFFIXES: ReadonlySet<string> = new Set(
  'amount amt value val name nm code cd number num nbr no text txt'.split(' '),
);

/** Before a plural, these add nothing: `qt_parcelas` is `parcelas`. */
export const COUNT_PREFIXES: ReadonlySet<string> = new Set('qt qtd qtde quantidade n'.split(' '));

/** These join two words, so a name does not start with one: `dosage` is not `dos age`. */
export const CONNECTIVES: ReadonlySet<string> = new Set('of de do da dos das'.split(' '));

/** Words that one name may have and the other not. */
export const FILLERS: ReadonlySet<string> = new Set([
  ...CONNECTIVES,
  ...'the is has flag flg fl ind indicador was eh esta foi tem possui'.split(' '),
]);
