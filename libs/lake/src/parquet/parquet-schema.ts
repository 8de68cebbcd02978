import type { FileMetaData, SchemaElement } from 'hyparquet';
import type { ColumnType, Field } from '../column-type.js';
import { LakeError } from '../lake-error.js';
import { damaged } from './parquet-file.js';
import { primitiveType } from './primitive-type.js';

/** A primitive column outside lists and maps. */
export interface StoredColumn {
  path: readonly string[];
  type: ColumnType;
  element: SchemaElement;
  /** Its place among a row group's column chunks. */
  chunk: number;
  /** Whether it and every struct above it are required. */
  neverNull: boolean;
}

interface Node {
  element: SchemaElement;
  children: Node[];
  chunk: number;
}

/** Follows LogicalTypes.md of parquet-format, with its rules for older lists and maps. */
export function parquetFields(
  location: string,
  metadata: FileMetaData,
): { fields: Field[]; columns: StoredColumn[] } {
  const bySpark = !!metadata.key_value_metadata?.some(({ key }) =>
    /^org\.apache\.spark\./.test(key),
  );

  function fieldsOf({ children }: Node): Field[] {
    if (new Set(children.map(({ element }) => element.name)).size < children.length) {
      throw new LakeError('unsupported', `${location} has two columns of one name`);
    }
    return children.map((child) => ({ name: child.element.name, type: typeOf(child) }));
  }

  function typeOf(node: Node): ColumnType {
    return isRepeated(node) ? listOf(singleTypeOf(node)) : singleTypeOf(node);
  }

  function singleTypeOf(node: Node): ColumnType {
    if (node.children.length === 0) return primitiveType(node.element, bySpark);
    const annotation = annotationOf(node);
    if (annotation === undefined) return { kind: 'struct', fields: fieldsOf(node) };

    const [repeated] = node.children;
    if (repeated && node.children.length === 1 && isRepeated(repeated)) {
      const [first, second, third] = repeated.children;
      if (annotation === 'LIST') {
        const legacyName = ['array', `${node.element.name}_tuple`].includes(repeated.element.name);
        const wraps = first && !second && !isRepeated(first) && !legacyName;
        return listOf(singleTypeOf(wraps ? first : repeated));
      }
      if (annotation.startsWith('MAP') && first && second && !third) {
        const key = { name: 'key', type: typeOf(first) };
        return { kind: 'map', key, value: { name: 'value', type: typeOf(second) } };
      }
    }
    return { kind: 'unsupported', name: annotation.toLowerCase() };
  }

  function columnsOf(parent: Node, above: readonly string[], required: boolean): StoredColumn[] {
    return parent.children.flatMap((node) => {
      const { element, chunk } = node;
      const path = [...above, element.name];
      const neverNull = required && element.repetition_type === 'REQUIRED';
      if (isRepeated(node)) return [];
      if (node.children.length > 0)
        return annotationOf(node) ? [] : columnsOf(node, path, neverNull);
      const type = primitiveType(element, bySpark);
      return type.kind === 'unsupported' ? [] : [{ path, type, element, chunk, neverNull }];
    });
  }

  const root = treeOf(location, metadata);
  return { fields: fieldsOf(root), columns: columnsOf(root, [], true) };
}

function treeOf(location: string, { schema, row_groups }: FileMetaData): Node {
  let next = 0;
  let chunks = 0;
  function take(depth: number): Node {
    const element = schema[next++];
    if (!element) throw damaged(location);
    const node: Node = { element, children: [], chunk: chunks };
    while (node.children.length < (element.num_children ?? 0)) node.children.push(take(depth + 1));
    if (depth > 0 && node.children.length === 0 && element.type) chunks++;
    return node;
  }
  const root = take(0);
  if (row_groups.some(({ columns }) => columns.length !== chunks)) {
    throw damaged(location);
  }
  return root;
}

function annotationOf({ element }: Node): string | undefined {
  if (!element.logical_type) return element.converted_type;
  return (element.logical_type as { type?: string }).type ?? 'UNKNOWN';
}

function isRepeated({ element }: Node): boolean {
  return element.repetition_type === 'REPEATED';
}

function listOf(type: ColumnType): ColumnType {
  return { kind: 'list', element: { name: '_element', type } };
}
