// For the places where SQL takes no parameter.

export const identifier = (name) => `"${name.replaceAll('"', '""')}"`;

export const literal = (text) => `'${text.replaceAll("'", "''")}'`;

export const qualified = (schema, name) => `${identifier(schema)}.${identifier(name)}`;

/** Quotes a name as the repository spells it. Either part may hold dots, so the schema must be known. */
export const relation = (schema, tableName) => qualified(schema, tableName.slice(schema.length + 1));

/** Splits at the semicolons that are outside quotes. */
export const statements = (script) => script.match(/(?:"[^"]*"|'[^']*'|[^;"'])+/g).map((it) => it.trim());
