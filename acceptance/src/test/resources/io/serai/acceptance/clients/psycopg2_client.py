"""Uses psycopg2 as an application would, and prints what it gets."""
import datetime
import decimal
import io
import threading
import uuid

import psycopg2
import psycopg2.extras

psycopg2.extras.register_uuid()
connection = psycopg2.connect("options='-c TimeZone=UTC'")
cursor = connection.cursor()


def show(sql, *values):
    cursor.execute(sql, values or None)
    print(cursor.statusmessage, cursor.fetchall())


cursor.execute("""CREATE TABLE py (id integer PRIMARY KEY, name text, price numeric(6,2), at timestamptz,
                  raw bytea, token uuid, tags text[], extra jsonb, took interval)""")
cursor.execute(
    "INSERT INTO py VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s)",
    (1, "it's \\ żółw", decimal.Decimal("2.5"), datetime.datetime(2024, 2, 29, tzinfo=datetime.timezone.utc),
     b"\x00\xff", uuid.UUID(int=7), ["a", None], psycopg2.extras.Json({"k": [1]}), datetime.timedelta(1, 5)))
cursor.executemany("INSERT INTO py (id) VALUES (%s)", [(2,), (3,)])
psycopg2.extras.execute_values(cursor, "INSERT INTO py (id, name) VALUES %s", [(4, "d"), (5, None)])
cursor.execute("SELECT * FROM py WHERE id = ANY (%s)", ([1],))
print([bytes(value) if isinstance(value, memoryview) else value for value in cursor.fetchone()])
print([(c.name, c.type_code, c.internal_size, c.precision, c.scale, c.table_column) for c in cursor.description])
show("SELECT id FROM py WHERE id IN %s ORDER BY 1", (2, 4, 9))
show("SELECT pg_backend_pid() = %s", connection.get_backend_pid())
print(psycopg2.extras.HstoreAdapter.get_oids(connection))

cursor.copy_from(io.StringIO("6|f\n7|none\n"), "py", sep="|", null="none", columns=("id", "name"))
cursor.copy_expert("COPY py (id, name) FROM STDIN WITH CSV HEADER", io.StringIO('id,name\r\n8,"h,i"\r\n'))
out = io.StringIO()
cursor.copy_expert("COPY (SELECT id, name FROM py WHERE id > 5 ORDER BY 1) TO STDOUT CSV", out)
print(cursor.rowcount, repr(out.getvalue()))

with connection.cursor("walk") as named:
    named.itersize = 3
    named.execute("SELECT id FROM py WHERE id > %s ORDER BY id", (1,))
    print(list(named))
held = connection.cursor("held", scrollable=True, withhold=True)
held.execute("SELECT id FROM py ORDER BY id")
connection.commit()
held.scroll(5, mode="absolute")
held.scroll(-2)
print(held.fetchmany(2))
held.close()
connection.cursor("never used").close()

for wrong in ("SELECT 1 + nothing_at_all FROM py", "INSERT INTO py (id) VALUES (1)"):
    try:
        cursor.execute(wrong)
    except psycopg2.Error as error:
        print(type(error).__name__, error.diag.statement_position, error.diag.message_detail)
        connection.rollback()

done = threading.Event()


def cancel_until_done():
    while not done.wait(0.05):
        connection.cancel()


canceller = threading.Thread(target=cancel_until_done)
canceller.start()
try:
    cursor.execute("SELECT pg_sleep(60)")
except psycopg2.Error as error:
    print(error.pgcode)
done.set()
canceller.join()
connection.close()

with psycopg2.connect("") as connection, connection.cursor() as cursor:
    cursor.execute("DROP TABLE py")
