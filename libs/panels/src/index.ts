// What the console and the HTML report both show. Nothing here has state or reads from a server.
export { Badge, ConfidenceBadge, FindingBadges, type Tone } from './badges.js';
export { BreakdownCard } from './breakdown-card.js';
export { Card, Note } from './card.js';
export { ColumnTable } from './column-table.js';
export { CoverageCard } from './coverage-card.js';
export { Dependents } from './dependents.js';
export { Evidence, Unknowns } from './evidence.js';
export { Facts, ownersText, PairProfiles, sizeText } from './facts.js';
export { FunnelCard } from './funnel-card.js';
export { ArrowHead, EdgeLine, NodeBox } from './graph-parts.js';
export { layOut, NODE_SIZE, type Layout, type PlacedEdge } from './graph-layout.js';
export { Logo } from './logo.js';
export { Name, NameList } from './name.js';
export { SavingTiles, Tile } from './saving-tiles.js';
export { sqlOf } from './sql-of.js';
export { Now, Time } from './time.js';
export { Verdicts } from './verdicts.js';
export { statementOf } from './wording.js';
