// Uses node-postgres as an application would, and prints what it gets.
const { Pool, Query } = require("pg");

const print = (value) => console.log(JSON.stringify(value));

async function main() {
  const pool = new Pool({ max: 1 });
  const client = await pool.connect();
  await client.query("BEGIN");
  await client.query(`CREATE TABLE js (id integer PRIMARY KEY, name text, price numeric(6,2), big bigint,
                      at timestamptz, raw bytea, tags text[], extra jsonb, paid boolean)`);
  const insert = { name: "add", text: "INSERT INTO js VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)" };
  for (const id of [1, 2, 3]) {
    const values = [id, "żółw", 2.5, "9007199254740993", new Date(0), Buffer.from([0, 255]), ["a", null], { k: id }, id > 1];
    print((await client.query({ ...insert, values })).rowCount);
  }

  const result = await client.query("SELECT * FROM js WHERE id = ANY ($1) ORDER BY id", [[1, 3]]);
  print(result.rows);
  print(result.fields.map((field) => [field.name, field.dataTypeID, field.dataTypeModifier, field.columnID]));
  print((await client.query("SELECT $1::regclass AS name", [result.fields[0].tableID])).rows);
  print((await client.query({ text: "SELECT id, paid FROM js WHERE id = $1", values: [2], binary: true })).rows);
  print((await client.query("SELECT 1 AS one; UPDATE js SET paid = true")).map((it) => [it.command, it.rowCount]));
  const columns = "SELECT column_name, data_type FROM information_schema.columns WHERE table_name = $1";
  print((await client.query({ text: columns + " ORDER BY ordinal_position", values: ["js"], rowMode: "array" })).rows);

  await new Promise((resolve, reject) => {
    const paged = client.query(new Query({ text: "SELECT id FROM js ORDER BY id", rows: 2 }));
    paged.on("row", print).on("end", resolve).on("error", reject);
  });

  await client.query("SELECT 1 + nothing_at_all FROM js").catch((error) => print([error.code, error.position]));
  await client.query("SELECT 1").catch((error) => print(error.code));
  await client.query("ROLLBACK");
  client.release();
  await pool.end();
}

main();
