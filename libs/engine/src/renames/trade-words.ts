/** The starter set's words from particular trades, in the same form as its general ones. */
export const TRADE_WORDS = `
  warehouse whse wh depot armazem galpao
  store outlet branch loja filial
  merchant establishment estabelecimento comerciante
  courier rider entregador
  customer shopper
  product article sku artigo mercadoria
  manufacturer mfr mfg
  shelf prateleira
  aisle corredor
  pallet palete
  packaging embalagem
  freight shipping frete
  cargo load carga
  fleet frota
  fuel combustivel
  mileage odometer quilometragem
  toll pedagio
  stop parada
  station estacao
  flight voo
  airport aeroporto
  seat assento
  passenger pax passageiro
  guest hospede
  night noite
  fare tarifa
  gate portao
  rent rental aluguel locacao
  tenant inquilino locatario
  property imovel
  payer pagador
  payee beneficiary beneficiario favorecido
  issuer emissor
  acquirer adquirente
  holder titular portador
  settlement settled liquidacao liquidado
  withdrawal saque
  deposit deposito
  transfer xfer transferencia
  payout repasse
  debt divida
  overdue late atrasado vencido
  statement extrato
  fund fundo
  asset ativo
  loss perda prejuizo
  earnings ganhos
  cash dinheiro
  change troco
  quote quotation cotacao
  bid lance
  premium premio
  coverage cobertura
  warranty guarantee garantia
  tip gratuity
  discount rebate markdown abatimento
  fee charge encargo
  salary wage remuneracao
  employee staff worker empregado
  hire hired admissao contratacao
  job occupation profession profissao ocupacao
  patient paciente
  doctor physician medico
  appointment consulta agendamento
  diagnosis diagnostico
  treatment tratamento
  drug medication medicamento
  student aluno estudante
  teacher professor
  school escola
  course curso
  grade nota
  enrollment enrolment matricula inscricao
  book livro
  game jogo
  player jogador
  song track musica faixa
  subscriber assinante
  follower seguidor
  visitor visitante
  audience publico
  ad advert advertisement anuncio
  advertiser anunciante
  reach alcance
  spend spent gasto
  goal target meta objetivo
  renewal renewed renovacao renovado
  trial teste
  referral referrer indicacao
  complaint reclamacao
  survey pesquisa
  support suporte atendimento
  call chamada ligacao
  queue fila
  severity severidade gravidade
  resolved resolution resolvido resolucao
  assigned atribuido
  warning alert aviso alerta
  password pwd senha
  screen tela
  server servidor
  machine maquina
  equipment equipamento
  environment env ambiente
  battery bateria
  signal sinal
  reading leitura
  meter medidor
  pressure pressao
  humidity umidade
  power potencia
  usage consumption uso consumo
  maintenance manutencao
  accessory acessorio
  quality qualidade
  threshold limit limiar
  retry attempt tentativa
  brand bandeira
  invoice notafiscal nf
  preparation prep preparo
  meal refeicao
  kitchen cozinha
  flavor flavour sabor
  holiday feriado
  season temporada
  cycle ciclo
`;
